/**
 * @file
 * HYB holds the first entries of each row in ELL format, and the rest as COO sorted by row, both
 * in the base that it was made from.
 *
 * For programs that cast the handle, the object begins with: int m, n; hipsparseHybPartition_t
 * partition; int ell_nnz (m times the width), ell_width; int* ell_col_ind; void* ell_val; int
 * coo_nnz; int* coo_row_ind; int* coo_col_ind; void* coo_val.
 */
#ifndef HIPSPARSE_CONVERSION_HYB_H
#define HIPSPARSE_CONVERSION_HYB_H

#include <hipsparse/hipsparse-types.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Converts CSR to HYB, replacing what `hybA` held. It waits for the device.
 *
 * @param partitionType The ELL width is (nnz - 1) / m + 1 for AUTO, userEllWidth for USER, and the
 *   longest row for MAX. A width that is negative or above (2 * nnz - 1) / m + 1 is INVALID_VALUE.
 *   With no rows or no columns it is 0.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseScsr2hyb(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA,
    const float* csrSortedValA, const int* csrSortedRowPtrA, const int* csrSortedColIndA,
    hipsparseHybMat_t hybA, int userEllWidth, hipsparseHybPartition_t partitionType);
/** As hipsparseScsr2hyb(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDcsr2hyb(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA,
    const double* csrSortedValA, const int* csrSortedRowPtrA, const int* csrSortedColIndA,
    hipsparseHybMat_t hybA, int userEllWidth, hipsparseHybPartition_t partitionType);
/** As hipsparseScsr2hyb(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseCcsr2hyb(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA,
    const hipComplex* csrSortedValA, const int* csrSortedRowPtrA, const int* csrSortedColIndA,
    hipsparseHybMat_t hybA, int userEllWidth, hipsparseHybPartition_t partitionType);
/** As hipsparseScsr2hyb(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZcsr2hyb(
    hipsparseHandle_t handle, int m, int n, const hipsparseMatDescr_t descrA,
    const hipDoubleComplex* csrSortedValA, const int* csrSortedRowPtrA, const int* csrSortedColIndA,
    hipsparseHybMat_t hybA, int userEllWidth, hipsparseHybPartition_t partitionType);

/**
 * Converts HYB back to CSR, in the base of `descrA`, with each row in its original order. A matrix
 * that was made in another precision is INVALID_VALUE.
 *
 * @param[out] csrSortedRowPtrA m + 1 offsets.
 */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseShyb2csr(hipsparseHandle_t handle,
                                                     const hipsparseMatDescr_t descrA,
                                                     const hipsparseHybMat_t hybA,
                                                     float* csrSortedValA, int* csrSortedRowPtrA,
                                                     int* csrSortedColIndA);
/** As hipsparseShyb2csr(), for double values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseDhyb2csr(hipsparseHandle_t handle,
                                                     const hipsparseMatDescr_t descrA,
                                                     const hipsparseHybMat_t hybA,
                                                     double* csrSortedValA, int* csrSortedRowPtrA,
                                                     int* csrSortedColIndA);
/** As hipsparseShyb2csr(), for float complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseChyb2csr(hipsparseHandle_t handle,
                                                     const hipsparseMatDescr_t descrA,
                                                     const hipsparseHybMat_t hybA,
                                                     hipComplex* csrSortedValA,
                                                     int* csrSortedRowPtrA, int* csrSortedColIndA);
/** As hipsparseShyb2csr(), for double complex values. */
HIPSPARSE_EXPORT hipsparseStatus_t hipsparseZhyb2csr(hipsparseHandle_t handle,
                                                     const hipsparseMatDescr_t descrA,
                                                     const hipsparseHybMat_t hybA,
                                                     hipDoubleComplex* csrSortedValA,
                                                     int* csrSortedRowPtrA, int* csrSortedColIndA);

#ifdef __cplusplus
}
#endif

#endif
