// rocSPARSE, called directly.
#pragma once

#include <rocsparse/rocsparse.h>

#include "routines.hpp"

#define ROCSPARSE_REAL(name) \
  std::get<scalar_index<Real<T>>>(std::make_tuple(rocsparse_s##name, rocsparse_d##name))
#define ROCSPARSE_SCALAR(name) \
  std::get<scalar_index<T>>(   \
      std::make_tuple(rocsparse_s##name, rocsparse_d##name, rocsparse_c##name, rocsparse_z##name))

namespace clients {

inline constexpr const char* baseline_name = "rocSPARSE";

inline void check(rocsparse_status status) {
  if (status != rocsparse_status_success) throw VendorRefusal("status " + std::to_string(status));
}

template <class T>
struct Baseline {
  static constexpr auto base = rocsparse_index_base_zero;
  static constexpr auto by_row = rocsparse_direction_row;
  static constexpr auto identity = rocsparse_create_identity_permutation;
  static constexpr auto gthr = ROCSPARSE_SCALAR(gthr);
  static constexpr auto coo2csr = rocsparse_coo2csr;
  static constexpr auto csr2coo = rocsparse_csr2coo;
  static constexpr auto coosort_size = rocsparse_coosort_buffer_size;
  static constexpr auto coosort = rocsparse_coosort_by_row;
  static constexpr auto csr2bsr_count = rocsparse_csr2bsr_nnz;
  static constexpr auto csr2bsr = ROCSPARSE_SCALAR(csr2bsr);
  static constexpr auto bsr2csr = ROCSPARSE_SCALAR(bsr2csr);
  static constexpr auto csr2gebsr_size = ROCSPARSE_SCALAR(csr2gebsr_buffer_size);
  static constexpr auto csr2gebsr_count = rocsparse_csr2gebsr_nnz;
  static constexpr auto csr2gebsr = ROCSPARSE_SCALAR(csr2gebsr);
  static constexpr auto gebsr2csr = ROCSPARSE_SCALAR(gebsr2csr);
  static constexpr auto prune_size = ROCSPARSE_REAL(prune_csr2csr_buffer_size);
  static constexpr auto prune_count = ROCSPARSE_REAL(prune_csr2csr_nnz);
  static constexpr auto prune = ROCSPARSE_REAL(prune_csr2csr);
  static constexpr auto percentage_size = ROCSPARSE_REAL(prune_csr2csr_by_percentage_buffer_size);
  static constexpr auto percentage_count = ROCSPARSE_REAL(prune_csr2csr_nnz_by_percentage);
  static constexpr auto percentage = ROCSPARSE_REAL(prune_csr2csr_by_percentage);

  rocsparse_status csr2csc(const DeviceCsr<T>& in, const DeviceCsr<T>& out, void* buffer,
                           std::size_t* size) const {
    if (size != nullptr) {
      return rocsparse_csr2csc_buffer_size(handle, in.rows, in.columns, in.entries, in.offsets,
                                           in.indices, rocsparse_action_numeric, size);
    }
    return ROCSPARSE_SCALAR(csr2csc)(handle, in.rows, in.columns, in.entries, in.values, in.offsets,
                                     in.indices, out.values, out.indices, out.offsets,
                                     rocsparse_action_numeric, base, buffer);
  }

  Owned<rocsparse_handle, rocsparse_destroy_handle> handle{rocsparse_create_handle};
  Owned<rocsparse_mat_descr, rocsparse_destroy_mat_descr> descriptor{rocsparse_create_mat_descr};
  Owned<rocsparse_mat_info, rocsparse_destroy_mat_info> info{rocsparse_create_mat_info};
};

}  // namespace clients
