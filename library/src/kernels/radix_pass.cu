// A pass counts each tile's digits, scans the counts, and scatters. Unlike the vendors' sorts, it
// moves a key with two separate arrays, so nothing is packed before or gathered after. A tile is
// first ordered in shared memory, so that its stores go out in runs.
#include "kernels/block_scan.cuh"
#include "kernels/radix_pass.hpp"

namespace sparsebridge::impl {
namespace {

constexpr int most_bins = 1 << RadixPass::most_bits;
constexpr int pass_threads = 512;
constexpr int pass_items = 8;
constexpr int pass_size = pass_threads * pass_items;
static_assert(most_bins == tile_threads && most_bins <= pass_threads, "one thread for each bin");

template <class T>
using Items = std::array<T, pass_items>;

// The tile of this block, with positions counted from its own start.
template <class Position>
__device__ Tile own_tile(Position entries) {
  return Tile::at(0, pass_size, entries - block_index() * pass_size);
}

template <class Position>
__global__ void count_digits(const int* __restrict__ keys, Position entries, Digit digit,
                             Position* __restrict__ counts) {
  constexpr int items = pass_size / tile_threads;
  __shared__ std::array<int, most_bins> bins;
  const Tile tile = own_tile(entries);
  std::array<int, items> loaded{};
#pragma unroll
  for (int k = 0; k < items; ++k) {
    if (slot_of(k) < tile.count) loaded[k] = keys[block_index() * pass_size + slot_of(k)];
  }
  bins[thread_index()] = 0;
  __syncthreads();
#pragma unroll
  for (int k = 0; k < items; ++k) {
    if (slot_of(k) < tile.count) atomicAdd(&bins[digit.of(loaded[k])], 1);
  }
  __syncthreads();
  if (thread_index() < digit.bins()) {
    counts[thread_index() * grid_blocks() + block_index()] = bins[thread_index()];
  }
}

// Each warp owns a contiguous part of the tile, so its items in order of k are in input order.
__device__ int input_slot(int k) {
  return (warp_index() * pass_items + k) * warp_size + lane_index();
}

template <class T>
__device__ Items<T> load_items(const T* __restrict__ array, Tile tile, T padding) {
  const T* const own = array + block_index() * pass_size;
  Items<T> items;
#pragma unroll
  for (int k = 0; k < pass_items; ++k) {
    items[k] = input_slot(k) < tile.count ? own[input_slot(k)] : padding;
  }
  return items;
}

__device__ LaneMask lanes_with_same(int bin) {
  LaneMask same = ballot(true);  // A mask can have more bits than a warp has lanes.
#pragma unroll
  for (int bit = 0; bit < RadixPass::most_bits; ++bit) {
    const bool is_set = (bin >> bit & 1) != 0;
    const LaneMask set = ballot(is_set);
    same &= is_set ? set : ~set;
  }
  return same;
}

template <class Position>
struct TileOrder {
  // Each warp's count of a bin, and later where in the ordered tile its part of the bin starts.
  std::array<std::array<std::uint16_t, most_bins>, pass_threads / warp_size> warp_bins;
  // What to add to a place in the ordered tile to get the place in the output.
  std::array<Position, most_bins> shifts;

  // The place of each item among its warp's items of the same bin.
  __device__ Items<int> rank_in_warp(const Items<int>& keys, Digit digit) {
    auto& bins = warp_bins[warp_index()];
    for (int bin = lane_index(); bin < most_bins; bin += warp_size) bins[bin] = 0;
    Items<int> ranks;
#pragma unroll
    for (int k = 0; k < pass_items; ++k) {
      const int bin = digit.of(keys[k]);
      const LaneMask same = lanes_with_same(bin);
      const int earlier = count_lanes(same & lanes_below());
      sync_warp();
      ranks[k] = bins[bin] + earlier;
      sync_warp();
      if (earlier == 0) bins[bin] = static_cast<std::uint16_t>(ranks[k] + count_lanes(same));
    }
    return ranks;
  }

  // Lays the bins end to end. `output_start` is where this thread's bin goes in the output.
  __device__ void place_bins(Position output_start) {
    const int bin = thread_index();
    int total = 0;
    __syncthreads();
    if (bin < most_bins) {
      for (const auto& bins : warp_bins) total += bins[bin];
    }
    int start = block_prefix_sum<pass_threads>(total).before;
    if (bin < most_bins) {
      shifts[bin] = output_start - start;
      for (auto& bins : warp_bins) {
        const int count = bins[bin];
        bins[bin] = static_cast<std::uint16_t>(start);
        start += count;
      }
    }
    __syncthreads();
  }
};

// Consecutive keys in equally full bins would all meet in one bank of shared memory.
__device__ int spread(int slot) { return slot ^ (slot >> 4 & 15) ^ (slot >> 8 & 15); }

struct alignas(8) Indices {
  int key;
  int tag;
};

template <class Value, class Position>
__global__ void __launch_bounds__(pass_threads, 2)
    scatter(TripletSource from, Triplets to, Position entries, Digit digit,
            const Position* __restrict__ starts) {
  // Values wider than the indices go through the same memory in two rounds.
  constexpr int rounds = sizeof(Value) > sizeof(Indices) ? 2 : 1;
  constexpr int round_size = pass_size / rounds;
  union Stage {
    std::array<Indices, pass_size> indices;
    std::array<Value, round_size> values;
  };
  __shared__ Stage stage;
  __shared__ TileOrder<Position> order;

  const Tile tile = own_tile(entries);
  // Padding has every bit set, which puts it last.
  const Items<int> keys = load_items(from.keys, tile, -1);
  const Items<int> tags = load_items(from.tags, tile, 0);
  const Position output_start =
      thread_index() < digit.bins() ? starts[thread_index() * grid_blocks() + block_index()] : 0;
  Items<int> ranks = order.rank_in_warp(keys, digit);
  order.place_bins(output_start);
#pragma unroll
  for (int k = 0; k < pass_items; ++k) {
    ranks[k] += order.warp_bins[warp_index()][digit.of(keys[k])];
    stage.indices[spread(ranks[k])] = {keys[k], tags[k]};
  }
  const Items<Value> values = load_items(static_cast<const Value*>(from.values),
                                         from.values == nullptr ? Tile{} : tile, Value{});
  __syncthreads();

  Items<Position> targets{};
#pragma unroll
  for (int k = 0; k < pass_items; ++k) {
    const int slot = slot_of<pass_threads>(k);
    if (slot >= tile.count) continue;
    const Indices indices = stage.indices[spread(slot)];
    targets[k] = order.shifts[digit.of(indices.key)] + slot;
    to.keys[targets[k]] = indices.key;
    to.tags[targets[k]] = indices.tag;
  }
  if (from.values == nullptr) return;

#pragma unroll
  for (int round = 0; round < rounds; ++round) {
    __syncthreads();
#pragma unroll
    for (int k = 0; k < pass_items; ++k) {
      if (rounds == 1 || ranks[k] / round_size == round) {
        stage.values[spread(ranks[k] - round * round_size)] = values[k];
      }
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < pass_items / rounds; ++k) {
      const int item = round * (pass_items / rounds) + k;
      if (slot_of<pass_threads>(item) < tile.count) {
        static_cast<Value*>(to.values)[targets[item]] =
            stage.values[spread(slot_of<pass_threads>(k))];
      }
    }
  }
}

}  // namespace

template <class Position>
BasicRadixPass<Position>::BasicRadixPass(Carver& carver, Position entries)
    : entries_(entries), starts_(carver, most_bins * divide_up(entries, pass_size)) {}

template <class Position>
void BasicRadixPass<Position>::run(const Device& device, TripletSource from, Triplets to,
                                   ValueType type, Digit digit) const {
  const std::int64_t tiles = divide_up(entries_, pass_size);
  launch(device, count_digits<Position>, tiles, from.keys, entries_, digit, starts_.data());
  starts_.scan(device, digit.bins() * tiles);
  const auto scatter_as = [&]<class Value>(Value) {
    launch<pass_threads>(device, scatter<Value, Position>, tiles, from, to, entries_, digit,
                         starts_.data());
  };
  if constexpr (std::is_same_v<Position, int>) {
    with_word<Word>(type, scatter_as);
  } else {
    scatter_as(Word<sizeof(int)>{});
  }
}

template class BasicRadixPass<int>;
template class BasicRadixPass<Index>;

}  // namespace sparsebridge::impl
