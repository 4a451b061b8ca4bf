/**
 * @file
 * Dropping small entries of a CSR matrix: size query, count, allocate, fill. An entry stays
 * exactly when |value| > threshold, so NaN never does. Order is kept, and rows need not be sorted.
 */
#ifndef HIPSPARSE_CONVERSION_PRUNE_H
#define HIPSPARSE_CONVERSION_PRUNE_H

#include <hipsparse/hipsparse-types.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * The bytes of workspace that hipsparseSpruneCsr2csrNnz() and hipsparseSpruneCsr2csr() share. The
 * arrays of C may be null.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csr_bufferSize(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, const float* threshold,
    const hipsparseMatDescr_t descrC, const float* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, size_t* pBufferSizeInBytes);
/** As hipsparseSpruneCsr2csr_bufferSize(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csr_bufferSize(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, const double* threshold,
    const hipsparseMatDescr_t descrC, const double* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, size_t* pBufferSizeInBytes);

/** Another name for hipsparseSpruneCsr2csr_bufferSize(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, const float* threshold,
    const hipsparseMatDescr_t descrC, const float* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, size_t* pBufferSizeInBytes);
/** As hipsparseSpruneCsr2csr_bufferSizeExt(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, const double* threshold,
    const hipsparseMatDescr_t descrC, const double* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, size_t* pBufferSizeInBytes);

/**
 * First step of a prune: writes the row offsets of the result and counts its entries. In host
 * pointer mode it waits for the device.
 *
 * @param m,n,nnzA Rows, columns and entries of the input.
 * @param descrA,descrC The index bases of the input and of the result.
 * @param threshold On the host, a negative or NaN threshold is INVALID_VALUE. On the device, a
 *   negative one acts as 0 and NaN keeps nothing.
 * @param[out] csrRowPtrC m + 1 offsets.
 * @param[out] nnzTotalDevHostPtr The entries kept, on the host or the device by the pointer mode.
 * @param buffer Device memory of the size that the size query gave.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csrNnz(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, const float* threshold,
    const hipsparseMatDescr_t descrC, int* csrRowPtrC, int* nnzTotalDevHostPtr, void* buffer);
/** As hipsparseSpruneCsr2csrNnz(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csrNnz(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, const double* threshold,
    const hipsparseMatDescr_t descrC, int* csrRowPtrC, int* nnzTotalDevHostPtr, void* buffer);

/**
 * Second step of a prune: copies the entries that are kept.
 *
 * @param threshold The same as in the counting call.
 * @param csrRowPtrC,buffer As hipsparseSpruneCsr2csrNnz() left them.
 * @param[out] csrValC,csrColIndC One element for each entry kept; they may be null if none is.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csr(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, const float* threshold,
    const hipsparseMatDescr_t descrC, float* csrValC, const int* csrRowPtrC, int* csrColIndC,
    void* buffer);
/** As hipsparseSpruneCsr2csr(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csr(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, const double* threshold,
    const hipsparseMatDescr_t descrC, double* csrValC, const int* csrRowPtrC, int* csrColIndC,
    void* buffer);

#ifdef __cplusplus
}
#endif

#endif
