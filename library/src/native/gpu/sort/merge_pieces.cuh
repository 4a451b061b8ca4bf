// Merging the sorted pieces of long rows through global memory. Every entry finds its own place.
#pragma once

#include "native/gpu/sort/row_pieces.cuh"

namespace sparsebridge::impl {

// Where the key at `slot` goes when the sorted keys on either side of `middle` are merged, after
// the equal ones to its left. They are unsigned so that 1 can be added to the largest.
__device__ inline int place_in_merge(const unsigned* keys, int middle, int end, int slot) {
  const bool is_left = slot < middle;
  const unsigned limit = keys[slot] + (is_left ? 0 : 1);
  const int other_end = is_left ? end : middle;
  int found = is_left ? middle : 0;
#pragma unroll
  for (int step = piece_size / 2; step > 0; step /= 2) {
    if (found + step <= other_end && keys[found + step - 1] < limit) found += step;
  }
  return slot - middle + found;
}

// Merges sorted stretches of 2^round pieces in pairs. A block makes one piece of the result: two
// searches tell which entries of either stretch belong in it.
template <class I>
__device__ void merge_piece(const RowSort<I>& sort, LongPiece piece, int round) {
  constexpr int items = piece_size / tile_threads;
  __shared__ std::array<unsigned, piece_size> given;
  __shared__ std::array<unsigned, piece_size> merged_keys;
  __shared__ std::array<int, piece_size> merged_tags;
  const int size = piece_size << round;
  if (piece.row.count <= size) return;
  const bool from_spare = lies_in_spare(piece.row.count, round);
  const Entries<I> from = from_spare ? sort.spare : sort.own;
  const Entries<I> to = from_spare ? sort.own : sort.spare;
  const Tile result = Tile::at(piece.row.first + piece.offset, piece_size, piece.row.end());
  const int before = static_cast<int>(piece.offset % (2U * size));
  const Tile left = Tile::at(result.first - before, size, piece.row.end());
  const Tile right = Tile::at(left.end(), size, piece.row.end());

  const Bounds lefts = search_both(before, before + result.count, [&](int taken) {
    return warp_search({max(taken - right.count, 0), min(taken, left.count)}, [&](int k) {
      return from.keys[left.first + k] <= from.keys[right.first + (taken - 1 - k)];
    });
  });
  const int middle = lefts.high - lefts.low;
  std::array<int, items> tags{};
#pragma unroll
  for (int k = 0; k < items; ++k) {
    const int slot = slot_of(k);
    if (slot >= result.count) continue;
    const int position = slot < middle ? left.first + lefts.low + slot
                                       : right.first + (before - lefts.low) + (slot - middle);
    given[slot] = static_cast<unsigned>(from.keys[position]);
    if (sort.own.tags != nullptr) tags[k] = from.tags[position];
  }
  __syncthreads();
#pragma unroll
  for (int k = 0; k < items; ++k) {
    const int slot = slot_of(k);
    if (slot >= result.count) continue;
    const int place = place_in_merge(given.data(), middle, result.count, slot);
    merged_keys[place] = given[slot];
    merged_tags[place] = tags[k];
  }
  __syncthreads();
  for (int slot = thread_index(); slot < result.count; slot += tile_threads) {
    to.keys[result.first + slot] = merged_keys[slot];
    if (sort.own.tags != nullptr) to.tags[result.first + slot] = merged_tags[slot];
  }
}

// Most matrices have no long row, and then pay for one launch rather than one for each round.
template <class I>
__global__ void __launch_bounds__(tile_threads, resident_blocks(tile_threads, 6))
    merge_pieces(RowSort<I> sort) {
  const int pieces = sort.merging->pieces;
  const int shares = min(pieces, static_cast<int>(grid_blocks()));
  for_each_in_rounds(&sort.merging->tickets, sort.merging->merge_rounds, shares,
                     [&](int round, int share) {
                       for (int i = share; i < pieces; i += shares)
                         merge_piece(sort, sort.long_pieces[i], round);
                     });
}

}  // namespace sparsebridge::impl
