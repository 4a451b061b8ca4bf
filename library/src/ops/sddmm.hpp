// SDDMM: the product of two dense matrices, sampled at the entries of a sparse one.
#pragma once

#include <algorithm>

#include "core/coefficient.hpp"
#include "core/device.hpp"
#include "core/matrix.hpp"

namespace sparsebridge::impl {

// One side of a sampled product. Both sides have the same number of columns, which is the depth.
struct SampledFactor {
  Matrix dense;
  bool is_conjugated = false;
  Index stride = 0;  // The elements from one member of a batch to the next. 0 shares the matrix.
};

// sparse(i, j) = alpha * (row i of left) . (row j of right) + beta * sparse(i, j). So `right` is
// the transpose of op(B). The sparse matrix has entries, and is CSR, COO, BSR or ELL. CSC comes as
// the CSR of its transpose, with the sides exchanged.
struct SDDMM {
  static constexpr bool runs_in_loops = true;

  ValueType compute_type;
  Coefficient alpha;
  SampledFactor left;
  SampledFactor right;
  Coefficient beta;
  Matrix sparse;
  int members = 1;
  Index offsets_stride = 0;
  Index entries_stride = 0;
  void* workspace = nullptr;

  [[nodiscard]] Index depth() const { return left.dense.columns; }
  [[nodiscard]] bool conjugates() const { return left.is_conjugated || right.is_conjugated; }
  // Whether every index, and the bytes from one dense row to the next, are numbers that an int
  // holds.
  [[nodiscard]] bool fits_int() const {
    const auto row_bytes = [](const Matrix& dense) {
      return dense.place_of(1, 0) * dense.values.type.width;
    };
    return std::max({sparse.rows, sparse.columns, sparse.value_count(), 2 * depth(),
                     row_bytes(left.dense), row_bytes(right.dense)}) < int_max;
  }

  [[nodiscard]] SDDMM member(int number) const {
    SDDMM one = *this;
    one.members = 1;
    for (SampledFactor* side : {&one.left, &one.right})
      side->dense.values = side->dense.values.from(number * side->stride);
    one.sparse.offsets = sparse.offsets.from(number * offsets_stride);
    one.sparse.row_indices = sparse.row_indices.from(number * entries_stride);
    one.sparse.indices = sparse.indices.from(number * entries_stride);
    one.sparse.values = sparse.values.from(number * entries_stride);
    return one;
  }
};

std::size_t workspace_size(const Device& device, const SDDMM& op);
void run(const Device& device, const SDDMM& op);

// Zeroes the values of CSR, COO or whole blocks if beta is 0, for a vendor that would keep NaN.
void clear_if_beta_is_zero(const Device& device, const SDDMM& op);

}  // namespace sparsebridge::impl
