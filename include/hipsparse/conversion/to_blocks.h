/**
 * @file
 * CSR to square (BSR) and rectangular (GEBSR) blocks: count, allocate, fill. Blocks that reach
 * past the last row or column are padded with zeros.
 */
#ifndef HIPSPARSE_CONVERSION_TO_BLOCKS_H
#define HIPSPARSE_CONVERSION_TO_BLOCKS_H

#include <hipsparse/hipsparse-types.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * First step of CSR to BSR: writes the block row offsets and counts the blocks.
 *
 * Every row must be sorted and free of duplicates. In host pointer mode the call waits for the
 * device, and refuses any other matrix with INVALID_VALUE, naming the row. In device pointer mode
 * it does not wait: such a matrix gives a count of -1 and offsets all equal to the base.
 *
 * @param dirA The order of the values inside a block.
 * @param m,n Rows and columns of the CSR matrix.
 * @param descrA,descrC The index bases of the input and of the result.
 * @param blockDim Rows and columns of a block, at least 1.
 * @param[out] bsrRowPtrC ceil(m / blockDim) + 1 offsets.
 * @param[out] bsrNnzb The number of blocks, on the host or the device by the pointer mode.
 */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseXcsr2bsrNnz(hipsparseHandle_t handle, hipsparseDirection_t dirA, int m, int n,
                     const hipsparseMatDescr_t descrA, const int* csrRowPtrA, const int* csrColIndA,
                     int blockDim, const hipsparseMatDescr_t descrC, int* bsrRowPtrC, int* bsrNnzb);

/**
 * Second step of CSR to BSR: writes the sorted block columns and the blocks, with zeros where the
 * input has no entry.
 *
 * @param bsrRowPtrC The offsets that hipsparseXcsr2bsrNnz() wrote.
 * @param[out] bsrValC blockDim * blockDim values for each block.
 * @param[out] bsrColIndC One block column for each block.
 */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseScsr2bsr(hipsparseHandle_t handle, hipsparseDirection_t dirA, int m, int n,
                  const hipsparseMatDescr_t descrA, const float* csrValA, const int* csrRowPtrA,
                  const int* csrColIndA, int blockDim, const hipsparseMatDescr_t descrC,
                  float* bsrValC, int* bsrRowPtrC, int* bsrColIndC);
/** As hipsparseScsr2bsr(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseDcsr2bsr(hipsparseHandle_t handle, hipsparseDirection_t dirA, int m, int n,
                  const hipsparseMatDescr_t descrA, const double* csrValA, const int* csrRowPtrA,
                  const int* csrColIndA, int blockDim, const hipsparseMatDescr_t descrC,
                  double* bsrValC, int* bsrRowPtrC, int* bsrColIndC);
/** As hipsparseScsr2bsr(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsr2bsr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int m, int n,
    const hipsparseMatDescr_t descrA, const hipComplex* csrValA, const int* csrRowPtrA,
    const int* csrColIndA, int blockDim, const hipsparseMatDescr_t descrC, hipComplex* bsrValC,
    int* bsrRowPtrC, int* bsrColIndC);
/** As hipsparseScsr2bsr(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsr2bsr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int m, int n,
    const hipsparseMatDescr_t descrA, const hipDoubleComplex* csrValA, const int* csrRowPtrA,
    const int* csrColIndA, int blockDim, const hipsparseMatDescr_t descrC,
    hipDoubleComplex* bsrValC, int* bsrRowPtrC, int* bsrColIndC);

/** The bytes of workspace that hipsparseXcsr2gebsrNnz() and hipsparseScsr2gebsr() share. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const float* csrVal, const int* csrRowPtr,
    const int* csrColInd, int rowBlockDim, int colBlockDim, size_t* pBufferSizeInBytes);
/** As hipsparseScsr2gebsr_bufferSize(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const double* csrVal, const int* csrRowPtr,
    const int* csrColInd, int rowBlockDim, int colBlockDim, size_t* pBufferSizeInBytes);
/** As hipsparseScsr2gebsr_bufferSize(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const hipComplex* csrVal, const int* csrRowPtr,
    const int* csrColInd, int rowBlockDim, int colBlockDim, size_t* pBufferSizeInBytes);
/** As hipsparseScsr2gebsr_bufferSize(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const hipDoubleComplex* csrVal, const int* csrRowPtr,
    const int* csrColInd, int rowBlockDim, int colBlockDim, size_t* pBufferSizeInBytes);

/**
 * First step of CSR to GEBSR: hipsparseXcsr2bsrNnz() for blocks of rowBlockDim by colBlockDim.
 *
 * @param[out] bsrRowPtr ceil(m / rowBlockDim) + 1 offsets.
 * @param[out] bsrNnzDevhost The number of blocks, on the host or the device by the pointer mode.
 * @param pbuffer Device memory of the size that the size query gave.
 */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseXcsr2gebsrNnz(hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
                       const hipsparseMatDescr_t csr_descr, const int* csrRowPtr,
                       const int* csrColInd, const hipsparseMatDescr_t bsr_descr, int* bsrRowPtr,
                       int rowBlockDim, int colBlockDim, int* bsrNnzDevhost, void* pbuffer);

/**
 * Second step of CSR to GEBSR: hipsparseScsr2bsr() for blocks of rowBlockDim by colBlockDim.
 *
 * @param bsrRowPtr The offsets that hipsparseXcsr2gebsrNnz() wrote.
 * @param pbuffer The workspace as that call left it.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const float* csrVal, const int* csrRowPtr,
    const int* csrColInd, const hipsparseMatDescr_t bsr_descr, float* bsrVal, int* bsrRowPtr,
    int* bsrColInd, int rowBlockDim, int colBlockDim, void* pbuffer);
/** As hipsparseScsr2gebsr(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const double* csrVal, const int* csrRowPtr,
    const int* csrColInd, const hipsparseMatDescr_t bsr_descr, double* bsrVal, int* bsrRowPtr,
    int* bsrColInd, int rowBlockDim, int colBlockDim, void* pbuffer);
/** As hipsparseScsr2gebsr(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const hipComplex* csrVal, const int* csrRowPtr,
    const int* csrColInd, const hipsparseMatDescr_t bsr_descr, hipComplex* bsrVal, int* bsrRowPtr,
    int* bsrColInd, int rowBlockDim, int colBlockDim, void* pbuffer);
/** As hipsparseScsr2gebsr(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
    const hipsparseMatDescr_t csr_descr, const hipDoubleComplex* csrVal, const int* csrRowPtr,
    const int* csrColInd, const hipsparseMatDescr_t bsr_descr, hipDoubleComplex* bsrVal,
    int* bsrRowPtr, int* bsrColInd, int rowBlockDim, int colBlockDim, void* pbuffer);

#ifdef __cplusplus
}
#endif

#endif
