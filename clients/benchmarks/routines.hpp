// hipSPARSE, cuSPARSE and rocSPARSE agree on the order of nearly every argument, so one benchmark
// drives all three through a struct of routines. This is ours; <backend>/baseline.hpp has the
// vendor's.
#pragma once

#include "api.hpp"

namespace clients {

struct VendorRefusal : std::runtime_error {
  using runtime_error::runtime_error;
};

template <class T>
struct DeviceCsr {
  explicit DeviceCsr(const Csr<T>& csr, bool upload = true)
      : rows(csr.rows),
        columns(csr.columns),
        entries(csr.entries()),
        offset_array(array_for(csr.offsets, upload)),
        index_array(array_for(csr.indices, upload)),
        value_array(array_for(csr.values, upload)) {}

  template <class U>
  static DeviceArray<U> array_for(const std::vector<U>& host, bool upload) {
    return upload ? DeviceArray<U>(host) : DeviceArray<U>(host.size());
  }

  int rows;
  int columns;
  int entries;
  DeviceArray<int> offset_array;
  DeviceArray<int> index_array;
  DeviceArray<T> value_array;
  Address offsets = offset_array.address();
  Address indices = index_array.address();
  Address values = value_array.address();
};

template <class T>
struct Routines {
  static constexpr auto base = HIPSPARSE_INDEX_BASE_ZERO;
  static constexpr auto by_row = HIPSPARSE_DIRECTION_ROW;
  static constexpr auto identity = hipsparseCreateIdentityPermutation;
  static constexpr auto gthr = FOR_SCALAR(T, hipsparse, gthr);
  static constexpr auto coo2csr = hipsparseXcoo2csr;
  static constexpr auto csr2coo = hipsparseXcsr2coo;
  static constexpr auto coosort_size = hipsparseXcoosort_bufferSizeExt;
  static constexpr auto coosort = hipsparseXcoosortByRow;
  static constexpr auto csr2bsr_count = hipsparseXcsr2bsrNnz;
  static constexpr auto csr2bsr = FOR_SCALAR(T, hipsparse, csr2bsr);
  static constexpr auto bsr2csr = FOR_SCALAR(T, hipsparse, bsr2csr);
  static constexpr auto csr2gebsr_size = FOR_SCALAR(T, hipsparse, csr2gebsr_bufferSize);
  static constexpr auto csr2gebsr_count = hipsparseXcsr2gebsrNnz;
  static constexpr auto csr2gebsr = FOR_SCALAR(T, hipsparse, csr2gebsr);
  static constexpr auto gebsr2csr = FOR_SCALAR(T, hipsparse, gebsr2csr);
  static constexpr auto prune_size = FOR_REAL(Real<T>, hipsparse, pruneCsr2csr_bufferSizeExt);
  static constexpr auto prune_count = FOR_REAL(Real<T>, hipsparse, pruneCsr2csrNnz);
  static constexpr auto prune = FOR_REAL(Real<T>, hipsparse, pruneCsr2csr);
  static constexpr auto percentage_size =
      FOR_REAL(Real<T>, hipsparse, pruneCsr2csrByPercentage_bufferSizeExt);
  static constexpr auto percentage_count =
      FOR_REAL(Real<T>, hipsparse, pruneCsr2csrNnzByPercentage);
  static constexpr auto percentage = FOR_REAL(Real<T>, hipsparse, pruneCsr2csrByPercentage);

  // With a size to write, it is the size query.
  hipsparseStatus_t csr2csc(const DeviceCsr<T>& in, const DeviceCsr<T>& out, void* buffer,
                            std::size_t* size) const {
    const auto call = [&](auto routine, auto last) {
      return routine(handle, in.rows, in.columns, in.entries, in.values, in.offsets, in.indices,
                     out.values, out.offsets, out.indices, data_type<T>, HIPSPARSE_ACTION_NUMERIC,
                     base, HIPSPARSE_CSR2CSC_ALG_DEFAULT, last);
    };
    return size == nullptr ? call(hipsparseCsr2cscEx2, buffer)
                           : call(hipsparseCsr2cscEx2_bufferSize, size);
  }

  Handle handle;
  Descriptor descriptor;
  PruneInfo info;
};

}  // namespace clients
