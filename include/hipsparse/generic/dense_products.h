/**
 * @file
 * A sparse matrix times a dense vector or matrix.
 *
 * A may have any format and index types, except that transposing BSR is NOT_SUPPORTED. The entries
 * of COO may come in any order, except on a handle that is set to the vendor route, which needs the
 * order of their rows.
 *
 * alpha and beta are on the side that the pointer mode names. With beta = 0 the old result is not
 * read, so NaN in it does not come through; with no entries it is still scaled by beta. Rows may be
 * unsorted, and duplicates add up. The result must not overlap an input. With a null buffer, a
 * product takes scratch memory from the handle.
 *
 * Sizes that do not match are INVALID_VALUE. The value types must be those of one row below, or it
 * is NOT_SUPPORTED. alpha, beta and every partial sum are of computeType; integers wrap.
 *
 *     A                 x or B     y or C           computeType
 *     R_32F, R_64F,     as A       as A             as A
 *       C_32F, C_64F
 *     R_16F, R_16BF     as A       as A, or R_32F   R_32F
 *     R_8I              as A       R_32I or R_32F   as the result
 *
 * SpMV also takes these, with x, y and computeType all of the second type: R_32F with R_64F or
 * C_32F, and R_64F or C_32F with C_64F.
 */
#ifndef HIPSPARSE_GENERIC_DENSE_PRODUCTS_H
#define HIPSPARSE_GENERIC_DENSE_PRODUCTS_H

#include <hipsparse/generic/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * A hint, which any format accepts. With CSR_ALG2 or COO_ALG2, a product with CSR or COO that does
 * not transpose gives the same bits on every run, if the COO is in the order of its rows.
 */
typedef HIPSPARSE_ENUM{
    HIPSPARSE_MV_ALG_DEFAULT = 0,   HIPSPARSE_COOMV_ALG = 1,
    HIPSPARSE_CSRMV_ALG1 = 2,       HIPSPARSE_CSRMV_ALG2 = 3,
    HIPSPARSE_SPMV_ALG_DEFAULT = 0, HIPSPARSE_SPMV_COO_ALG1 = 1,
    HIPSPARSE_SPMV_CSR_ALG1 = 2,    HIPSPARSE_SPMV_CSR_ALG2 = 3,
    HIPSPARSE_SPMV_COO_ALG2 = 4,    HIPSPARSE_SPMV_SELL_ALG1 = 5,
    HIPSPARSE_SPMV_BSR_ALG1 = 6,    HIPSPARSE_SPMV_CSR_ALG3 = 7} hipsparseSpMVAlg_t;

/** A hint that any format accepts, and a vendor may follow. COO_ALG2 repeats its bits as above. */
typedef HIPSPARSE_ENUM{HIPSPARSE_MM_ALG_DEFAULT = 0, HIPSPARSE_COOMM_ALG1 = 1,
                       HIPSPARSE_COOMM_ALG2 = 2,     HIPSPARSE_COOMM_ALG3 = 3,
                       HIPSPARSE_CSRMM_ALG1 = 4,     HIPSPARSE_SPMM_ALG_DEFAULT = 0,
                       HIPSPARSE_SPMM_COO_ALG1 = 1,  HIPSPARSE_SPMM_COO_ALG2 = 2,
                       HIPSPARSE_SPMM_COO_ALG3 = 3,  HIPSPARSE_SPMM_COO_ALG4 = 5,
                       HIPSPARSE_SPMM_CSR_ALG1 = 4,  HIPSPARSE_SPMM_CSR_ALG2 = 6,
                       HIPSPARSE_SPMM_CSR_ALG3 = 12, HIPSPARSE_SPMM_BLOCKED_ELL_ALG1 = 13,
                       HIPSPARSE_SPMM_BSR_ALG1 = 14} hipsparseSpMMAlg_t;

/**
 * The bytes of workspace for hipsparseSpMV(). The scalars and the dense values are not read, and
 * may be null.
 */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseSpMV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t opA, const void* alpha,
                         hipsparseConstSpMatDescr_t matA, hipsparseConstDnVecDescr_t vecX,
                         const void* beta, hipsparseDnVecDescr_t vecY, hipDataType computeType,
                         hipsparseSpMVAlg_t alg, size_t* pBufferSizeInBytes);

/**
 * Optional: analyses A's pattern, which speeds up the calls of hipsparseSpMV() that have the same
 * matA, opA, alg and externalBuffer. The result is kept in matA, so this call must not overlap
 * another use of matA. Values may change afterwards; after a change to the pattern, call it again
 * or set matA's pointers. On a GPU it may wait.
 */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseSpMV_preprocess(hipsparseHandle_t handle, hipsparseOperation_t opA, const void* alpha,
                         hipsparseConstSpMatDescr_t matA, hipsparseConstDnVecDescr_t vecX,
                         const void* beta, hipsparseDnVecDescr_t vecY, hipDataType computeType,
                         hipsparseSpMVAlg_t alg, void* externalBuffer);

/** y = alpha op(A) x + beta y. A batch is NOT_SUPPORTED. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpMV(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                                 const void* alpha, hipsparseConstSpMatDescr_t matA,
                                                 hipsparseConstDnVecDescr_t vecX, const void* beta,
                                                 hipsparseDnVecDescr_t vecY,
                                                 hipDataType computeType, hipsparseSpMVAlg_t alg,
                                                 void* externalBuffer);

/**
 * The bytes of workspace for hipsparseSpMM(). The scalars and the dense values are not read, and
 * may be null.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpMM_bufferSize(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, hipsparseConstDnMatDescr_t matB, const void* beta,
    hipsparseDnMatDescr_t matC, hipDataType computeType, hipsparseSpMMAlg_t alg,
    size_t* pBufferSizeInBytes);

/**
 * Optional: as hipsparseSpMV_preprocess(), for the calls of hipsparseSpMM() whose dense matrices
 * also have the same shapes and orders.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpMM_preprocess(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, hipsparseConstDnMatDescr_t matB, const void* beta,
    hipsparseDnMatDescr_t matC, hipDataType computeType, hipsparseSpMMAlg_t alg,
    void* externalBuffer);

/**
 * C = alpha op(A) op(B) + beta C, with B and C each in either order. The padding of C is left
 * alone.
 *
 * For a batch, A and B each have C's batch count, or 1 to be shared. Strides count elements. A
 * stride of 0 shares that array of an input, and is INVALID_VALUE for C.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpMM(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                                 hipsparseOperation_t opB, const void* alpha,
                                                 hipsparseConstSpMatDescr_t matA,
                                                 hipsparseConstDnMatDescr_t matB, const void* beta,
                                                 hipsparseDnMatDescr_t matC,
                                                 hipDataType computeType, hipsparseSpMMAlg_t alg,
                                                 void* externalBuffer);

#ifdef __cplusplus
}
#endif

#endif
