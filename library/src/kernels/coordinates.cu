#include "kernels/coordinates.hpp"
#include "kernels/row_offsets.cuh"

namespace sparsebridge::impl {
namespace {

// An offset is a lower bound among the row indices. The block first narrows the range for its rows.
__global__ void compress_rows(CompressRows op, int tile_rows, Condition condition) {
  if (!condition.holds()) return;
  for_each_tile(tile_rows, op.rows, [&](Tile tile) {
    const Bounds bounds =
        block_bounds(op.row_indices, op.entries, tile.first + op.base, tile.last() + op.base);
    // Where rows are short, the searches touch every line anyway.
    if (bounds.high - bounds.low <= 12 * tile.count) {
      prefetch(op.row_indices + bounds.low, bounds.high - bounds.low);
    }
    for (int slot = thread_index(); slot < tile.count; slot += tile_threads) {
      const int row = tile.first + slot;
      op.offsets[row] =
          lower_bound(op.row_indices, bounds.low, bounds.high, row + op.base) + op.base;
    }
  });
  if (block_index() == 0 && thread_index() == 0) op.offsets[op.rows] = op.entries + op.base;
}

constexpr int expand_tile_size = 2 * tile_size;

__global__ void __launch_bounds__(tile_threads) expand_rows(ExpandRows op, Condition condition) {
  __shared__ std::array<int, expand_tile_size> row_of;
  if (!condition.holds()) return;
  for_each_tile(expand_tile_size, op.entries, [&](Tile tile) {
    RowOffsets{op.offsets, op.rows, op.base}.locate(tile, row_of.data());
    for (int slot = thread_index(); slot < tile.count; slot += tile_threads) {
      op.row_indices[tile.first + slot] = row_of[slot] + op.base;
    }
  });
}

}  // namespace

void run_if(Condition condition, const Device& device, const CompressRows& op) {
  // More rows for each thread only once every processor has its share.
  const int items = std::clamp(op.rows / tile_threads / (4 * device.processors()), 1, 4);
  const int tile_rows = items * tile_threads;
  launch(device, compress_rows, looping_grid(device, divide_up(op.rows, tile_rows), 64), op,
         tile_rows, condition);
}

void run_if(Condition condition, const Device& device, const ExpandRows& op) {
  launch(device, expand_rows, looping_grid(device, divide_up(op.entries, expand_tile_size)), op,
         condition);
}

void run(const Device& device, const CompressRows& op) { run_if({}, device, op); }

void run(const Device& device, const ExpandRows& op) { run_if({}, device, op); }

}  // namespace sparsebridge::impl
