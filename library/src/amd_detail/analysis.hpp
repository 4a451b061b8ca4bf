// What rocSPARSE keeps between the analysis of a triangle and the calls that use it.
#pragma once

#include "versions.hpp"

namespace sparsebridge::impl {

class Analysis {
 public:
  Analysis(int base, bool is_lower, bool has_unit_diagonal)
      : descriptor_(describe<decltype(descriptor_)>(rocsparse_create_mat_descr)),
        info_(describe<decltype(info_)>(rocsparse_create_mat_info)) {
    check_status(rocsparse_set_mat_index_base(descriptor(), vendor_base(base)));
    check_status(rocsparse_set_mat_fill_mode(
        descriptor(), is_lower ? rocsparse_fill_mode_lower : rocsparse_fill_mode_upper));
    check_status(rocsparse_set_mat_diag_type(
        descriptor(), has_unit_diagonal ? rocsparse_diag_type_unit : rocsparse_diag_type_non_unit));
  }

  // call(routine, last...) passes the arguments that the two routines share, and then the others.
  template <class Call, class SizeQuery, class Analyse>
  void make(const Device& device, Index lines, const Call& call, SizeQuery query, Analyse analyse) {
    std::size_t bytes = 0;
    call(query, &bytes);
    // A transposed solve's size leaves out the flag that it keeps for each line.
    buffer_ = device.allocate(aligned_size(bytes + sizeof(int) * (lines + 512)));
    call(analyse, rocsparse_analysis_policy_force, rocsparse_solve_policy_auto, buffer());
    // It leaves a sort running, and the next call may be on another stream.
    device.wait();
  }

  [[nodiscard]] rocsparse_mat_descr descriptor() const { return descriptor_.get(); }
  [[nodiscard]] rocsparse_mat_info info() const { return info_.get(); }
  [[nodiscard]] void* buffer() const { return aligned(buffer_.get()); }

 private:
  Owned<rocsparse_mat_descr, rocsparse_destroy_mat_descr> descriptor_;
  Owned<rocsparse_mat_info, rocsparse_destroy_mat_info> info_;
  Device::Memory buffer_;
};

inline bool can_analyse(const Matrix& matrix) {
  return fits_int_grid(matrix.rows) && is_indexable(matrix.nnz * matrix.block.size());
}

// For unconjugated 32-bit BSR. A dense solution is packed row-major, and is solved in place.
bool suits_blocks(const SpSM& op);
void analyse_blocks(const Vendor& vendor, const SpSM& op, Analysis& analysis);
void solve_blocks(const Vendor& vendor, const SpSM& op, const Analysis& analysis);

}  // namespace sparsebridge::impl
