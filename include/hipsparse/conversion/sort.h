/**
 * @file
 * Sorting COO. To sort the values too, make an identity permutation, sort with it, and gather the
 * values through it.
 */
#ifndef HIPSPARSE_CONVERSION_SORT_H
#define HIPSPARSE_CONVERSION_SORT_H

#include <hipsparse/hipsparse-types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The bytes of workspace for sorting these coordinates, by row or by column. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcoosort_bufferSizeExt(hipsparseHandle_t handle, int m,
                                                                   int n, int nnz,
                                                                   const int* cooRows,
                                                                   const int* cooCols,
                                                                   size_t* pBufferSizeInBytes);

/**
 * Sorts coordinates in place by row, then by column. Duplicates keep their order.
 *
 * @param m,n,nnz Rows, columns and entries.
 * @param[in,out] cooRows,cooCols The coordinates, in base 0 or 1.
 * @param[in,out] P nnz integers of any value that move with the entries, or null.
 * @param pBuffer Device memory of the size that hipsparseXcoosort_bufferSizeExt() gave.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcoosortByRow(hipsparseHandle_t handle, int m, int n,
                                                          int nnz, int* cooRows, int* cooCols,
                                                          int* P, void* pBuffer);

/** As hipsparseXcoosortByRow(), but by column, then by row. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcoosortByColumn(hipsparseHandle_t handle, int m, int n,
                                                             int nnz, int* cooRows, int* cooCols,
                                                             int* P, void* pBuffer);

/** Writes 0, 1, ..., n - 1 to the device array `p`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateIdentityPermutation(hipsparseHandle_t handle,
                                                                      int n, int* p);

/** Gathers: xVal[i] = y[xInd[i] - idxBase] for each i below nnz. xVal must not overlap y. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgthr(hipsparseHandle_t handle, int nnz, const float* y,
                                                  float* xVal, const int* xInd,
                                                  hipsparseIndexBase_t idxBase);
/** As hipsparseSgthr(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgthr(hipsparseHandle_t handle, int nnz,
                                                  const double* y, double* xVal, const int* xInd,
                                                  hipsparseIndexBase_t idxBase);
/** As hipsparseSgthr(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgthr(hipsparseHandle_t handle, int nnz,
                                                  const hipComplex* y, hipComplex* xVal,
                                                  const int* xInd, hipsparseIndexBase_t idxBase);
/** As hipsparseSgthr(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgthr(hipsparseHandle_t handle, int nnz,
                                                  const hipDoubleComplex* y, hipDoubleComplex* xVal,
                                                  const int* xInd, hipsparseIndexBase_t idxBase);

#ifdef __cplusplus
}
#endif

#endif
