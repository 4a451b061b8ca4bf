/**
 * @file
 * From GEBSR to GEBSC, and to GEBSR with another block size.
 */
#ifndef HIPSPARSE_CONVERSION_BETWEEN_BLOCKS_H
#define HIPSPARSE_CONVERSION_BETWEEN_BLOCKS_H

#include <hipsparse/hipsparse-types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The bytes of workspace for hipsparseSgebsr2gebsc(). The values may be null. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgebsr2gebsc_bufferSize(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const float* bsrVal, const int* bsrRowPtr,
    const int* bsrColInd, int rowBlockDim, int colBlockDim, size_t* pBufferSizeInBytes);
/** As hipsparseSgebsr2gebsc_bufferSize(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgebsr2gebsc_bufferSize(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const double* bsrVal, const int* bsrRowPtr,
    const int* bsrColInd, int rowBlockDim, int colBlockDim, size_t* pBufferSizeInBytes);
/** As hipsparseSgebsr2gebsc_bufferSize(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgebsr2gebsc_bufferSize(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const hipComplex* bsrVal,
    const int* bsrRowPtr, const int* bsrColInd, int rowBlockDim, int colBlockDim,
    size_t* pBufferSizeInBytes);
/** As hipsparseSgebsr2gebsc_bufferSize(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgebsr2gebsc_bufferSize(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const hipDoubleComplex* bsrVal,
    const int* bsrRowPtr, const int* bsrColInd, int rowBlockDim, int colBlockDim,
    size_t* pBufferSizeInBytes);

/**
 * Orders the blocks by block column, stably. The values inside each block stay as they lie.
 *
 * @param[out] bscVal,bscRowInd,bscColPtr nnzb blocks, nnzb block rows, nb + 1 offsets.
 * @param copyValues With SYMBOLIC, both value arrays are left alone and may be null.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgebsr2gebsc(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const float* bsrVal, const int* bsrRowPtr,
    const int* bsrColInd, int rowBlockDim, int colBlockDim, float* bscVal, int* bscRowInd,
    int* bscColPtr, hipsparseAction_t copyValues, hipsparseIndexBase_t idxBase, void* temp_buffer);
/** As hipsparseSgebsr2gebsc(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgebsr2gebsc(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const double* bsrVal, const int* bsrRowPtr,
    const int* bsrColInd, int rowBlockDim, int colBlockDim, double* bscVal, int* bscRowInd,
    int* bscColPtr, hipsparseAction_t copyValues, hipsparseIndexBase_t idxBase, void* temp_buffer);
/** As hipsparseSgebsr2gebsc(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgebsr2gebsc(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const hipComplex* bsrVal,
    const int* bsrRowPtr, const int* bsrColInd, int rowBlockDim, int colBlockDim,
    hipComplex* bscVal, int* bscRowInd, int* bscColPtr, hipsparseAction_t copyValues,
    hipsparseIndexBase_t idxBase, void* temp_buffer);
/** As hipsparseSgebsr2gebsc(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgebsr2gebsc(
    hipsparseHandle_t handle, int mb, int nb, int nnzb, const hipDoubleComplex* bsrVal,
    const int* bsrRowPtr, const int* bsrColInd, int rowBlockDim, int colBlockDim,
    hipDoubleComplex* bscVal, int* bscRowInd, int* bscColPtr, hipsparseAction_t copyValues,
    hipsparseIndexBase_t idxBase, void* temp_buffer);

/**
 * The bytes of workspace that hipsparseXgebsr2gebsrNnz() and hipsparseSgebsr2gebsr() share, as an
 * int.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgebsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const float* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, int rowBlockDimC, int colBlockDimC,
    int* pBufferSizeInBytes);
/** As hipsparseSgebsr2gebsr_bufferSize(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgebsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const double* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, int rowBlockDimC, int colBlockDimC,
    int* pBufferSizeInBytes);
/** As hipsparseSgebsr2gebsr_bufferSize(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgebsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const hipComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, int rowBlockDimC, int colBlockDimC,
    int* pBufferSizeInBytes);
/** As hipsparseSgebsr2gebsr_bufferSize(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgebsr2gebsr_bufferSize(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const hipDoubleComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, int rowBlockDimC, int colBlockDimC,
    int* pBufferSizeInBytes);

/**
 * First step of a change of block size: writes the offsets and counts the new blocks. The result
 * is that of going to CSR, stored zeros included, and from there to the new blocks; it is
 * INSUFFICIENT_RESOURCES where that CSR would not fit an int. Block rows must be sorted and free
 * of duplicates, which is checked as in hipsparseXcsr2bsrNnz().
 *
 * @param[out] bsrRowPtrC ceil(mb * rowBlockDimA / rowBlockDimC) + 1 offsets.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseXgebsr2gebsrNnz(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const int* bsrRowPtrA, const int* bsrColIndA,
    int rowBlockDimA, int colBlockDimA, const hipsparseMatDescr_t descrC, int* bsrRowPtrC,
    int rowBlockDimC, int colBlockDimC, int* nnzTotalDevHostPtr, void* buffer);

/**
 * Second step of a change of block size: writes the block columns and the blocks, in the same
 * direction as the input's.
 */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseSgebsr2gebsr(hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
                      const hipsparseMatDescr_t descrA, const float* bsrValA, const int* bsrRowPtrA,
                      const int* bsrColIndA, int rowBlockDimA, int colBlockDimA,
                      const hipsparseMatDescr_t descrC, float* bsrValC, int* bsrRowPtrC,
                      int* bsrColIndC, int rowBlockDimC, int colBlockDimC, void* buffer);
/** As hipsparseSgebsr2gebsr(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgebsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const double* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, const hipsparseMatDescr_t descrC,
    double* bsrValC, int* bsrRowPtrC, int* bsrColIndC, int rowBlockDimC, int colBlockDimC,
    void* buffer);
/** As hipsparseSgebsr2gebsr(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgebsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const hipComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, const hipsparseMatDescr_t descrC,
    hipComplex* bsrValC, int* bsrRowPtrC, int* bsrColIndC, int rowBlockDimC, int colBlockDimC,
    void* buffer);
/** As hipsparseSgebsr2gebsr(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgebsr2gebsr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb, int nnzb,
    const hipsparseMatDescr_t descrA, const hipDoubleComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDimA, int colBlockDimA, const hipsparseMatDescr_t descrC,
    hipDoubleComplex* bsrValC, int* bsrRowPtrC, int* bsrColIndC, int rowBlockDimC, int colBlockDimC,
    void* buffer);

#ifdef __cplusplus
}
#endif

#endif
