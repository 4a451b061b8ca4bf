// rocSPARSE, and the translation of our terms into its own.
#pragma once

#include <rocsparse/rocsparse.h>

#include <array>

#include "core/owned.hpp"
#include "core/workspace.hpp"
#include "vendor.hpp"

#define ROCSPARSE_REAL(type, name) by_scalar(type, rocsparse_s##name, rocsparse_d##name)
#define ROCSPARSE_ANY(type, name) \
  by_scalar(type, rocsparse_s##name, rocsparse_d##name, rocsparse_c##name, rocsparse_z##name)

namespace sparsebridge::impl {

class Vendor {
 public:
  explicit Vendor(const Device& device);

  [[nodiscard]] const Device& device() const { return device_; }
  // On the device's current stream. Size queries need host mode: 5.3 writes some sizes by the mode.
  [[nodiscard]] rocsparse_handle handle(bool scalars_on_device = false) const;
  [[nodiscard]] rocsparse_mat_descr descriptor(int base) const { return descriptors_[base].get(); }

 private:
  const Device& device_;
  Owned<rocsparse_handle, rocsparse_destroy_handle> handle_;
  std::array<Owned<rocsparse_mat_descr, rocsparse_destroy_mat_descr>, 2> descriptors_;
};

// Throws unless rocSPARSE and its launches succeeded.
Outcome check(rocsparse_status status);

// HIP refuses a grid of 2^32 threads, and rocSPARSE's kernels do not loop over a smaller one.
inline bool fits_grid(Index lines, int threads_per_line = 64) {
  constexpr Index largest_thread_block = 1024;
  return lines <= ((Index{1} << 32) - largest_thread_block) / threads_per_line;
}

inline rocsparse_index_base vendor_base(int base) {
  return base == 0 ? rocsparse_index_base_zero : rocsparse_index_base_one;
}

inline rocsparse_action action(ValueType type) {
  return type.scalar == Scalar::none ? rocsparse_action_symbolic : rocsparse_action_numeric;
}

inline rocsparse_direction direction(BlockShape block) {
  return block.row_major ? rocsparse_direction_row : rocsparse_direction_column;
}

}  // namespace sparsebridge::impl
