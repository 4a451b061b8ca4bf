// A window is a run of whole block rows that fits shared memory. The rows of each block row are
// merged there by block column, which leaves the entries in the order of the result: each change of
// column starts a block, and counting the changes gives every entry its place.
#pragma once

#include "native/gpu/blocks/long_rows.cuh"
#include "native/primitives/gpu/ranked_mask.cuh"
#include "native/primitives/gpu/run_labels.cuh"

namespace sparsebridge::impl {

inline constexpr int window_rows = tile_size;

template <class T>
using WindowItems = std::array<T, tile_items>;

// What must outlast the merging.
struct WindowIndex {
  static constexpr int words = tile_size / mask_word_bits;

  std::array<int, window_rows + 1> row_starts;  // From the window's first entry.
  std::array<MaskWord, words> block_starts;     // Of the merged entries.
  int rows_that_fit;
};

struct WindowScratch {
  std::array<std::array<unsigned, window_rows + 1>, 2> partners;
  // The word before the first key is read too, to no effect, so each side has one to spare.
  std::array<std::array<unsigned, 1 + tile_size>, 2> padded_keys;
  std::array<std::uint16_t, tile_size> row_labels;
  std::array<unsigned, WindowIndex::words> row_bits;

  [[nodiscard]] __device__ unsigned* keys(int side) { return &padded_keys[side][1]; }
};

// Calls body(k, slot) for each of a thread's slots of a window.
template <class Body>
__device__ void for_each_slot(const Body& body) {
#pragma unroll
  for (int k = 0; k < tile_items; ++k) body(k, slot_of(k));
}

// One thread's view of a window. The whole block calls the constructor and merge(). Slots past the
// last entry have a row of their own that is merged with nothing, which spares a test of each.
template <class I>
class Window {
 public:
  // From the row `top`, whose entries start at `first`, up to a row and an entry that end a block
  // row. It has no rows if the first block row is long.
  __device__ Window(const BlockRows<I>& matrix, int top, int first, int bottom, int end,
                    WindowIndex& index, WindowScratch& scratch)
      : top_(top), first_(first), matrix_(matrix), index_(index), scratch_(scratch) {
    const RunLabels<std::uint16_t> labels{scratch.row_bits.data(), scratch.row_labels.data()};
    if (first < end)
      for_each_slot([&](int k, int slot) {
        columns_[k] = matrix.column(first + min(slot, end - first - 1));
      });
    const int candidates = min(bottom - top, matrix.height.round_down(window_rows));
    __syncthreads();
    labels.clear(tile_size);
    if (thread_index() < WindowIndex::words) index.block_starts[thread_index()].bits = 0;
    if (thread_index() == 0) index.row_starts[0] = 0;
    __syncthreads();
    for (int row = thread_index(); row < candidates; row += tile_threads) {
      const int start = matrix.csr.start(top + row) - first;
      const int next = matrix.csr.end(top + row) - first;
      if (start > tile_size) break;
      index.row_starts[row + 1] = next;
      if (next > tile_size) {
        index.rows_that_fit = matrix.height.round_down(row);
        break;
      }
      if (row == candidates - 1) index.rows_that_fit = candidates;
      if (start < next) labels.add(start, next, static_cast<std::uint16_t>(row));
      if (start < tile_size && row == matrix.height.round_down(row))
        atomicOr(&index.block_starts[start / mask_word_bits].bits, 1U << start % mask_word_bits);
    }
    __syncthreads();
    rows_ = index.rows_that_fit;
    count_ = index.row_starts[rows_];
    for_each_slot([&](int k, int slot) {
      const int row = labels.at(slot);
      own_rows_[k] = slot < count_ ? row : rows_;
    });
  }

  [[nodiscard]] __device__ int top() const { return top_; }
  [[nodiscard]] __device__ int rows() const { return rows_; }
  [[nodiscard]] __device__ Tile entries() const { return {first_, count_}; }

  // Of the thread's k-th entry. The row counts from the top.
  [[nodiscard]] __device__ int row(int k) const { return own_rows_[k]; }
  [[nodiscard]] __device__ int column(int k) const { return columns_[k]; }
  // `row` may lie past the last.
  [[nodiscard]] __device__ int start_of(int row) const {
    return index_.row_starts[min(row, rows_)];
  }

  // Returns where the thread's entries come in the merged order. An entry stays with its thread,
  // and only the block columns go through shared memory, for the others to search.
  __device__ WindowItems<int> merge() {
    WindowItems<int> places;
    int side = 0;
    for_each_slot([&](int k, int slot) { scratch_.keys(0)[places[k] = slot] = key(k); });
    for (int size = 1; size < matrix_.height.value(); size *= 2, side ^= 1) {
      find_partners(size, scratch_.partners[side].data());
      __syncthreads();
#pragma unroll
      for (int k = 0; k < tile_items; k += together) merge_with_partners(k, side, places);
    }
    merged_ = scratch_.keys(side);
    find_blocks();
    return places;
  }

  // These three are for after merge(). for_each_block() must come before the scratch is reused.
  [[nodiscard]] __device__ int blocks_through(int place) const {
    return word_at(place).through(place);
  }
  [[nodiscard]] __device__ int blocks_before(int place) const {
    return place == 0 ? 0 : blocks_through(place - 1);
  }
  // Calls body(block, its block column) for this thread's share of the blocks.
  template <class Body>
  __device__ void for_each_block(const Body& body) const {
    for_each_slot([&](int, int slot) {
      const MaskWord word = word_at(slot);
      if (slot < count_ && word.has(slot))
        body(word.through(slot) - 1, static_cast<int>(merged_[slot]));
    });
  }

 private:
  // Searches go in step, so that their loads are in flight together.
  static constexpr int together = 4;
  static constexpr int half_bits = 16;

  [[nodiscard]] __device__ unsigned key(int k) const { return matrix_.width.divide(columns_[k]); }
  [[nodiscard]] __device__ MaskWord word_at(unsigned place) const {
    return index_.block_starts[place / mask_word_bits];
  }

  // Groups of `size` rows are merged in pairs. A row's partner is the first and the end of the
  // other group's entries, as two halves.
  __device__ void find_partners(int size, unsigned* partners) const {
    const int height = matrix_.height.value();
    for (int row = thread_index(); row <= rows_; row += tile_threads) {
      const int block_top = matrix_.height.round_down(row);
      const int other = ((row - block_top) & -size) ^ size;
      const int first = start_of(block_top + min(other, height));
      const int end = start_of(block_top + min(other + size, height));
      partners[row] = row == rows_ ? 0 : first << half_bits | end;
    }
  }

  // Moves some entries past the smaller ones of their partners, and the equal ones to their left.
  __device__ void merge_with_partners(int first_item, int side, WindowItems<int>& places) const {
    const unsigned* const keys = scratch_.keys(side);
    std::array<int, together> found;
    std::array<int, together> ends;
    std::array<unsigned, together> limits;
    int lengths = 0;
#pragma unroll
    for (int i = 0; i < together; ++i) {
      const int k = first_item + i;
      const unsigned partner = scratch_.partners[side][own_rows_[k]];
      found[i] = static_cast<int>(partner >> half_bits);
      ends[i] = static_cast<std::uint16_t>(partner);
      const bool is_left = places[k] < found[i];
      limits[i] = key(k) + (is_left ? 0 : 1);
      places[k] -= is_left ? found[i] : ends[i];
      lengths |= ends[i] - found[i];
    }
    for (int step = (1 << (32 - __clz(lengths))) >> 1; step > 0; step >>= 1) {
#pragma unroll
      for (int i = 0; i < together; ++i) {
        // A step that would pass the end looks at the last entry, and may stop there.
        const int next = min(found[i] + step, ends[i]);
        found[i] = keys[next - 1] < limits[i] ? next : found[i];
      }
    }
#pragma unroll
    for (int i = 0; i < together; ++i) {
      const int k = first_item + i;
      scratch_.keys(side ^ 1)[places[k] += found[i]] = key(k);
    }
  }

  // The bits at the starts of block rows are set already.
  __device__ void find_blocks() {
    auto& words = index_.block_starts;
    __syncthreads();
    for_each_slot([&](int, int slot) {
      const LaneMask lanes = ballot(merged_[slot] != merged_[slot - 1]);
      if (lane_index() % mask_word_bits == 0)
        words[slot / mask_word_bits].bits |= static_cast<std::uint32_t>(lanes >> lane_index());
    });
    __syncthreads();
    if (warp_index() == 0) {
      constexpr int length = WindowIndex::words / warp_size;
      int sum = 0;
      for (int i = 0; i < length; ++i) sum += count_lanes(words[lane_index() * length + i].bits);
      sum = sum_through_lane<warp_size>(sum) - sum;
      for (int i = 0; i < length; ++i) {
        MaskWord& word = words[lane_index() * length + i];
        word.marked_before = sum;
        sum += count_lanes(word.bits);
      }
    }
    __syncthreads();
  }

  int top_;
  int first_;
  int rows_;
  int count_;
  const BlockRows<I>& matrix_;
  WindowIndex& index_;
  WindowScratch& scratch_;
  const unsigned* merged_ = nullptr;
  WindowItems<int> columns_{};
  WindowItems<int> own_rows_{};
};

// Calls body(window) on this block's share of the block rows, in which a row weighs as much as an
// entry. A block walks through its share, so that it searches only once and its windows are full.
template <class I, class Body>
__device__ void for_each_window(const BlockRows<I>& matrix, WindowScratch& scratch,
                                const Body& body) {
  __shared__ WindowIndex index;
  const RowOffsets<I>& csr = matrix.csr;
  const Index weight = Index{csr.entries()} + csr.rows;
  const Index share = std::max<Index>(divide_up(weight, grid_blocks()), tile_size / 2);
  if (block_index() * share >= weight) return;
  const auto own = static_cast<int>(block_index());
  const Bounds block_rows = search_both(own, own + 1, [&](int number) {
    return warp_search({0, matrix.count()}, [&](int block_row) {
      const int top = block_row * matrix.height.value();
      return Index{csr.start(top)} + top < number * share;
    });
  });
  const int bottom = matrix.top_of(block_rows.high);
  const int end = csr.start(bottom);
  int top = matrix.top_of(block_rows.low);
  for (int first = csr.start(top); top < bottom;) {
    Window<I> window(matrix, top, first, bottom, end, index, scratch);
    const int next = window.entries().end();
    prefetch(matrix.indices + next, min(end - next, tile_size));
    body(window);
    top += window.rows() > 0 ? window.rows() : min(matrix.height.value(), bottom - top);
    first = window.rows() > 0 ? next : csr.start(top);
  }
}

}  // namespace sparsebridge::impl
