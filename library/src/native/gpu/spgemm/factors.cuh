// The operands of a sparse product, as its tuned kernels read them.
#pragma once

#include "native/primitives/gpu/int_rows.cuh"
#include "ops/spgemm.hpp"

namespace sparsebridge::impl {

// The rows of B and of the addend are sorted, and have no duplicates. Those of A may be anything.
struct FactorPatterns {
  IntRows a;
  IntRows b;
  IntRows addend;

  explicit FactorPatterns(const SpGemmOperands& operands)
      : a(operands.a), b(operands.b), addend(operands.addend) {}

  // The row of B that an entry of A meets.
  [[nodiscard]] __device__ Segment met_by(int entry) const { return b.row(a.column(entry)); }
  [[nodiscard]] __device__ Segment addend_row(int row) const {
    return addend.has_entries() ? addend.row(row) : Segment{0, 0};
  }
};

// The result may have more entries than an int counts.
struct ResultRows {
  Indices offsets;
  Indices indices;
  int base;

  explicit ResultRows(const Matrix& csr)
      : offsets(csr.offsets), indices(csr.indices), base(csr.base) {}

  [[nodiscard]] __device__ Index start(int row) const { return offsets[row] - base; }
  [[nodiscard]] __device__ int length(int row) const {
    return static_cast<int>(offsets[row + 1] - offsets[row]);
  }
  [[nodiscard]] __device__ int column(Index entry) const {
    return static_cast<int>(indices[entry] - base);
  }
  __device__ void set_column(Index entry, int column) const { indices.set(entry, column + base); }
};

}  // namespace sparsebridge::impl
