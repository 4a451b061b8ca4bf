// rocSPARSE, and the translation of our terms into its own.
#pragma once

#include <rocsparse/rocsparse.h>

#include <array>
#include <optional>

#include "vendor.hpp"
#include "vendor_common/calls.hpp"

#define ROCSPARSE_REAL(type, name) by_scalar(type, rocsparse_s##name, rocsparse_d##name)
#define ROCSPARSE_ANY(type, name) \
  by_scalar(type, rocsparse_s##name, rocsparse_d##name, rocsparse_c##name, rocsparse_z##name)

namespace sparsebridge::impl {

class Vendor {
 public:
  explicit Vendor(const Device& device);

  [[nodiscard]] const Device& device() const { return device_; }
  // Of the library that is loaded, as 100000 major + 100 minor + patch.
  [[nodiscard]] int version() const { return version_; }
  // On the device's current stream. Size queries need host mode: 5.3 writes some sizes by the mode.
  [[nodiscard]] rocsparse_handle handle(bool scalars_on_device = false) const;
  [[nodiscard]] rocsparse_mat_descr descriptor(int base) const { return descriptors_[base].get(); }
  [[nodiscard]] Coefficient one(ValueType type, bool on_device) const;
  // Whether this stream may use the one scratch buffer of rocSPARSE's handle in a call that does
  // not wait. It belongs to the first stream that asks.
  [[nodiscard]] bool claim_scratch();

 private:
  static void release(void* memory);

  const Device& device_;
  int version_ = 0;
  Owned<rocsparse_handle, rocsparse_destroy_handle> handle_;
  std::array<Owned<rocsparse_mat_descr, rocsparse_destroy_mat_descr>, 2> descriptors_;
  Owned<void*, release> ones_;
  std::optional<hipStream_t> scratch_owner_;
};

// For a call that launches nothing.
void check_status(rocsparse_status status);
// Throws unless a call on Vendor::handle(), and its launches, succeeded.
Outcome check(rocsparse_status status);

// HIP refuses a grid of 2^32 threads, and rocSPARSE's kernels do not loop over a smaller one.
inline bool fits_grid(Index lines, int threads_per_line = 64) {
  constexpr Index largest_thread_block = 1024;
  return lines <= ((Index{1} << 32) - largest_thread_block) / threads_per_line;
}

// Some launches multiply the lines by the size of a wavefront in an int.
inline bool fits_int_grid(Index lines) { return lines <= int_max / 64; }

// Its kernels step past a count, or double it, in an int.
inline bool is_indexable(Index count) { return count <= int_max / 2; }

// rocSPARSE may loop for ever when it counts the blocks of an unsorted row. Our check of the order
// keeps such a row from it only in host pointer mode, where the call can wait for the answer.
inline bool may_count_unsorted_rows(Total total) { return total.on_device; }

inline rocsparse_operation operation_of(const MatrixOp& matrix) {
  if (matrix.is_conjugated) return rocsparse_operation_conjugate_transpose;
  return matrix.is_transposed ? rocsparse_operation_transpose : rocsparse_operation_none;
}

inline rocsparse_index_base vendor_base(int base) {
  return base == 0 ? rocsparse_index_base_zero : rocsparse_index_base_one;
}

inline rocsparse_action action(ValueType type) {
  return type == no_values ? rocsparse_action_symbolic : rocsparse_action_numeric;
}

inline rocsparse_direction direction(BlockShape block) {
  return block.row_major ? rocsparse_direction_row : rocsparse_direction_column;
}

}  // namespace sparsebridge::impl
