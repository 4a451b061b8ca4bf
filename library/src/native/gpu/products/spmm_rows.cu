// SpMV and SpMM with BSR and every kind of ELL, and with CSR that is too large for its own kernels.
// A few lanes of a warp share each element of the result, and add up in a fixed order.
#include <bit>

#include "native/gpu/products/spmm.hpp"
#include "native/primitives/lines.hpp"
#include "native/primitives/spmm_operands.cuh"

namespace sparsebridge::impl {
namespace {

// The sum of every `step`-th term of a row, from the `first` on.
template <class P>
__device__ auto part_of_row(const SpmmOperands<P>& op, Index row, Index column, int first,
                            int step) {
  const Matrix& sparse = op.sparse;
  typename P::Sum sum{};
  if (sparse.format == Format::blocked_ell) {
    const Index size = sparse.block.columns;
    const Slots slots = sparse.slots_of(row / size);
    for (Index slot = 0; slot < slots.count; ++slot) {
      const Index left = (sparse.indices[slots[slot]] - sparse.base) * size;
      for (Index k = first; left >= 0 && k < size && left + k < sparse.columns; k += step)
        sum += op.term(sparse.place_in_block(row, slot) + k, left + k, column);
    }
  } else if (sparse.has_slots()) {
    const Slots slots = sparse.slots_of(row);
    for (Index k = first; k < slots.count; k += step) {
      const Index index = sparse.indices[slots[k]] - sparse.base;
      if (index >= 0) sum += op.term(slots[k], index, column);
    }
  } else if (sparse.format == Format::bsr) {
    const BlockShape block = sparse.block;
    const Span span = span_of(sparse, row / block.rows);
    const Index row_place = row % block.rows * block.row_stride();
    for (Index entry = span.first + first; entry < span.last; entry += step) {
      const Index left = (sparse.indices[entry] - sparse.base) * block.columns;
      for (Index k = 0; k < block.columns && left + k < sparse.columns; ++k) {
        sum +=
            op.term(entry * block.size() + row_place + k * block.column_stride(), left + k, column);
      }
    }
  } else {
    const Span span = span_of(sparse, row);
    for (Index entry = span.first + first; entry < span.last; entry += step)
      sum += op.term(entry, sparse.indices[entry] - sparse.base, column);
  }
  return sum;
}

template <class P>
__global__ void __launch_bounds__(tile_threads)
    multiply_rows(SpmmOperands<P> op, int lanes, Condition condition) {
  if (!condition.holds()) return;
  const Index elements = op.sparse.rows * op.columns;
  const int tile_elements = tile_threads / lanes;
  const int lane = thread_index() % lanes;
  for (Index first = block_index() * tile_elements; first < elements;
       first += grid_blocks() * tile_elements) {
    const Index element = first + thread_index() / lanes;
    const Index row = op.columns == 1 ? element : element / op.columns;
    const Index column = element - row * op.columns;
    auto sum = element < elements ? part_of_row(op, row, column, lane, lanes) : typename P::Sum{};
    for (int distance = lanes / 2; distance > 0; distance /= 2)
      sum += value_of_lane(sum, lane_index() ^ distance);
    if (element < elements && lane == 0) op.finish(row, column, sum);
  }
}

// About four terms for each lane. Neighbours in ELL and sliced ELL are rows, and with many columns,
// columns. In Blocked-ELL, the lanes share the row of each block.
int lanes_for(const SpMM& op) {
  constexpr Index most_lanes = 32;
  const Matrix& sparse = op.sparse.stored;
  if (sparse.has_slots() && !sparse.has_blocks()) return 1;
  const Index by_terms =
      sparse.has_slots() ? sparse.block.columns : sparse.nnz / sparse.lines() / 2;
  const Index wanted = std::min(by_terms, most_lanes / op.output.columns);
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max<Index>(wanted, 1))));
}

}  // namespace

void multiply_by_rows(const Device& device, const SpMM& op, Condition condition) {
  const int lanes = lanes_for(op);
  const Index blocks = grid_for_each(op.output.rows * op.output.columns * lanes);
  // A small grid ends quickly if the work is not wanted.
  const Index grid = condition.flag == nullptr ? blocks : looping_grid(device, blocks, 8);
  with_precision(op, [&]<class P>(P) {
    launch(device, multiply_rows<P>, grid, SpmmOperands<P>(op), lanes, condition);
  });
}

}  // namespace sparsebridge::impl
