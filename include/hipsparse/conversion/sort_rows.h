/**
 * @file
 * Sorting within the rows of CSR or the columns of CSC.
 */
#ifndef HIPSPARSE_CONVERSION_SORT_ROWS_H
#define HIPSPARSE_CONVERSION_SORT_ROWS_H

#include <hipsparse/hipsparse-types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The bytes of workspace for hipsparseXcsrsort(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcsrsort_bufferSizeExt(hipsparseHandle_t handle, int m,
                                                                   int n, int nnz,
                                                                   const int* csrRowPtr,
                                                                   const int* csrColInd,
                                                                   size_t* pBufferSizeInBytes);

/**
 * Sorts the column indices of each row in place. Duplicates keep their order.
 *
 * @param descrA The index base.
 * @param[in,out] P nnz integers of any value that move with the entries, or null.
 * @param pBuffer Device memory of the size that the size query gave.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcsrsort(hipsparseHandle_t handle, int m, int n,
                                                     int nnz, const hipsparseMatDescr_t descrA,
                                                     const int* csrRowPtr, int* csrColInd, int* P,
                                                     void* pBuffer);

/** The bytes of workspace for hipsparseXcscsort(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcscsort_bufferSizeExt(hipsparseHandle_t handle, int m,
                                                                   int n, int nnz,
                                                                   const int* cscColPtr,
                                                                   const int* cscRowInd,
                                                                   size_t* pBufferSizeInBytes);

/**
 * Sorts the row indices of each column in place. Duplicates keep their order.
 *
 * @param descrA The index base.
 * @param[in,out] P nnz integers of any value that move with the entries, or null.
 * @param pBuffer Device memory of the size that the size query gave.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcscsort(hipsparseHandle_t handle, int m, int n,
                                                     int nnz, const hipsparseMatDescr_t descrA,
                                                     const int* cscColPtr, int* cscRowInd, int* P,
                                                     void* pBuffer);

/** The bytes of workspace for hipsparseScsru2csr() and hipsparseScsr2csru(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsru2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnz, float* csrVal, const int* csrRowPtr,
    int* csrColInd, csru2csrInfo_t info, size_t* pBufferSizeInBytes);
/** As hipsparseScsru2csr_bufferSizeExt(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsru2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnz, double* csrVal, const int* csrRowPtr,
    int* csrColInd, csru2csrInfo_t info, size_t* pBufferSizeInBytes);
/** As hipsparseScsru2csr_bufferSizeExt(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsru2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnz, hipComplex* csrVal, const int* csrRowPtr,
    int* csrColInd, csru2csrInfo_t info, size_t* pBufferSizeInBytes);
/** As hipsparseScsru2csr_bufferSizeExt(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsru2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnz, hipDoubleComplex* csrVal, const int* csrRowPtr,
    int* csrColInd, csru2csrInfo_t info, size_t* pBufferSizeInBytes);

/**
 * Sorts each row in place, values too, and keeps the permutation in `info` in place of any earlier
 * one. With no rows or no columns, `descrA` and `info` may be null.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsru2csr(hipsparseHandle_t handle, int m, int n,
                                                      int nnz, const hipsparseMatDescr_t descrA,
                                                      float* csrVal, const int* csrRowPtr,
                                                      int* csrColInd, csru2csrInfo_t info,
                                                      void* pBuffer);
/** As hipsparseScsru2csr(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsru2csr(hipsparseHandle_t handle, int m, int n,
                                                      int nnz, const hipsparseMatDescr_t descrA,
                                                      double* csrVal, const int* csrRowPtr,
                                                      int* csrColInd, csru2csrInfo_t info,
                                                      void* pBuffer);
/** As hipsparseScsru2csr(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsru2csr(hipsparseHandle_t handle, int m, int n,
                                                      int nnz, const hipsparseMatDescr_t descrA,
                                                      hipComplex* csrVal, const int* csrRowPtr,
                                                      int* csrColInd, csru2csrInfo_t info,
                                                      void* pBuffer);
/** As hipsparseScsru2csr(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsru2csr(hipsparseHandle_t handle, int m, int n,
                                                      int nnz, const hipsparseMatDescr_t descrA,
                                                      hipDoubleComplex* csrVal,
                                                      const int* csrRowPtr, int* csrColInd,
                                                      csru2csrInfo_t info, void* pBuffer);

/**
 * Puts the columns and the values, which may have changed, back in the order that they had before
 * the last hipsparseScsru2csr() with this `info`. An info that holds no permutation of nnz entries
 * is INVALID_VALUE.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsr2csru(hipsparseHandle_t handle, int m, int n,
                                                      int nnz, const hipsparseMatDescr_t descrA,
                                                      float* csrVal, const int* csrRowPtr,
                                                      int* csrColInd, csru2csrInfo_t info,
                                                      void* pBuffer);
/** As hipsparseScsr2csru(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsr2csru(hipsparseHandle_t handle, int m, int n,
                                                      int nnz, const hipsparseMatDescr_t descrA,
                                                      double* csrVal, const int* csrRowPtr,
                                                      int* csrColInd, csru2csrInfo_t info,
                                                      void* pBuffer);
/** As hipsparseScsr2csru(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsr2csru(hipsparseHandle_t handle, int m, int n,
                                                      int nnz, const hipsparseMatDescr_t descrA,
                                                      hipComplex* csrVal, const int* csrRowPtr,
                                                      int* csrColInd, csru2csrInfo_t info,
                                                      void* pBuffer);
/** As hipsparseScsr2csru(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsr2csru(hipsparseHandle_t handle, int m, int n,
                                                      int nnz, const hipsparseMatDescr_t descrA,
                                                      hipDoubleComplex* csrVal,
                                                      const int* csrRowPtr, int* csrColInd,
                                                      csru2csrInfo_t info, void* pBuffer);

#ifdef __cplusplus
}
#endif

#endif
