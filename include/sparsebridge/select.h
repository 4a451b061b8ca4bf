/**
 * @file
 * New sparse matrices from part of another: chosen rows and columns, a triangle, or the pattern of
 * some triplets.
 *
 * Source and target have one value type, and any sparse formats, index types and bases. Each Count
 * function and its second call work as those of convert.h do, and both wait. They may return with
 * work still queued that reads the lists.
 */
#ifndef SPARSEBRIDGE_SELECT_H
#define SPARSEBRIDGE_SELECT_H

#include <hipsparse/hipsparse.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Sets the size of `target` to that of the selection. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeSelectCount(hipsparseHandle_t handle,
                                                           hipsparseConstSpMatDescr_t source,
                                                           const void* rows, const void* columns,
                                                           hipsparseIndexType_t indexType,
                                                           hipsparseSpMatDescr_t target);

/**
 * target(i, j) = source(rows[i], columns[j]), which also permutes. Stored zeros and duplicates
 * stay. The target is sorted if the source is, or if it is CSR and the columns do not rise.
 *
 * @param rows, columns On the device, in the source's base: one index for each row, or column, of
 *   the target. They may come in any order and repeat. Null stands for all, in their order. An
 *   index outside the source is INVALID_VALUE.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeSelect(hipsparseHandle_t handle,
                                                      hipsparseConstSpMatDescr_t source,
                                                      const void* rows, const void* columns,
                                                      hipsparseIndexType_t indexType,
                                                      hipsparseSpMatDescr_t target);

/** Sets the size of `target` to that of the triangle. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeTriangleCount(hipsparseHandle_t handle,
                                                             hipsparseConstSpMatDescr_t source,
                                                             hipsparseFillMode_t fillMode,
                                                             int64_t offset,
                                                             hipsparseSpMatDescr_t target);

/**
 * As sparsebridgeConvert(), keeping the entries on and below (LOWER), or on and above (UPPER), the
 * diagonal that is `offset` above the main one. So LOWER with -1 is the strictly lower triangle.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeTriangle(hipsparseHandle_t handle,
                                                        hipsparseConstSpMatDescr_t source,
                                                        hipsparseFillMode_t fillMode,
                                                        int64_t offset,
                                                        hipsparseSpMatDescr_t target);

/** Sets the size of `target` to that of the triplets' pattern. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeAssemblePatternCount(
    hipsparseHandle_t handle, hipsparseConstSpMatDescr_t triplets, hipsparseSpMatDescr_t target);

/**
 * As sparsebridgeAssemble(), but it leaves out each triplet with a negative index, reads no values,
 * and sets the target's to 0. That is the target which a plan (plans.h) assembles into. Any other
 * index outside the matrix is INVALID_VALUE.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeAssemblePattern(hipsparseHandle_t handle,
                                                               hipsparseConstSpMatDescr_t triplets,
                                                               hipsparseSpMatDescr_t target);

#ifdef __cplusplus
}
#endif

#endif
