#include "conversion/coordinates.hpp"
#include "kernels/search.cuh"

namespace sparsebridge::impl {
namespace {

constexpr int compress_tile_size = 4 * tile_threads;

// An offset is a lower bound among the row indices. The block first narrows the range for its rows.
__global__ void compress_rows(CompressRows op) {
  const Tile tile = Tile::at(block_index() * compress_tile_size, compress_tile_size, op.rows);
  const int first_key = tile.first + op.base;
  const Bounds bounds =
      block_bounds(op.row_indices, op.entries, first_key, first_key + (tile.count - 1));
  for (int slot = thread_index(); slot < tile.count; slot += tile_threads) {
    op.offsets[tile.first + slot] =
        lower_bound(op.row_indices, bounds.low, bounds.high, first_key + slot) + op.base;
  }
  if (tile.first == 0 && thread_index() == 0) op.offsets[op.rows] = op.entries + op.base;
}

constexpr int expand_tile_size = 2 * tile_size;

__global__ void expand_rows(ExpandRows op) {
  __shared__ std::array<int, expand_tile_size> row_of;
  const Tile tile = Tile::at(block_index() * expand_tile_size, expand_tile_size, op.entries);
  RowOffsets{op.offsets, op.rows, op.base}.locate(tile, row_of.data());
  for (int slot = thread_index(); slot < tile.count; slot += tile_threads) {
    op.row_indices[tile.first + slot] = row_of[slot] + op.base;
  }
}

}  // namespace

void run(const Device& device, const CompressRows& op) {
  launch(device, compress_rows, divide_up(op.rows, compress_tile_size), op);
}

void run(const Device& device, const ExpandRows& op) {
  launch(device, expand_rows, divide_up(op.entries, expand_tile_size), op);
}

}  // namespace sparsebridge::impl
