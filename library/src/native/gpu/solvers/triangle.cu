#include "native/gpu/solvers/triangle.cuh"

#include "core/workspace.hpp"
#include "for_each.cuh"
#include "ops/arrays.hpp"
#include "ops/blocks.hpp"
#include "ops/sort.hpp"

namespace sparsebridge::impl {
namespace {

void split_rows(const Device& device, const TriangleView& triangle, Segment* terms,
                int* diagonals) {
  for_each(device, triangle.rows, [=] __device__(Index i) {
    const auto row = static_cast<int>(i);
    const Segment whole = triangle.pattern.has_entries() ? triangle.pattern.row(row) : Segment{};
    const Segment diagonal = triangle.pattern.within(whole, {row, row});
    terms[row] =
        triangle.is_lower ? Segment{whole.first, diagonal.first} : Segment{diagonal.end, whole.end};
    diagonals[row] = diagonal.length() > 0 ? diagonal.first : -1;
  });
}

}  // namespace

template <class T>
T* Triangle::take(const Device& device, Index count) {
  const std::size_t bytes = sizeof(T) * count;
  return static_cast<T*>(
      memory_.emplace_back(life_ == Life::one_call ? device.borrow(bytes) : device.allocate(bytes))
          .get());
}

// With each value's own place as its value, which a conversion then moves with it.
Matrix Triangle::numbered(const Device& device, const Matrix& matrix) {
  if (matrix.values.data != nullptr) return matrix;
  const Indices places{take<int>(device, matrix.value_count())};
  fill_sequence(device, places, matrix.value_count(), 0, 1);
  return matrix.with_values(as_values(places));
}

Matrix Triangle::room_for(const Device& device, const Matrix& matrix) {
  const Index nnz = matrix.value_count();
  return csr_matrix(matrix.rows, matrix.rows, nnz, matrix.base,
                    {take<int>(device, matrix.rows + 1)}, {take<int>(device, nnz)},
                    as_values({take<int>(device, nnz)}));
}

TriangleView Triangle::prepare(const Device& device, const MatrixOp& matrix, bool is_lower) {
  Matrix csr = without_values(matrix.stored);
  if (csr.nnz > 0 && csr.format == Format::coo) {
    const Matrix coo = csr;
    csr = csr_matrix(coo.rows, coo.rows, coo.nnz, coo.base, {take<int>(device, coo.rows + 1)},
                     coo.indices);
    run(device, CooToCsr{coo, csr});
    if (coo.indices.stride > 1) {
      csr.indices = {take<int>(device, coo.nnz)};
      copy_indices(device, coo.indices, csr.indices, coo.nnz, 0);
    }
  }
  if (csr.nnz > 0 && csr.format == Format::bsr) {
    const BsrToCsr expansion{numbered(device, csr), room_for(device, csr)};
    run(device, expansion);
    csr = expansion.output;
  }
  if (csr.nnz > 0 && matrix.is_transposed) {
    const Transpose transpose{numbered(device, csr), room_for(device, csr)};
    run_with_workspace(device, device, transpose);
    csr = transpose.output;
  }
  auto* const terms = take<Segment>(device, csr.rows);
  int* const diagonals = take<int>(device, csr.rows);
  const TriangleView triangle{IntRows(csr),
                              static_cast<int>(csr.rows),
                              is_lower != matrix.is_transposed,
                              terms,
                              diagonals,
                              static_cast<const int*>(csr.values.data)};
  split_rows(device, triangle, terms, diagonals);
  return triangle;
}

Triangle::Triangle(const Device& device, const MatrixOp& matrix, bool is_lower, Life life)
    : life_(life), view_(prepare(device, matrix, is_lower)) {}

}  // namespace sparsebridge::impl
