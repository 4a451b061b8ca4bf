/**
 * @file
 * Reading and changing the values of a matrix where they lie. Its pattern never changes.
 *
 * The matrix may have any format, and may be unsorted. It and the vectors hold one type: float,
 * double or one of their complex forms. Scalars are of that type, on the side that the pointer mode
 * names. The diagonal has as many elements as the matrix has rows or columns, whichever is fewer.
 * No vector may overlap the matrix's values.
 */
#ifndef SPARSEBRIDGE_MATRICES_H
#define SPARSEBRIDGE_MATRICES_H

#include <sparsebridge/convert.h>
#include <sparsebridge/vectors.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Writes the diagonal, with duplicates summed, and 0 where the matrix stores nothing. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeGetDiagonal(hipsparseHandle_t handle,
                                                           sparsebridgeConstMatrix_t matrix,
                                                           hipsparseDnVecDescr_t diagonal);

/**
 * Sets the diagonal to alpha times `diagonal`, or to alpha if that is null. Of duplicates, the last
 * takes the value and the others become 0.
 *
 * It waits, to check that the whole diagonal is stored. If not, it answers INVALID_VALUE with the
 * first row that lacks it, and changes nothing. So it cannot be captured in a graph. It does not
 * wait for its writing.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeSetDiagonal(hipsparseHandle_t handle,
                                                           sparsebridgeMatrix_t matrix,
                                                           const void* alpha,
                                                           hipsparseConstDnVecDescr_t diagonal);

/** As sparsebridgeSetDiagonal(), but it adds to the diagonal. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeAddDiagonal(hipsparseHandle_t handle,
                                                           sparsebridgeMatrix_t matrix,
                                                           const void* alpha,
                                                           hipsparseConstDnVecDescr_t diagonal);

/** Multiplies row i by left[i], and column j by right[j]. Either vector may be null. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeScaleRowsColumns(hipsparseHandle_t handle,
                                                                sparsebridgeMatrix_t matrix,
                                                                hipsparseConstDnVecDescr_t left,
                                                                hipsparseConstDnVecDescr_t right);

/**
 * Sets the values of some rows to 0, and their diagonal to the scalar `diagonal`.
 *
 * It waits, to check that each row exists and, unless the scalar is 0, stores its diagonal. If not,
 * it answers INVALID_VALUE and changes nothing. So it cannot be captured in a graph. It does not
 * wait for its writing.
 *
 * @param rows `count` indices on the device, in the matrix's base and any order. They may repeat.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeZeroRows(hipsparseHandle_t handle,
                                                        sparsebridgeMatrix_t matrix, int64_t count,
                                                        const void* rows,
                                                        hipsparseIndexType_t indexType,
                                                        const void* diagonal);

/** As sparsebridgeZeroRows(), for those rows and the same columns of a square matrix. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeZeroRowsColumns(hipsparseHandle_t handle,
                                                               sparsebridgeMatrix_t matrix,
                                                               int64_t count, const void* rows,
                                                               hipsparseIndexType_t indexType,
                                                               const void* diagonal);

/**
 * Writes the sum or a norm of each row. A norm is real, and needs a matrix without duplicates,
 * which checked mode verifies. MAX and MIN are NOT_SUPPORTED.
 *
 * On a GPU, only the rows of CSR and the columns of CSC are added in the same order on every run.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeReduceRows(hipsparseHandle_t handle,
                                                          sparsebridgeConstMatrix_t matrix,
                                                          sparsebridgeReduction_t reduction,
                                                          hipsparseDnVecDescr_t result);

/** As sparsebridgeReduceRows(), for each column. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeReduceColumns(hipsparseHandle_t handle,
                                                             sparsebridgeConstMatrix_t matrix,
                                                             sparsebridgeReduction_t reduction,
                                                             hipsparseDnVecDescr_t result);

#ifdef __cplusplus
}
#endif

#endif
