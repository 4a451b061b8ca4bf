// From entries to their rows. It lets work be split by entries, whatever the lengths of the rows.
#pragma once

#include "native/primitives/gpu/search.cuh"
#include "native/primitives/views.hpp"

namespace sparsebridge::impl {

// The offsets of a compressed matrix, read as positions from 0. The whole block calls the functions
// that take a tile.
template <class I>
struct RowOffsets {
  const I* offsets;
  int rows;
  int base;

  [[nodiscard]] __device__ int start(int row) const {
    return static_cast<int>(offsets[row]) - base;
  }
  [[nodiscard]] __device__ int end(int row) const { return start(row + 1); }
  [[nodiscard]] __device__ int entries() const { return start(rows); }
  [[nodiscard]] __device__ Tile entries_of(int row) const {
    return {start(row), end(row) - start(row)};
  }

  // The rows of the tile's first and last entry.
  [[nodiscard]] __device__ Bounds rows_of(Tile tile) const {
    return block_bounds(offsets + 1, rows, end_past(tile.first), end_past(tile.last()));
  }

  // Fills the shared array `row_of` with the row of each entry of the tile.
  __device__ void locate(Tile tile, Bounds among, int* row_of) const {
    if (among.high - among.low > 2 * tile.count + tile_threads) {
      return search_each(tile, among, row_of);
    }
    count_lower_bounds(offsets + 1, among, {end_past(tile.first), tile.count}, row_of);
  }

  __device__ void locate(Tile tile, int* row_of) const { locate(tile, rows_of(tile), row_of); }

  // Calls body(entries) for each row that has any in the tile, on one thread.
  template <class Body>
  __device__ void for_each_row(Tile tile, Bounds among, const Body& body) const {
    if (among.high - among.low > 8 * tile.count + tile_threads) {
      for (int slot = thread_index(); slot < tile.count; slot += tile_threads) {
        const int row =
            lower_bound(offsets + 1, among.low, among.high, end_past(tile.first + slot));
        if (slot == 0 || start(row) == tile.first + slot) body(entries_of(row));
      }
      return;
    }
    for (int i = thread_index(); i <= among.high - among.low; i += tile_threads) {
      const Tile row = entries_of(among.low + i);
      if (max(row.first, tile.first) < min(row.end(), tile.end())) body(row);
    }
  }

 private:
  // The least offset that ends a row after this entry.
  [[nodiscard]] __device__ int end_past(int position) const { return position + base + 1; }

  // Where most rows are empty, it is quicker to skip them.
  __device__ void search_each(Tile tile, Bounds among, int* row_of) const {
    constexpr int together = 8;
    for (int done = 0; done < tile.count; done += together * tile_threads) {
      const auto slot = [&](int k) { return min(done + slot_of(k), tile.count - 1); };
      const auto found = lower_bounds<together>(
          offsets + 1, among, [&](int k) { return end_past(tile.first + slot(k)); });
#pragma unroll
      for (int k = 0; k < together; ++k) {
        if (done + slot_of(k) < tile.count) row_of[slot(k)] = found[k];
      }
    }
    __syncthreads();
  }
};

template <class I>
constexpr RowOffsets<I> row_offsets(const CsrView<I>& matrix) {
  return {matrix.offsets, matrix.rows, matrix.base};
}

// Adds 1 to counts[row] for each lane that votes, with one atomic for each run of lanes that have
// the same row. The whole warp calls it.
__device__ inline void count_votes_by_row(int row, bool vote, int* counts) {
  const int previous = shuffle_up(row, 1);
  const bool leads = lane_index() == 0 || previous != row;
  const LaneMask later_leaders = ballot(leads) >> lane_index() >> 1U;
  const LaneMask votes = ballot(vote) >> lane_index();
  const int count = count_lanes(votes & (later_leaders ^ (later_leaders - 1)));
  if (leads && count > 0) atomicAdd(&counts[row], count);
}

// The grid of a kernel that loops over the tiles of a matrix whose nnz the host may not know.
inline std::int64_t entry_grid(const Device& device, const Matrix& input) {
  return looping_grid(
      device,
      divide_up(input.nnz == unknown_nnz ? input.rows * input.columns : input.nnz, tile_size));
}

}  // namespace sparsebridge::impl
