/**
 * @file
 * CSR to CSC. Rows may be unsorted and hold duplicates: within a column of the result, entries
 * keep the order that they had in the input.
 */
#ifndef HIPSPARSE_CONVERSION_TRANSPOSE_H
#define HIPSPARSE_CONVERSION_TRANSPOSE_H

#include <hipsparse/hipsparse-types.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Converts CSR to CSC, which is also the CSR form of the transpose. Scratch memory comes from the
 * handle.
 *
 * @param m,n,nnz Rows, columns and entries of the input.
 * @param csrSortedVal,csrSortedRowPtr,csrSortedColInd The input: nnz values, m + 1 offsets, nnz
 *   columns.
 * @param[out] cscSortedVal,cscSortedRowInd,cscSortedColPtr The result: nnz values, nnz rows, n + 1
 *   offsets. Rows come before offsets here, and after them in hipsparseCsr2cscEx2().
 * @param copyValues With SYMBOLIC, both value arrays are left alone and may be null.
 * @param idxBase The base of the input and of the result.
 */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseScsr2csc(hipsparseHandle_t handle, int m, int n, int nnz, const float* csrSortedVal,
                  const int* csrSortedRowPtr, const int* csrSortedColInd, float* cscSortedVal,
                  int* cscSortedRowInd, int* cscSortedColPtr, hipsparseAction_t copyValues,
                  hipsparseIndexBase_t idxBase);
/** As hipsparseScsr2csc(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseDcsr2csc(hipsparseHandle_t handle, int m, int n, int nnz, const double* csrSortedVal,
                  const int* csrSortedRowPtr, const int* csrSortedColInd, double* cscSortedVal,
                  int* cscSortedRowInd, int* cscSortedColPtr, hipsparseAction_t copyValues,
                  hipsparseIndexBase_t idxBase);
/** As hipsparseScsr2csc(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseCcsr2csc(hipsparseHandle_t handle, int m, int n, int nnz, const hipComplex* csrSortedVal,
                  const int* csrSortedRowPtr, const int* csrSortedColInd, hipComplex* cscSortedVal,
                  int* cscSortedRowInd, int* cscSortedColPtr, hipsparseAction_t copyValues,
                  hipsparseIndexBase_t idxBase);
/** As hipsparseScsr2csc(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseZcsr2csc(hipsparseHandle_t handle, int m, int n, int nnz,
                  const hipDoubleComplex* csrSortedVal, const int* csrSortedRowPtr,
                  const int* csrSortedColInd, hipDoubleComplex* cscSortedVal, int* cscSortedRowInd,
                  int* cscSortedColPtr, hipsparseAction_t copyValues, hipsparseIndexBase_t idxBase);

/**
 * The bytes of workspace that hipsparseCsr2cscEx2() needs for the same arguments. The three output
 * arrays may be null.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCsr2cscEx2_bufferSize(
    hipsparseHandle_t handle, int m, int n, int nnz, const void* csrVal, const int* csrRowPtr,
    const int* csrColInd, void* cscVal, int* cscColPtr, int* cscRowInd, hipDataType valType,
    hipsparseAction_t copyValues, hipsparseIndexBase_t idxBase, hipsparseCsr2CscAlg_t alg,
    size_t* pBufferSizeInBytes);

/**
 * Converts CSR to CSC in the caller's workspace. The other arguments are those of
 * hipsparseScsr2csc(), but the column offsets come before the row indices.
 *
 * @param valType Any real or complex type of 1, 2, 4, 8 or 16 bytes.
 * @param alg Any enumerator; the result does not depend on it.
 * @param buffer Device memory of the size that hipsparseCsr2cscEx2_bufferSize() gave.
 */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseCsr2cscEx2(hipsparseHandle_t handle, int m, int n, int nnz, const void* csrVal,
                    const int* csrRowPtr, const int* csrColInd, void* cscVal, int* cscColPtr,
                    int* cscRowInd, hipDataType valType, hipsparseAction_t copyValues,
                    hipsparseIndexBase_t idxBase, hipsparseCsr2CscAlg_t alg, void* buffer);

#ifdef __cplusplus
}
#endif

#endif
