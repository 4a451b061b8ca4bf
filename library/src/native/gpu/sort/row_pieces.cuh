// What the two kernels that sort rows share. A row is cut into pieces that fit shared memory.
#pragma once

#include "core/workspace.hpp"
#include "native/primitives/gpu/rounds.cuh"
#include "native/primitives/gpu/row_offsets.cuh"
#include "native/primitives/gpu/tile_rows.hpp"
#include "ops/sort.hpp"

namespace sparsebridge::impl {

inline constexpr int piece_size = 1024;
inline constexpr int sort_items = 16;
inline constexpr int window_size = tile_threads * sort_items;
// The last piece that starts in a tile may reach nearly its whole size past the end.
inline constexpr int sort_tile_size = window_size - piece_size;

template <class I>
struct Entries {
  I* keys;
  int* tags;  // Null without a permutation.
};

struct LongPiece {
  Tile row;
  int offset;
};

// What the first kernel finds out about the rows of several pieces. It starts as zeros.
struct MergePlan {
  int pieces;
  int merge_rounds;
  Tickets tickets;
};

template <class I>
struct RowSort {
  RowOffsets<I> rows;
  int entries;
  Entries<I> own;
  Entries<I> spare;
  MergePlan* merging;
  LongPiece* long_pieces;
  TileRows tiles;

  RowSort(Carver& carver, const SortCsr& op)
      : rows(row_offsets(CsrView<I>(op.input))),
        entries(static_cast<int>(op.input.nnz)),
        own{op.input.indices.as<I>(), op.permutation.as<int>()},
        spare{carver.take<I>(entries), carver.take<int>(entries)},
        merging(carver.take<MergePlan>(1)),
        long_pieces(carver.take<LongPiece>(2 * (entries / piece_size))),
        tiles(carver, entries, sort_tile_size) {}

  // The first piece that starts at or after an entry of a row.
  [[nodiscard]] __device__ int next_piece(int index, int position) const {
    const Tile all = rows.entries_of(index);
    const int behind = position - all.first;
    return position + min(-behind & (piece_size - 1), all.count - behind);
  }
};

__device__ inline int merge_rounds(int row_length) {
  return 32 - __clz((row_length - 1) / piece_size);
}

// Rounds of merging go back and forth, and the last must end in the caller's arrays.
__device__ inline bool lies_in_spare(int row_length, int rounds_done) {
  return (merge_rounds(row_length) - rounds_done) % 2 == 1;
}

}  // namespace sparsebridge::impl
