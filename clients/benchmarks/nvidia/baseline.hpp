// cuSPARSE, called directly.
#pragma once

#define DISABLE_CUSPARSE_DEPRECATED
#include <cusparse.h>

#include "routines.hpp"

namespace clients {

inline constexpr const char* baseline_name = "cuSPARSE";

inline void check(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS) throw VendorRefusal(cusparseGetErrorName(status));
}

template <class T>
struct Baseline {
  static constexpr auto base = CUSPARSE_INDEX_BASE_ZERO;
  static constexpr auto by_row = CUSPARSE_DIRECTION_ROW;
  static constexpr auto type =
      std::array{CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F}[scalar_index<T>];
  static constexpr auto identity = cusparseCreateIdentityPermutation;
  static constexpr auto coo2csr = cusparseXcoo2csr;
  static constexpr auto csr2coo = cusparseXcsr2coo;
  static constexpr auto coosort_size = cusparseXcoosort_bufferSizeExt;
  static constexpr auto coosort = cusparseXcoosortByRow;
  static constexpr auto csr2bsr_count = cusparseXcsr2bsrNnz;
  static constexpr auto csr2bsr = FOR_SCALAR(T, cusparse, csr2bsr);
  static constexpr auto bsr2csr = FOR_SCALAR(T, cusparse, bsr2csr);
  static constexpr auto csr2gebsr_count = cusparseXcsr2gebsrNnz;
  static constexpr auto csr2gebsr = FOR_SCALAR(T, cusparse, csr2gebsr);
  static constexpr auto gebsr2csr = FOR_SCALAR(T, cusparse, gebsr2csr);
  static constexpr auto prune_size = FOR_REAL(Real<T>, cusparse, pruneCsr2csr_bufferSizeExt);
  static constexpr auto prune_count = FOR_REAL(Real<T>, cusparse, pruneCsr2csrNnz);
  static constexpr auto prune = FOR_REAL(Real<T>, cusparse, pruneCsr2csr);
  static constexpr auto percentage_size =
      FOR_REAL(Real<T>, cusparse, pruneCsr2csrByPercentage_bufferSizeExt);
  static constexpr auto percentage_count = FOR_REAL(Real<T>, cusparse, pruneCsr2csrNnzByPercentage);
  static constexpr auto percentage = FOR_REAL(Real<T>, cusparse, pruneCsr2csrByPercentage);

  cusparseStatus_t csr2csc(const DeviceCsr<T>& in, const DeviceCsr<T>& out, void* buffer,
                           std::size_t* size) const {
    const auto call = [&](auto routine, auto last) {
      return routine(handle, in.rows, in.columns, in.entries, in.values, in.offsets, in.indices,
                     out.values, out.offsets, out.indices, type, CUSPARSE_ACTION_NUMERIC, base,
                     CUSPARSE_CSR2CSC_ALG1, last);
    };
    return size == nullptr ? call(cusparseCsr2cscEx2, buffer)
                           : call(cusparseCsr2cscEx2_bufferSize, size);
  }

  static cusparseStatus_t csr2gebsr_size(cusparseHandle_t library, cusparseDirection_t order, int m,
                                         int n, cusparseMatDescr_t matrix, Address values,
                                         Address offsets, Address indices, int block_rows,
                                         int block_columns, std::size_t* size) {
    int bytes = 0;
    const auto status = FOR_SCALAR(T, cusparse, csr2gebsr_bufferSize)(
        library, order, m, n, matrix, values, offsets, indices, block_rows, block_columns, &bytes);
    *size = bytes;
    return status;
  }

  // The source is as long as the result in this benchmark.
  static cusparseStatus_t gthr(cusparseHandle_t library, int count, void* source, void* gathered,
                               int* indices, cusparseIndexBase_t first) {
    const Owned<cusparseDnVecDescr_t, cusparseDestroyDnVec> dense(cusparseCreateDnVec, count,
                                                                  source, type);
    const Owned<cusparseSpVecDescr_t, cusparseDestroySpVec> sparse(
        cusparseCreateSpVec, count, count, indices, gathered, CUSPARSE_INDEX_32I, first, type);
    return cusparseGather(library, dense, sparse);
  }

  Owned<cusparseHandle_t, cusparseDestroy> handle{cusparseCreate};
  Owned<cusparseMatDescr_t, cusparseDestroyMatDescr> descriptor{cusparseCreateMatDescr};
  Owned<pruneInfo_t, cusparseDestroyPruneInfo> info{cusparseCreatePruneInfo};
};

}  // namespace clients
