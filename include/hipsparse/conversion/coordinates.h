/**
 * @file
 * Between COO and CSR, which share their column and value arrays.
 */
#ifndef HIPSPARSE_CONVERSION_COORDINATES_H
#define HIPSPARSE_CONVERSION_COORDINATES_H

#include <hipsparse/hipsparse-types.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Compresses sorted row indices into row offsets.
 *
 * @param cooRowInd nnz row indices in ascending order.
 * @param[out] csrRowPtr m + 1 offsets.
 * @param idxBase The base of both arrays.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcoo2csr(hipsparseHandle_t handle, const int* cooRowInd,
                                                     int nnz, int m, int* csrRowPtr,
                                                     hipsparseIndexBase_t idxBase);

/**
 * Expands row offsets into the row index of each entry.
 *
 * @param csrRowPtr m + 1 offsets.
 * @param[out] cooRowInd nnz row indices.
 * @param idxBase The base of both arrays.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXcsr2coo(hipsparseHandle_t handle, const int* csrRowPtr,
                                                     int nnz, int m, int* cooRowInd,
                                                     hipsparseIndexBase_t idxBase);

#ifdef __cplusplus
}
#endif

#endif
