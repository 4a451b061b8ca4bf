/**
 * @file
 * A prune of CSR in every precision. An entry stays exactly when |value| > tol. For complex values
 * that is the modulus against the real part of tol, and a value with a NaN part never stays.
 */
#ifndef HIPSPARSE_CONVERSION_COMPRESS_H
#define HIPSPARSE_CONVERSION_COMPRESS_H

#include <hipsparse/hipsparse-types.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * First step: counts the entries kept in each row and in all.
 *
 * @param[out] nnzPerRow m counts, on the device.
 * @param[out] nnzC Their sum, on the host or the device by the pointer mode.
 * @param tol A negative or NaN tolerance is INVALID_VALUE.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSnnz_compress(hipsparseHandle_t handle, int m,
                                                          const hipsparseMatDescr_t descrA,
                                                          const float* csrValA,
                                                          const int* csrRowPtrA, int* nnzPerRow,
                                                          int* nnzC, float tol);
/** As hipsparseSnnz_compress(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDnnz_compress(hipsparseHandle_t handle, int m,
                                                          const hipsparseMatDescr_t descrA,
                                                          const double* csrValA,
                                                          const int* csrRowPtrA, int* nnzPerRow,
                                                          int* nnzC, double tol);
/** As hipsparseSnnz_compress(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCnnz_compress(hipsparseHandle_t handle, int m,
                                                          const hipsparseMatDescr_t descrA,
                                                          const hipComplex* csrValA,
                                                          const int* csrRowPtrA, int* nnzPerRow,
                                                          int* nnzC, hipComplex tol);
/** As hipsparseSnnz_compress(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZnnz_compress(hipsparseHandle_t handle, int m,
                                                          const hipsparseMatDescr_t descrA,
                                                          const hipDoubleComplex* csrValA,
                                                          const int* csrRowPtrA, int* nnzPerRow,
                                                          int* nnzC, hipDoubleComplex tol);

/**
 * Second step: writes the offsets and the entries kept, in the base of the input. In both
 * matrices, column indices come before row offsets.
 *
 * @param nnzPerRow The counts from hipsparseSnnz_compress().
 * @param[out] csrValC,csrColIndC One element for each entry kept; they may be null if none is.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsr2csr_compress(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA, const float* csrValA,
    const int* csrColIndA, const int* csrRowPtrA, int nnzA, const int* nnzPerRow, float* csrValC,
    int* csrColIndC, int* csrRowPtrC, float tol);
/** As hipsparseScsr2csr_compress(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsr2csr_compress(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA, const double* csrValA,
    const int* csrColIndA, const int* csrRowPtrA, int nnzA, const int* nnzPerRow, double* csrValC,
    int* csrColIndC, int* csrRowPtrC, double tol);
/** As hipsparseScsr2csr_compress(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsr2csr_compress(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA,
    const hipComplex* csrValA, const int* csrColIndA, const int* csrRowPtrA, int nnzA,
    const int* nnzPerRow, hipComplex* csrValC, int* csrColIndC, int* csrRowPtrC, hipComplex tol);
/** As hipsparseScsr2csr_compress(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsr2csr_compress(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA,
    const hipDoubleComplex* csrValA, const int* csrColIndA, const int* csrRowPtrA, int nnzA,
    const int* nnzPerRow, hipDoubleComplex* csrValC, int* csrColIndC, int* csrRowPtrC,
    hipDoubleComplex tol);

#ifdef __cplusplus
}
#endif

#endif
