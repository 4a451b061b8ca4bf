// A merge sort in which every entry finds its own place. Rows are cut into pieces that fit shared
// memory, and a block sorts all the pieces that start in its tile at once. So an ordinary row is
// read once and written once, and a tile that was sorted is not written. Only the pieces of longer
// rows are listed, and merged through global memory.
#include <bit>

#include "core/workspace.hpp"
#include "native/gpu/sort/conditional.hpp"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/gpu/merge_window.cuh"
#include "native/primitives/gpu/rounds.cuh"
#include "native/primitives/gpu/row_offsets.cuh"
#include "native/primitives/gpu/tile_rows.hpp"
#include "ops/sort.hpp"

namespace sparsebridge::impl {
namespace {

constexpr int piece_size = 1024;
constexpr int sort_threads = 512;
constexpr int sort_items = 8;
// The last piece that starts in a tile may reach nearly its whole size past the end.
constexpr int sort_tile_size = sort_threads * sort_items - piece_size;
// Up to this length, comparing with every other entry is quicker than merging.
constexpr int first_run_size = 16;
constexpr int rounds_in_piece = std::countr_zero(unsigned{piece_size / first_run_size});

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
struct LongRows {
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
  LongRows* long_rows;
  LongPiece* long_pieces;
  TileRows tiles;

  RowSort(Carver& carver, const SortCsr& op)
      : rows(row_offsets(CsrView<I>(op.input))),
        entries(static_cast<int>(op.input.nnz)),
        own{op.input.indices.as<I>(), op.permutation.as<int>()},
        spare{carver.take<I>(entries), carver.take<int>(entries)},
        long_rows(carver.take<LongRows>(1)),
        long_pieces(carver.take<LongPiece>(2 * (entries / piece_size))),
        tiles(carver, entries, sort_tile_size) {}

  [[nodiscard]] __device__ Tile row(int index) const {
    return {rows.start(index), rows.end(index) - rows.start(index)};
  }

  // The first piece that starts at or after an entry of a row.
  [[nodiscard]] __device__ int next_piece(int index, int position) const {
    const Tile all = row(index);
    const int behind = position - all.first;
    return position + min(-behind & (piece_size - 1), all.count - behind);
  }
};

__device__ int merge_rounds(int row_length) { return 32 - __clz((row_length - 1) / piece_size); }

// Rounds of merging go back and forth, and the last must end in the caller's arrays.
__device__ bool lies_in_spare(int row_length, int rounds_done) {
  return (merge_rounds(row_length) - rounds_done) % 2 == 1;
}

// The piece that an entry lies in, as slots of the window, in one register.
struct Piece {
  unsigned first : 15;
  unsigned end : 15;
  unsigned goes_to_spare : 1;

  // Where the run of `size` that holds the slot starts, and where any run ends.
  [[nodiscard]] __device__ int run_start(int slot, int size) const {
    return first + ((slot - first) & -size);
  }
  [[nodiscard]] __device__ int run_end(int start, int size) const {
    return min(start + size, static_cast<int>(end));
  }
};

// It also lists the piece, if this is its first entry and its row has others.
template <class I>
__device__ Piece piece_of(const RowSort<I>& sort, Tile span, int slot, Tile row) {
  if (row.count <= piece_size) {
    return {static_cast<unsigned>(row.first - span.first),
            static_cast<unsigned>(row.end() - span.first), 0};
  }
  const int offset = (span.first + slot - row.first) & -piece_size;
  const int first = row.first + offset - span.first;
  if (slot == first) {
    sort.long_pieces[atomicAdd(&sort.long_rows->pieces, 1)] = {row, offset};
    if (offset == 0) atomicMax(&sort.long_rows->merge_rounds, merge_rounds(row.count));
  }
  return {static_cast<unsigned>(first),
          static_cast<unsigned>(first + min(piece_size, row.count - offset)),
          lies_in_spare(row.count, 0)};
}

template <class I>
__global__ void __launch_bounds__(sort_threads, resident_blocks(sort_threads, 3))
    sort_pieces(RowSort<I> sort, Condition condition) {
  __shared__ MergeWindow<sort_threads, sort_items> window;
  if (!condition.holds()) return;
  const Tile tile = Tile::at(block_index() * sort_tile_size, sort_tile_size, sort.entries);
  prefetch<sort_threads>(sort.own.keys + tile.first, tile.count);
  if (sort.own.tags != nullptr) prefetch<sort_threads>(sort.own.tags + tile.first, tile.count);
  const Bounds rows{sort.tiles.rows[block_index()], sort.tiles.rows[block_index() + 1]};
  const int first = sort.next_piece(rows.low, tile.first);
  const Tile span{first, sort.next_piece(rows.high, tile.end()) - first};

  std::array<int, sort_items> tags{};
  window.for_each_slot(span.count, [&](int k, int slot) {
    window.keys[slot] = static_cast<unsigned>(sort.own.keys[span.first + slot]);
    if (sort.own.tags != nullptr) tags[k] = sort.own.tags[span.first + slot];
  });
  sort.rows.template locate<sort_threads>(span, rows, window.tags.data());
  std::array<Piece, sort_items> pieces{};
  int longest = 0;
  bool is_unsorted = false;
  window.for_each_slot(span.count, [&](int k, int slot) {
    pieces[k] = piece_of(sort, span, slot, sort.row(window.tags[slot]));
    window.tags[slot] = tags[k];
    longest = max(longest, pieces[k].end - pieces[k].first);
    is_unsorted |= slot > pieces[k].first && window.keys[slot - 1] > window.keys[slot];
  });

  const bool needs_sorting = __syncthreads_or(is_unsorted) != 0;
  if (needs_sorting) {
    window.rearrange(span.count, [&](int k, int slot) {
      const int start = pieces[k].run_start(slot, first_run_size);
      return window.place_in_run(start, pieces[k].run_end(start, first_run_size), slot);
    });
#pragma unroll
    for (int round = 0; round < rounds_in_piece; ++round) {
      const int size = first_run_size << round;
      if (__syncthreads_or(longest > size) == 0) break;
      window.rearrange(span.count, [&](int k, int slot) {
        const int start = pieces[k].run_start(slot, 2 * size);
        return window.place_in_merge(start, pieces[k].run_end(start, size),
                                     pieces[k].run_end(start, 2 * size), slot, size);
      });
    }
    __syncthreads();
  }
  window.for_each_slot(span.count, [&](int k, int slot) {
    if (!needs_sorting && !pieces[k].goes_to_spare) return;
    const Entries<I> to = pieces[k].goes_to_spare ? sort.spare : sort.own;
    to.keys[span.first + slot] = window.keys[slot];
    if (sort.own.tags != nullptr) to.tags[span.first + slot] = window.tags[slot];
  });
}

// Merges runs of 2^round pieces in pairs. A block makes one piece of the result: two searches tell
// which entries of either run belong in it.
template <class I>
__device__ void merge_piece(const RowSort<I>& sort, LongPiece piece, int round) {
  __shared__ MergeWindow<tile_threads, piece_size / tile_threads> window;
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
  window.for_each_slot(result.count, [&](int, int slot) {
    const int position = slot < middle ? left.first + lefts.low + slot
                                       : right.first + (before - lefts.low) + (slot - middle);
    window.keys[slot] = static_cast<unsigned>(from.keys[position]);
    window.tags[slot] = sort.own.tags == nullptr ? 0 : from.tags[position];
  });
  __syncthreads();
  window.rearrange(result.count, [&](int, int slot) {
    return window.place_in_merge(0, middle, result.count, slot, piece_size);
  });
  __syncthreads();
  window.for_each_slot(result.count, [&](int, int slot) {
    to.keys[result.first + slot] = window.keys[slot];
    if (sort.own.tags != nullptr) to.tags[result.first + slot] = window.tags[slot];
  });
}

// Most matrices have no long row, and then pay for one launch rather than one for each round.
template <class I>
__global__ void __launch_bounds__(tile_threads, resident_blocks(tile_threads, 8))
    merge_pieces(RowSort<I> sort) {
  const int pieces = sort.long_rows->pieces;
  const int shares = min(pieces, static_cast<int>(grid_blocks()));
  for_each_in_rounds(&sort.long_rows->tickets, sort.long_rows->merge_rounds, shares,
                     [&](int round, int share) {
                       for (int i = share; i < pieces; i += shares)
                         merge_piece(sort, sort.long_pieces[i], round);
                     });
}

template <class I>
void sort_rows(Condition condition, const Device& device, const SortCsr& op) {
  const auto sort = carve<RowSort<I>>(op.workspace, op);
  device.zero(sort.long_rows, sizeof(LongRows));
  sort.tiles.find(device, op.input, condition);
  launch<sort_threads>(device, sort_pieces<I>, sort.tiles.tiles(), sort, condition);
  if (sort.entries <= piece_size) return;
  launch(device, merge_pieces<I>, looping_grid(device, divide_up(sort.entries, piece_size), 8),
         sort);
}

}  // namespace

std::size_t workspace_size(const Device&, const SortCsr& op) {
  if (!op.input.fits_int()) return 0;
  return op.input.indices.is_int64 ? size_of_layout<RowSort<Index>>(op)
                                   : size_of_layout<RowSort<int>>(op);
}

void run_if(Condition condition, const Device& device, const SortCsr& op) {
  SortCsr sort = op;
  IndexCopies copies(device, op.input.indices.is_int64);
  copies.read(sort.input.offsets, op.input.rows + 1);
  copies.update(sort.input.indices, op.input.nnz);
  with_index_type(sort.input.indices, [&]<class I>(I) { sort_rows<I>(condition, device, sort); });
  copies.write_back();
}

void run(const Device& device, const SortCsr& op) {
  op.input.fits_int() ? run_if({}, device, op) : run_portable(device, op);
}

}  // namespace sparsebridge::impl
