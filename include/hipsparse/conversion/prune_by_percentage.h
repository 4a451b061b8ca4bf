/**
 * @file
 * Dropping the smallest entries of a CSR matrix. The threshold is the magnitude of rank ceil(nnzA
 * * (percentage / 100)) - 1, clamped to the entries, in ascending order with NaN last. Entries
 * equal to it are dropped too, so even 0 percent drops the smallest.
 */
#ifndef HIPSPARSE_CONVERSION_PRUNE_BY_PERCENTAGE_H
#define HIPSPARSE_CONVERSION_PRUNE_BY_PERCENTAGE_H

#include <hipsparse/hipsparse-types.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * The bytes of workspace that hipsparseSpruneCsr2csrNnzByPercentage() and
 * hipsparseSpruneCsr2csrByPercentage() share. The arrays of C may be null.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csrByPercentage_bufferSize(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, float percentage,
    const hipsparseMatDescr_t descrC, const float* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, pruneInfo_t info, size_t* pBufferSizeInBytes);
/** As hipsparseSpruneCsr2csrByPercentage_bufferSize(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csrByPercentage_bufferSize(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, double percentage,
    const hipsparseMatDescr_t descrC, const double* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, pruneInfo_t info, size_t* pBufferSizeInBytes);

/** Another name for hipsparseSpruneCsr2csrByPercentage_bufferSize(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csrByPercentage_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, float percentage,
    const hipsparseMatDescr_t descrC, const float* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, pruneInfo_t info, size_t* pBufferSizeInBytes);
/** As hipsparseSpruneCsr2csrByPercentage_bufferSizeExt(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csrByPercentage_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, double percentage,
    const hipsparseMatDescr_t descrC, const double* csrValC, const int* csrRowPtrC,
    const int* csrColIndC, pruneInfo_t info, size_t* pBufferSizeInBytes);

/**
 * First step: finds the threshold, then does what hipsparseSpruneCsr2csrNnz() does.
 *
 * @param percentage From 0 to 100.
 * @param info From hipsparseCreatePruneInfo().
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csrNnzByPercentage(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, float percentage,
    const hipsparseMatDescr_t descrC, int* csrRowPtrC, int* nnzTotalDevHostPtr, pruneInfo_t info,
    void* buffer);
/** As hipsparseSpruneCsr2csrNnzByPercentage(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csrNnzByPercentage(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, double percentage,
    const hipsparseMatDescr_t descrC, int* csrRowPtrC, int* nnzTotalDevHostPtr, pruneInfo_t info,
    void* buffer);

/**
 * Second step: copies the entries above the threshold that the counting call found.
 *
 * @param csrRowPtrC,info,buffer As hipsparseSpruneCsr2csrNnzByPercentage() left them.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneCsr2csrByPercentage(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const float* csrValA, const int* csrRowPtrA, const int* csrColIndA, float percentage,
    const hipsparseMatDescr_t descrC, float* csrValC, const int* csrRowPtrC, int* csrColIndC,
    pruneInfo_t info, void* buffer);
/** As hipsparseSpruneCsr2csrByPercentage(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneCsr2csrByPercentage(
    hipsparseHandle_t handle, int m, int n, int nnzA, const hipsparseMatDescr_t descrA,
    const double* csrValA, const int* csrRowPtrA, const int* csrColIndA, double percentage,
    const hipsparseMatDescr_t descrC, double* csrValC, const int* csrRowPtrC, int* csrColIndC,
    pruneInfo_t info, void* buffer);

#ifdef __cplusplus
}
#endif

#endif
