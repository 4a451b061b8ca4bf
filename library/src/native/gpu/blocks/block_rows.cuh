// A sorted CSR matrix seen through a grid of blocks.
//
// An entry "opens" its block if no earlier entry lies in it. Counting the openers counts the
// blocks, and a block's place in its block row is the number of openers to its left. Each entry can
// find that out for itself, with a search in each row above it, which is how long block rows are
// shared out among thread blocks.
#pragma once

#include "native/primitives/divisor.hpp"
#include "native/primitives/gpu/row_offsets.cuh"

namespace sparsebridge::impl {

template <class I>
struct BlockRows {
  RowOffsets<I> csr;
  const I* indices;
  Divisor height;
  Divisor width;

  BlockRows(const Matrix& input, BlockShape block)
      : csr(row_offsets(CsrView<I>(input))),
        indices(input.indices.as<I>()),
        height(block.rows),
        width(block.columns) {}

  [[nodiscard]] __device__ int column(int position) const {
    return static_cast<int>(indices[position]) - csr.base;
  }

  [[nodiscard]] constexpr int count() const { return height.divide(csr.rows - 1) + 1; }
  // `block_row` may be the count.
  [[nodiscard]] __device__ int top_of(int block_row) const {
    return static_cast<int>(std::min<Index>(Index{block_row} * height.value(), csr.rows));
  }
  [[nodiscard]] __device__ Tile entries_of(int block_row) const {
    const int first = csr.start(top_of(block_row));
    return {first, csr.start(top_of(block_row + 1)) - first};
  }

  // The first entry of `row` in `first_column` or to its right, or the row's end.
  [[nodiscard]] __device__ int seek(int row, int first_column) const {
    return lower_bound(indices, csr.start(row), csr.end(row), first_column + csr.base);
  }

  // For a position that seek() gave, or one after it.
  [[nodiscard]] __device__ bool in_block(int row, int position, int first_column) const {
    return position < csr.end(row) && column(position) - first_column < width.value();
  }

  [[nodiscard]] __device__ bool is_out_of_order(int row, int position) const {
    return position > csr.start(row) && column(position - 1) >= column(position);
  }

  [[nodiscard]] __device__ bool opens_block(int row, int position) const {
    const int first_column = width.round_down(column(position));
    if (position > csr.start(row) && column(position - 1) >= first_column) return false;
    for (int above = row - 1; above >= height.round_down(row); --above) {
      if (in_block(above, seek(above, first_column), first_column)) return false;
    }
    return true;
  }

  __device__ void locate(Tile tile, int* row_of) const {
    prefetch(indices + tile.first, tile.count);
    csr.locate(tile, row_of);
  }
};

}  // namespace sparsebridge::impl
