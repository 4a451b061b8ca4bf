/**
 * @file
 * BSR and GEBSR to CSR. Every value of every block becomes an entry, zeros too.
 */
#ifndef HIPSPARSE_CONVERSION_FROM_BLOCKS_H
#define HIPSPARSE_CONVERSION_FROM_BLOCKS_H

#include <hipsparse/hipsparse-types.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Converts BSR to CSR.
 *
 * @param dirA The order of the values inside a block.
 * @param mb,nb Block rows and block columns. The result has mb * blockDim rows and nb * blockDim
 *   columns.
 * @param descrA,descrC The index bases of the input and of the result.
 * @param[out] csrValC,csrColIndC blockDim * blockDim elements for each block.
 * @param[out] csrRowPtrC mb * blockDim + 1 offsets.
 * @return INSUFFICIENT_RESOURCES, with nothing written, if the rows, columns or entries of the
 *   result do not fit an int. Where mb * nb blocks would not fit, the call waits for the device to
 *   read how many there are.
 */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseSbsr2csr(hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb,
                  const hipsparseMatDescr_t descrA, const float* bsrValA, const int* bsrRowPtrA,
                  const int* bsrColIndA, int blockDim, const hipsparseMatDescr_t descrC,
                  float* csrValC, int* csrRowPtrC, int* csrColIndC);
/** As hipsparseSbsr2csr(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t
hipsparseDbsr2csr(hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb,
                  const hipsparseMatDescr_t descrA, const double* bsrValA, const int* bsrRowPtrA,
                  const int* bsrColIndA, int blockDim, const hipsparseMatDescr_t descrC,
                  double* csrValC, int* csrRowPtrC, int* csrColIndC);
/** As hipsparseSbsr2csr(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCbsr2csr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb,
    const hipsparseMatDescr_t descrA, const hipComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int blockDim, const hipsparseMatDescr_t descrC, hipComplex* csrValC,
    int* csrRowPtrC, int* csrColIndC);
/** As hipsparseSbsr2csr(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZbsr2csr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb,
    const hipsparseMatDescr_t descrA, const hipDoubleComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int blockDim, const hipsparseMatDescr_t descrC,
    hipDoubleComplex* csrValC, int* csrRowPtrC, int* csrColIndC);

/** Converts GEBSR to CSR: hipsparseSbsr2csr() for blocks of rowBlockDim by colBlockDim. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseSgebsr2csr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb,
    const hipsparseMatDescr_t descrA, const float* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDim, int colBlockDim, const hipsparseMatDescr_t descrC,
    float* csrValC, int* csrRowPtrC, int* csrColIndC);
/** As hipsparseSgebsr2csr(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDgebsr2csr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb,
    const hipsparseMatDescr_t descrA, const double* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDim, int colBlockDim, const hipsparseMatDescr_t descrC,
    double* csrValC, int* csrRowPtrC, int* csrColIndC);
/** As hipsparseSgebsr2csr(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCgebsr2csr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb,
    const hipsparseMatDescr_t descrA, const hipComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDim, int colBlockDim, const hipsparseMatDescr_t descrC,
    hipComplex* csrValC, int* csrRowPtrC, int* csrColIndC);
/** As hipsparseSgebsr2csr(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZgebsr2csr(
    hipsparseHandle_t handle, hipsparseDirection_t dirA, int mb, int nb,
    const hipsparseMatDescr_t descrA, const hipDoubleComplex* bsrValA, const int* bsrRowPtrA,
    const int* bsrColIndA, int rowBlockDim, int colBlockDim, const hipsparseMatDescr_t descrC,
    hipDoubleComplex* csrValC, int* csrRowPtrC, int* csrColIndC);

#ifdef __cplusplus
}
#endif

#endif
