/**
 * @file
 * From a column-major dense matrix to CSR, keeping an element exactly when |value| > threshold.
 * Thresholds and percentages are those of the sparse prunes.
 */
#ifndef HIPSPARSE_CONVERSION_PRUNE_DENSE_H
#define HIPSPARSE_CONVERSION_PRUNE_DENSE_H

#include <hipsparse/hipsparse-types.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * The bytes of workspace that hipsparseSpruneDense2csrNnz() and hipsparseSpruneDense2csr() share.
 * The CSR arrays may be null.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csr_bufferSize(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, const float* threshold,
    const hipsparseMatDescr_t descr, const float* csrVal, const int* csrRowPtr,
    const int* csrColInd, size_t* pBufferSizeInBytes);
/** As hipsparseSpruneDense2csr_bufferSize(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csr_bufferSize(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, const double* threshold,
    const hipsparseMatDescr_t descr, const double* csrVal, const int* csrRowPtr,
    const int* csrColInd, size_t* pBufferSizeInBytes);

/** Another name for hipsparseSpruneDense2csr_bufferSize(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, const float* threshold,
    const hipsparseMatDescr_t descr, const float* csrVal, const int* csrRowPtr,
    const int* csrColInd, size_t* pBufferSizeInBytes);
/** As hipsparseSpruneDense2csr_bufferSizeExt(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csr_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, const double* threshold,
    const hipsparseMatDescr_t descr, const double* csrVal, const int* csrRowPtr,
    const int* csrColInd, size_t* pBufferSizeInBytes);

/**
 * First step: writes the m + 1 row offsets and counts the elements kept, on the host or the device
 * by the pointer mode. A count that does not fit an int is INSUFFICIENT_RESOURCES.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csrNnz(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, const float* threshold,
    const hipsparseMatDescr_t descr, int* csrRowPtr, int* nnzTotalDevHostPtr, void* buffer);
/** As hipsparseSpruneDense2csrNnz(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csrNnz(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, const double* threshold,
    const hipsparseMatDescr_t descr, int* csrRowPtr, int* nnzTotalDevHostPtr, void* buffer);

/**
 * Second step: copies the elements that are kept, given the offsets and the workspace as the
 * counting call left them. The outputs may be null if none is kept.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csr(hipsparseHandle_t handle, int m, int n,
                                                            const float* A, int lda,
                                                            const float* threshold,
                                                            const hipsparseMatDescr_t descr,
                                                            float* csrVal, const int* csrRowPtr,
                                                            int* csrColInd, void* buffer);
/** As hipsparseSpruneDense2csr(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csr(hipsparseHandle_t handle, int m, int n,
                                                            const double* A, int lda,
                                                            const double* threshold,
                                                            const hipsparseMatDescr_t descr,
                                                            double* csrVal, const int* csrRowPtr,
                                                            int* csrColInd, void* buffer);

/**
 * The bytes of workspace that hipsparseSpruneDense2csrNnzByPercentage() and
 * hipsparseSpruneDense2csrByPercentage() share. The CSR arrays may be null.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csrByPercentage_bufferSize(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, float percentage,
    const hipsparseMatDescr_t descr, const float* csrVal, const int* csrRowPtr,
    const int* csrColInd, pruneInfo_t info, size_t* pBufferSizeInBytes);
/** As hipsparseSpruneDense2csrByPercentage_bufferSize(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csrByPercentage_bufferSize(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, double percentage,
    const hipsparseMatDescr_t descr, const double* csrVal, const int* csrRowPtr,
    const int* csrColInd, pruneInfo_t info, size_t* pBufferSizeInBytes);

/** Another name for hipsparseSpruneDense2csrByPercentage_bufferSize(). */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csrByPercentage_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, float percentage,
    const hipsparseMatDescr_t descr, const float* csrVal, const int* csrRowPtr,
    const int* csrColInd, pruneInfo_t info, size_t* pBufferSizeInBytes);
/** As hipsparseSpruneDense2csrByPercentage_bufferSizeExt(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csrByPercentage_bufferSizeExt(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, double percentage,
    const hipsparseMatDescr_t descr, const double* csrVal, const int* csrRowPtr,
    const int* csrColInd, pruneInfo_t info, size_t* pBufferSizeInBytes);

/**
 * First step: writes the m + 1 row offsets and counts the elements kept, on the host or the device
 * by the pointer mode. A count that does not fit an int is INSUFFICIENT_RESOURCES. The threshold
 * is found as for hipsparseSpruneCsr2csrNnzByPercentage(), among all m * n elements.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csrNnzByPercentage(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, float percentage,
    const hipsparseMatDescr_t descr, int* csrRowPtr, int* nnzTotalDevHostPtr, pruneInfo_t info,
    void* buffer);
/** As hipsparseSpruneDense2csrNnzByPercentage(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csrNnzByPercentage(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, double percentage,
    const hipsparseMatDescr_t descr, int* csrRowPtr, int* nnzTotalDevHostPtr, pruneInfo_t info,
    void* buffer);

/**
 * Second step: copies the elements that are kept, given the offsets and the workspace as the
 * counting call left them. The outputs may be null if none is kept.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSpruneDense2csrByPercentage(
    hipsparseHandle_t handle, int m, int n, const float* A, int lda, float percentage,
    const hipsparseMatDescr_t descr, float* csrVal, const int* csrRowPtr, int* csrColInd,
    pruneInfo_t info, void* buffer);
/** As hipsparseSpruneDense2csrByPercentage(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDpruneDense2csrByPercentage(
    hipsparseHandle_t handle, int m, int n, const double* A, int lda, double percentage,
    const hipsparseMatDescr_t descr, double* csrVal, const int* csrRowPtr, int* csrColInd,
    pruneInfo_t info, void* buffer);

#ifdef __cplusplus
}
#endif

#endif
