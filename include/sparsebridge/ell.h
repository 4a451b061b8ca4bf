/**
 * @file
 * Between CSR and ELL. Slot k of row i lies at k * m + i, and each row is padded at its end with
 * index -1, in either base, and value 0. The ELL arrays may be null when they have no slots.
 */
#ifndef SPARSEBRIDGE_ELL_H
#define SPARSEBRIDGE_ELL_H

#include <hipsparse/hipsparse.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The length of the longest row, on the host or the device by the pointer mode. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeXcsr2ellWidth(hipsparseHandle_t handle, int m,
                                                             const hipsparseMatDescr_t descrA,
                                                             const int* csrRowPtr, int* ellWidth);

/**
 * Converts CSR to ELL, keeping the order of each row.
 *
 * @param ellWidth At least the longest row. Entries past it are left out; checked mode refuses
 *   that.
 * @param[out] ellVal,ellColInd m * ellWidth elements each.
 */
HIPSPARSE_EXPORT hipsparseStatus_t
sparsebridgeScsr2ell(hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA,
                     const float* csrVal, const int* csrRowPtr, const int* csrColInd,
                     const hipsparseMatDescr_t descrC, int ellWidth, float* ellVal, int* ellColInd);
/** As sparsebridgeScsr2ell(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeDcsr2ell(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA, const double* csrVal,
    const int* csrRowPtr, const int* csrColInd, const hipsparseMatDescr_t descrC, int ellWidth,
    double* ellVal, int* ellColInd);
/** As sparsebridgeScsr2ell(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeCcsr2ell(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA,
    const hipComplex* csrVal, const int* csrRowPtr, const int* csrColInd,
    const hipsparseMatDescr_t descrC, int ellWidth, hipComplex* ellVal, int* ellColInd);
/** As sparsebridgeScsr2ell(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeZcsr2ell(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA,
    const hipDoubleComplex* csrVal, const int* csrRowPtr, const int* csrColInd,
    const hipsparseMatDescr_t descrC, int ellWidth, hipDoubleComplex* ellVal, int* ellColInd);

/**
 * First step of ELL to CSR: writes m + 1 offsets and counts the entries, on the host or the device
 * by the pointer mode.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeXell2csrNnz(hipsparseHandle_t handle, int m, int n,
                                                           const hipsparseMatDescr_t descrA,
                                                           int ellWidth, const int* ellColInd,
                                                           const hipsparseMatDescr_t descrC,
                                                           int* csrRowPtr, int* nnzTotalDevHostPtr);

/** Second step of ELL to CSR: copies the entries, at the offsets that the counting call wrote. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeSell2csr(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA, int ellWidth,
    const float* ellVal, const int* ellColInd, const hipsparseMatDescr_t descrC, float* csrVal,
    const int* csrRowPtr, int* csrColInd);
/** As sparsebridgeSell2csr(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeDell2csr(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA, int ellWidth,
    const double* ellVal, const int* ellColInd, const hipsparseMatDescr_t descrC, double* csrVal,
    const int* csrRowPtr, int* csrColInd);
/** As sparsebridgeSell2csr(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeCell2csr(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA, int ellWidth,
    const hipComplex* ellVal, const int* ellColInd, const hipsparseMatDescr_t descrC,
    hipComplex* csrVal, const int* csrRowPtr, int* csrColInd);
/** As sparsebridgeSell2csr(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeZell2csr(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA, int ellWidth,
    const hipDoubleComplex* ellVal, const int* ellColInd, const hipsparseMatDescr_t descrC,
    hipDoubleComplex* csrVal, const int* csrRowPtr, int* csrColInd);

#ifdef __cplusplus
}
#endif

#endif
