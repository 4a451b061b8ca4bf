/**
 * @file
 * Between sparse and column-major dense matrices, whose leading dimension is at least m. An
 * element is stored when it is not equal to 0: NaN is stored, and -0 is not. A matrix may have
 * more than 2^31 cells.
 */
#ifndef HIPSPARSE_CONVERSION_DENSE_H
#define HIPSPARSE_CONVERSION_DENSE_H

#include <hipsparse/hipsparse-types.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Counts the elements that are not zero, in each row or each column and in all.
 *
 * @param dirA ROW for m counts, COLUMN for n.
 * @param[out] nnzPerRowColumn The counts, on the device.
 * @param[out] nnzTotalDevHostPtr Their sum, on the host or the device by the pointer mode.
 * @return INSUFFICIENT_RESOURCES, with nothing written, if the sum does not fit an int.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSnnz(hipsparseHandle_t handle,
                                                 hipsparseDirection_t dirA, int m, int n,
                                                 const hipsparseMatDescr_t descrA, const float* A,
                                                 int lda, int* nnzPerRowColumn,
                                                 int* nnzTotalDevHostPtr);
/** As hipsparseSnnz(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDnnz(hipsparseHandle_t handle,
                                                 hipsparseDirection_t dirA, int m, int n,
                                                 const hipsparseMatDescr_t descrA, const double* A,
                                                 int lda, int* nnzPerRowColumn,
                                                 int* nnzTotalDevHostPtr);
/** As hipsparseSnnz(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCnnz(hipsparseHandle_t handle,
                                                 hipsparseDirection_t dirA, int m, int n,
                                                 const hipsparseMatDescr_t descrA,
                                                 const hipComplex* A, int lda, int* nnzPerRowColumn,
                                                 int* nnzTotalDevHostPtr);
/** As hipsparseSnnz(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZnnz(hipsparseHandle_t handle,
                                                 hipsparseDirection_t dirA, int m, int n,
                                                 const hipsparseMatDescr_t descrA,
                                                 const hipDoubleComplex* A, int lda,
                                                 int* nnzPerRowColumn, int* nnzTotalDevHostPtr);

/**
 * Converts a dense matrix to CSR, with sorted rows.
 *
 * @param nnzPerRow The counts by row from hipsparseSnnz().
 * @param[out] csrVal,csrColInd As many elements as that call counted; they may be null if it
 *   counted none.
 * @param[out] csrRowPtr m + 1 offsets.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSdense2csr(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const float* A, int ld, const int* nnzPerRow,
                                                       float* csrVal, int* csrRowPtr,
                                                       int* csrColInd);
/** As hipsparseSdense2csr(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDdense2csr(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const double* A, int ld,
                                                       const int* nnzPerRow, double* csrVal,
                                                       int* csrRowPtr, int* csrColInd);
/** As hipsparseSdense2csr(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCdense2csr(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const hipComplex* A, int ld,
                                                       const int* nnzPerRow, hipComplex* csrVal,
                                                       int* csrRowPtr, int* csrColInd);
/** As hipsparseSdense2csr(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZdense2csr(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const hipDoubleComplex* A, int ld,
                                                       const int* nnzPerRow,
                                                       hipDoubleComplex* csrVal, int* csrRowPtr,
                                                       int* csrColInd);

/**
 * As hipsparseSdense2csr(), to CSC, from the counts by column. Row indices come before offsets.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSdense2csc(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const float* A, int ld,
                                                       const int* nnzPerColumn, float* cscVal,
                                                       int* cscRowInd, int* cscColPtr);
/** As hipsparseSdense2csc(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDdense2csc(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const double* A, int ld,
                                                       const int* nnzPerColumn, double* cscVal,
                                                       int* cscRowInd, int* cscColPtr);
/** As hipsparseSdense2csc(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCdense2csc(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const hipComplex* A, int ld,
                                                       const int* nnzPerColumn, hipComplex* cscVal,
                                                       int* cscRowInd, int* cscColPtr);
/** As hipsparseSdense2csc(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZdense2csc(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const hipDoubleComplex* A, int ld,
                                                       const int* nnzPerColumn,
                                                       hipDoubleComplex* cscVal, int* cscRowInd,
                                                       int* cscColPtr);

/**
 * Converts CSR to dense: writes all m by n elements, and leaves the padding up to `ld` alone. Rows
 * may be unsorted, but must not hold duplicates.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsr2dense(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const float* csrVal, const int* csrRowPtr,
                                                       const int* csrColInd, float* A, int ld);
/** As hipsparseScsr2dense(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsr2dense(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const double* csrVal, const int* csrRowPtr,
                                                       const int* csrColInd, double* A, int ld);
/** As hipsparseScsr2dense(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsr2dense(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const hipComplex* csrVal,
                                                       const int* csrRowPtr, const int* csrColInd,
                                                       hipComplex* A, int ld);
/** As hipsparseScsr2dense(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsr2dense(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const hipDoubleComplex* csrVal,
                                                       const int* csrRowPtr, const int* csrColInd,
                                                       hipDoubleComplex* A, int ld);

/** As hipsparseScsr2dense(), from CSC. Row indices come before offsets. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsc2dense(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const float* cscVal, const int* cscRowInd,
                                                       const int* cscColPtr, float* A, int ld);
/** As hipsparseScsc2dense(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsc2dense(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const double* cscVal, const int* cscRowInd,
                                                       const int* cscColPtr, double* A, int ld);
/** As hipsparseScsc2dense(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsc2dense(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const hipComplex* cscVal,
                                                       const int* cscRowInd, const int* cscColPtr,
                                                       hipComplex* A, int ld);
/** As hipsparseScsc2dense(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsc2dense(hipsparseHandle_t handle, int m, int n,
                                                       const hipsparseMatDescr_t descr,
                                                       const hipDoubleComplex* cscVal,
                                                       const int* cscRowInd, const int* cscColPtr,
                                                       hipDoubleComplex* A, int ld);

#ifdef __cplusplus
}
#endif

#endif
