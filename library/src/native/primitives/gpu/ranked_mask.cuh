// A bit for each entry, with running counts that tell in two loads how many marked entries precede
// any position. Pruning reads every offset and destination from one.
#pragma once

#include <bit>

#include "core/workspace.hpp"
#include "native/primitives/gpu/block_scan.cuh"

namespace sparsebridge::impl {

inline constexpr int mask_word_bits = 32;

// The entries are cut into at most this many spans, so that one block can scan their totals and no
// launch depends on the number of entries.
inline constexpr int most_spans = 8192;
inline constexpr int span_scan_threads = 1024;
inline constexpr int smallest_span_shift = std::countr_zero(unsigned{tile_size});

struct MaskWord {
  std::uint32_t bits;
  int marked_before;  // Since the start of the span.

  // For a position that lies in this word.
  [[nodiscard]] __device__ bool has(unsigned position) const {
    return (bits >> position % mask_word_bits & 1U) != 0;
  }
  [[nodiscard]] __device__ int through(unsigned position) const {
    return marked_before + count_lanes(bits << (mask_word_bits - 1 - position % mask_word_bits));
  }
};

using TileMarks = std::array<bool, tile_items>;

class RankedMask {
 public:
  constexpr RankedMask(MaskWord* words, int* span_starts, int entries)
      : words_(words), span_starts_(span_starts), entries_(entries) {
    while ((entries - 1) >> span_shift_ >= most_spans) ++span_shift_;
  }

  static RankedMask take(Carver& carver, Index entries) {
    return {carver.take<MaskWord>(divide_up(entries, mask_word_bits)),
            carver.take<int>(std::min<Index>(divide_up(entries, tile_size), most_spans)),
            static_cast<int>(entries)};
  }

  [[nodiscard]] constexpr int entries() const { return entries_; }
  [[nodiscard]] constexpr int spans() const { return ((entries_ - 1) >> span_shift_) + 1; }

  // First kernel, on any grid. The whole block calls mark(tile), which returns the thread's marks.
  template <class Mark>
  __device__ void build_spans(const Mark& mark) const {
    for (std::int64_t span = block_index(); span < spans(); span += grid_blocks()) {
      const Tile all = Tile::at(span << span_shift_, 1 << span_shift_, entries_);
      int marked = 0;
      for (int done = 0; done < all.count; done += tile_size) {
        const Tile tile = Tile::at(all.first + done, tile_size, entries_);
        marked += store_tile(tile, mark(tile), marked);
      }
      if (thread_index() == 0) span_starts_[span] = marked;
    }
  }

  // Second kernel, on one block of span_scan_threads. Returns the number of marks.
  __device__ int scan_spans() const {
    constexpr int length = most_spans / span_scan_threads;
    const int first = thread_index() * length;
    std::array<int, length> totals{};
    int sum = 0;
#pragma unroll
    for (int i = 0; i < length; ++i) {
      if (first + i < spans()) totals[i] = span_starts_[first + i];
      sum += totals[i];
    }
    const PrefixSum sums = block_prefix_sum<span_scan_threads>(sum);
    int start = sums.before;
#pragma unroll
    for (int i = 0; i < length; ++i) {
      if (first + i < spans()) span_starts_[first + i] = start;
      start += totals[i];
    }
    return sums.total;
  }

  [[nodiscard]] __device__ bool is_marked(int position) const {
    return words_[position / mask_word_bits].has(position);
  }

  // The marked entries up to and including `position`.
  [[nodiscard]] __device__ int marked_through(int position) const {
    const MaskWord word = words_[position / mask_word_bits];
    return span_starts_[position >> span_shift_] + word.through(position);
  }

  // `position` may be the number of entries.
  [[nodiscard]] __device__ int marked_before(int position) const {
    return position == 0 ? 0 : marked_through(position - 1);
  }

 private:
  // Returns the number of marks in the tile.
  [[nodiscard]] __device__ int store_tile(Tile tile, const TileMarks& marks, int marked) const {
    __shared__ std::array<std::uint32_t, tile_size / mask_word_bits> bits;
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      const LaneMask lanes = ballot(marks[k]);
      if (lane_index() % mask_word_bits == 0) {
        bits[slot_of(k) / mask_word_bits] = static_cast<std::uint32_t>(lanes >> lane_index());
      }
    }
    __syncthreads();
    const bool has_word = thread_index() * mask_word_bits < tile.count;
    const std::uint32_t word = has_word ? bits[thread_index()] : 0;
    const PrefixSum sum = block_prefix_sum(count_lanes(word));
    if (has_word) {
      words_[tile.first / mask_word_bits + thread_index()] = {word, marked + sum.before};
    }
    return sum.total;
  }

  MaskWord* words_;
  int* span_starts_;
  int entries_;
  int span_shift_ = smallest_span_shift;
};

}  // namespace sparsebridge::impl
