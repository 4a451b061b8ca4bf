/**
 * @file
 * Sparse and dense vectors.
 */
#ifndef HIPSPARSE_GENERIC_VECTORS_H
#define HIPSPARSE_GENERIC_VECTORS_H

#include <hipsparse/generic/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Describes a sparse vector of length `size`, with nnz indices and values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateSpVec(hipsparseSpVecDescr_t* spVecDescr,
                                                        int64_t size, int64_t nnz, void* indices,
                                                        void* values, hipsparseIndexType_t idxType,
                                                        hipsparseIndexBase_t idxBase,
                                                        hipDataType valueType);

/** As hipsparseCreateSpVec(), with arrays that are only read. */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseCreateConstSpVec(hipsparseConstSpVecDescr_t* spVecDescr, int64_t size, int64_t nnz,
                          const void* indices, const void* values, hipsparseIndexType_t idxType,
                          hipsparseIndexBase_t idxBase, hipDataType valueType);

/** Frees the descriptor, and none of its arrays. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroySpVec(hipsparseConstSpVecDescr_t spVecDescr);

/** Everything that hipsparseCreateSpVec() was given, as it now stands. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpVecGet(const hipsparseSpVecDescr_t spVecDescr,
                                                     int64_t* size, int64_t* nnz, void** indices,
                                                     void** values, hipsparseIndexType_t* idxType,
                                                     hipsparseIndexBase_t* idxBase,
                                                     hipDataType* valueType);

/** As hipsparseSpVecGet(), with arrays that are only read. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseConstSpVecGet(hipsparseConstSpVecDescr_t spVecDescr,
                                                          int64_t* size, int64_t* nnz,
                                                          const void** indices, const void** values,
                                                          hipsparseIndexType_t* idxType,
                                                          hipsparseIndexBase_t* idxBase,
                                                          hipDataType* valueType);

/** The index base. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpVecGetIndexBase(
    const hipsparseConstSpVecDescr_t spVecDescr, hipsparseIndexBase_t* idxBase);

/** The value array. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpVecGetValues(const hipsparseSpVecDescr_t spVecDescr,
                                                           void** values);

/** As hipsparseSpVecGetValues(), with arrays that are only read. */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseConstSpVecGetValues(hipsparseConstSpVecDescr_t spVecDescr, const void** values);

/** Replaces the value array. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpVecSetValues(hipsparseSpVecDescr_t spVecDescr,
                                                           void* values);

/** Describes a dense vector of length `size`. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateDnVec(hipsparseDnVecDescr_t* dnVecDescr,
                                                        int64_t size, void* values,
                                                        hipDataType valueType);

/** As hipsparseCreateDnVec(), with arrays that are only read. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCreateConstDnVec(hipsparseConstDnVecDescr_t* dnVecDescr,
                                                             int64_t size, const void* values,
                                                             hipDataType valueType);

/** Frees the descriptor, and none of its arrays. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDestroyDnVec(hipsparseConstDnVecDescr_t dnVecDescr);

/** Everything that hipsparseCreateDnVec() was given, as it now stands. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDnVecGet(const hipsparseDnVecDescr_t dnVecDescr,
                                                     int64_t* size, void** values,
                                                     hipDataType* valueType);

/** As hipsparseDnVecGet(), with arrays that are only read. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseConstDnVecGet(hipsparseConstDnVecDescr_t dnVecDescr,
                                                          int64_t* size, const void** values,
                                                          hipDataType* valueType);

/** The value array. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDnVecGetValues(const hipsparseDnVecDescr_t dnVecDescr,
                                                           void** values);

/** As hipsparseDnVecGetValues(), with arrays that are only read. */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseConstDnVecGetValues(hipsparseConstDnVecDescr_t dnVecDescr, const void** values);

/** Replaces the value array. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDnVecSetValues(hipsparseDnVecDescr_t dnVecDescr,
                                                           void* values);

/**
 * Sets each value of vecX to the element of vecY at its index. The two have the same length and
 * value type.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseGather(hipsparseHandle_t handle,
                                                   hipsparseConstDnVecDescr_t vecY,
                                                   hipsparseSpVecDescr_t vecX);

/**
 * Writes each value of vecX to the element of vecY at its index, and leaves the others alone. No
 * index may repeat.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScatter(hipsparseHandle_t handle,
                                                    hipsparseConstSpVecDescr_t vecX,
                                                    hipsparseDnVecDescr_t vecY);

#ifdef __cplusplus
}
#endif

#endif
