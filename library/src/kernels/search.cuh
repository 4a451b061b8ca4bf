// Searches in sorted arrays. They let work be split by entries, whatever the lengths of the rows.
#pragma once

#include "kernels/launch.cuh"

namespace sparsebridge::impl {

// The first position in [first, last) that holds at least `key`, or `last`.
__device__ inline int lower_bound(const int* sorted, int first, int last, int key) {
  while (first < last) {
    const int middle = first + (last - first) / 2;
    if (sorted[middle] < key) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  return first;
}

// lower_bound by a whole warp, whose lanes probe at once: five rounds of memory latency, not 25.
__device__ inline int warp_lower_bound(const int* sorted, int count, int key) {
  int first = 0;
  int last = count;
  while (first < last) {
    const int step = (last - first - 1) / warp_size + 1;
    const std::int64_t probe = first + std::int64_t{step} * (lane_index() + 1) - 1;
    first += step * count_lanes(ballot(probe < last && sorted[probe] < key));
    if (step - 1 < last - first) last = first + step - 1;
  }
  return first;
}

struct Bounds {
  int low;
  int high;
};

// The lower bounds of two keys, which confine those of every key between. The whole block calls it.
__device__ inline Bounds block_bounds(const int* sorted, int count, int low_key, int high_key) {
  __shared__ std::array<int, 2> found;
  __syncthreads();  // An earlier call's results may still be in use.
  if (warp_index() < 2) {
    const int bound = warp_lower_bound(sorted, count, warp_index() == 0 ? low_key : high_key);
    if (lane_index() == 0) found[warp_index()] = bound;
  }
  __syncthreads();
  return {found[0], found[1]};
}

// The offsets of a compressed matrix, read as positions from 0.
struct RowOffsets {
  const int* offsets;
  int rows;
  int base;

  [[nodiscard]] __device__ int start(int row) const { return offsets[row] - base; }
  [[nodiscard]] __device__ int end(int row) const { return start(row + 1); }
  [[nodiscard]] __device__ int entries() const { return start(rows); }

  // Fills the shared array `row_of` with the row of each entry of the tile. The whole block calls
  // it. Each thread searches once and then walks a run of entries, whose odd length spreads the
  // threads over the banks.
  __device__ void locate(Tile tile, int* row_of) const {
    const int* const ends = offsets + 1;
    const int first_key = tile.first + base + 1;
    const Bounds bounds = block_bounds(ends, rows, first_key, first_key + (tile.count - 1));
    const int length = (tile.count + tile_threads - 1) / tile_threads | 1;
    const Tile run = Tile::at(std::int64_t{thread_index()} * length, length, tile.count);
    int row = bounds.low;
    for (int slot = run.first; slot < run.first + run.count; ++slot) {
      const int key = first_key + slot;
      if (ends[row] < key) {
        ++row;
        if (ends[row] < key) row = lower_bound(ends, row + 1, bounds.high, key);
      }
      row_of[slot] = row;
    }
    __syncthreads();
  }
};

constexpr RowOffsets row_offsets(const Csr& matrix) {
  return {matrix.offsets, matrix.rows, matrix.base};
}

}  // namespace sparsebridge::impl
