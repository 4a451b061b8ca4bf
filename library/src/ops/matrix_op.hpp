// op(A) of the products and solves.
#pragma once

#include "core/matrix.hpp"

namespace sparsebridge::impl {

// A matrix, and whether it is to be read transposed or conjugated. A real one is never conjugated.
struct MatrixOp {
  Matrix stored;
  bool is_transposed = false;
  bool is_conjugated = false;

  [[nodiscard]] Index rows() const { return is_transposed ? stored.columns : stored.rows; }
  [[nodiscard]] Index columns() const { return is_transposed ? stored.rows : stored.columns; }
  // For a dense matrix or COO, whose transpose is the same arrays in the same format.
  [[nodiscard]] Matrix view() const { return is_transposed ? stored.transposed() : stored; }

  [[nodiscard]] bool is_like(const MatrixOp& other) const {
    return differ_only_in_values(stored, other.stored) && is_transposed == other.is_transposed &&
           is_conjugated == other.is_conjugated;
  }
};

// Neighbouring long rows tend to share most of their columns, which changes how a product is best
// done.
inline bool has_long_rows(const Matrix& sparse) {
  constexpr Index long_row = 32;
  return sparse.value_count() / long_row >= sparse.rows;
}

// For a size query or an analysis, which may be given no dense values and reads none. The vendors
// refuse null, so the sparse matrix's values stand in.
inline void substitute_null_values(Matrix& dense, const Matrix& sparse) {
  if (dense.values.data == nullptr) dense.values.data = sparse.values.data;
}

}  // namespace sparsebridge::impl
