// The triangle that a solve or a factorisation works on, as rows of single values. COO, BSR and a
// transpose are turned into that once, so that one set of kernels serves them all.
#pragma once

#include <vector>

#include "native/primitives/gpu/int_rows.cuh"
#include "ops/matrix_op.hpp"

namespace sparsebridge::impl {

// On the device. A term is an entry of the triangle that is not on the diagonal.
struct TriangleView {
  IntRows pattern;  // With the other triangle too.
  int rows;
  bool is_lower;
  const Segment* terms;  // Of each row.
  const int* diagonals;  // Each row's entry on the diagonal, or -1.
  const int* places;     // Of each entry among the stored values. Null if that is its own number.

  [[nodiscard]] __device__ int place_of(int entry) const {
    return places == nullptr ? entry : places[entry];
  }
};

class Triangle {
 public:
  enum class Life { one_call, with_the_plan };

  // A row's level and the size of its team must fit an int together.
  static bool takes(const Matrix& matrix) {
    return matrix.rows < 1 << 28 && matrix.value_count() < int_max;
  }

  // `is_lower` is about the matrix as it is stored.
  Triangle(const Device& device, const MatrixOp& matrix, bool is_lower, Life life);

  [[nodiscard]] const TriangleView& view() const { return view_; }

 private:
  TriangleView prepare(const Device& device, const MatrixOp& matrix, bool is_lower);
  template <class T>
  T* take(const Device& device, Index count);
  Matrix numbered(const Device& device, const Matrix& matrix);
  Matrix room_for(const Device& device, const Matrix& matrix);

  Life life_;
  std::vector<Device::Memory> memory_;
  TriangleView view_;
};

}  // namespace sparsebridge::impl
