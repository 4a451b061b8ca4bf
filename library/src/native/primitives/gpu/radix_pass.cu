// A pass counts each tile's digits, scans the counts, and scatters. Unlike the vendors' sorts, it
// moves a key with two separate arrays, so nothing is packed before or gathered after. Counts run
// on through a group of tiles, which leaves only the groups to scan. Each group sums over its bins,
// and each bin over the groups. That makes a summed-area table, and no block waits for another.
#include "native/primitives/gpu/radix_pass.hpp"
#include "native/primitives/gpu/tile_order.cuh"
#include "native/primitives/views.hpp"

namespace sparsebridge::impl {
namespace {

static_assert(RadixPass::most_bits == bin_bits && most_bins == tile_threads);

constexpr int most_groups = tile_size;

template <class Position>
struct Pass {
  Position entries;
  int tiles_per_group;
  int groups;
  int* earlier_in_group;
  Position* table;
  Position* bin_starts;
  Digit digit;
  Condition condition;

  // The entries of a tile, which are none past the last.
  [[nodiscard]] __device__ int size_of(std::int64_t tile) const {
    return Tile::at(0, order_size, entries - tile * order_size).count;
  }
  // The entries of lower bins: those in this group, and after the scan those in earlier groups.
  [[nodiscard]] __device__ Position& below(int bin, int group) const {
    return table[bin * groups + group];
  }
  // These two are for the bin with the thread's number.
  [[nodiscard]] __device__ int& earlier(std::int64_t tile) const {
    return earlier_in_group[tile * most_bins + thread_index()];
  }
  [[nodiscard]] __device__ Position group_start(int group) const {
    const int bin = thread_index();
    return bin_starts[bin] + (below(bin + 1, group) - below(bin, group));
  }
};

template <class I, class Position>
__global__ void __launch_bounds__(tile_threads)
    count_digits(const I* __restrict__ keys, int stride, Pass<Position> pass) {
  constexpr int items = order_size / tile_threads;
  __shared__ std::array<int, most_bins> bins;
  const bool has_bin = thread_index() < pass.digit.bins();
  if (!pass.condition.holds()) return;
  bins[thread_index()] = 0;
  const std::int64_t first_tile = block_index() * pass.tiles_per_group;
  for (std::int64_t tile = first_tile; tile < first_tile + pass.tiles_per_group; ++tile) {
    const int count = pass.size_of(tile);
    if (count == 0) break;
    const I* const own = keys + tile * order_size * stride;
    std::array<int, items> loaded{};
#pragma unroll
    for (int k = 0; k < items; ++k) {
      if (slot_of(k) < count) loaded[k] = static_cast<int>(own[slot_of(k) * stride]);
    }
    if (has_bin) pass.earlier(tile) = bins[thread_index()];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < items; ++k) {
      if (slot_of(k) < count) atomicAdd(&bins[pass.digit.of(loaded[k])], 1);
    }
    __syncthreads();
  }
  const auto group = static_cast<int>(block_index());
  const PrefixSum sum = block_prefix_sum(bins[thread_index()]);
  if (has_bin) pass.below(thread_index(), group) = sum.before;
  if (thread_index() == 0) pass.below(pass.digit.bins(), group) = sum.total;
}

__device__ int sum_before_thread(int value) { return block_prefix_sum(value).before; }

// The sum may not fit an int, so it is made in two halves that do.
__device__ Index sum_before_thread(Index value) {
  constexpr Index split = 1 << 20;
  const Index high = sum_before_thread(static_cast<int>(value / split));
  return high * split + sum_before_thread(static_cast<int>(value % split));
}

// A block for each bin, and one for the end of the last.
template <class Position>
__global__ void __launch_bounds__(tile_threads) scan_groups(Pass<Position> pass) {
  if (!pass.condition.holds()) return;
  const auto bin = static_cast<int>(block_index());
  const int first = thread_index() * tile_items;
  std::array<Position, tile_items> counts{};
  Position sum = 0;
#pragma unroll
  for (int k = 0; k < tile_items; ++k) {
    if (first + k < pass.groups) counts[k] = pass.below(bin, first + k);
    sum += counts[k];
  }
  sum = sum_before_thread(sum);
#pragma unroll
  for (int k = 0; k < tile_items; ++k) {
    if (first + k < pass.groups) pass.below(bin, first + k) = sum;
    sum += counts[k];
  }
  if (thread_index() == tile_threads - 1) pass.bin_starts[bin] = sum;
}

struct alignas(8) KeyAndTag {
  int key;
  int tag;
};

template <bool IsInt32>
__device__ Items<int> load_indices(WarpStriped striped, Indices array, Index first) {
  if (IsInt32 || array.is_int32()) return striped.load<int>(array.as<int>() + first);
  if (array.stride == 1) return striped.load<int>(array.as<Index>() + first);
  Items<int> loaded{};
  striped.for_each([&](int k) { loaded[k] = static_cast<int>(array[first + striped.slot(k)]); });
  return loaded;
}

// Only a sort's first and last pass touch the caller's arrays, so the others are all `IsInt32`.
//
// A block for each tile, so that neighbouring tiles run together and the cache joins the ends of
// their runs. Blocks that loop over tiles drift apart, and take a third longer.
template <class Value, class Position, bool IsInt32>
__global__ void __launch_bounds__(order_threads, resident_blocks(order_threads, 2))
    scatter(Triplets from, Triplets to, Pass<Position> pass) {
  __shared__ Stage<sizeof(KeyAndTag)> stage;
  __shared__ TileOrder order;
  // What to add to a place in the ordered tile to get the place in the output.
  __shared__ std::array<Position, most_bins> shifts;
  if (!pass.condition.holds()) return;
  const auto* const values = static_cast<const Value*>(from.values);
  const bool has_bin = thread_index() < pass.digit.bins();

  const std::int64_t tile = block_index();
  const WarpStriped striped{pass.size_of(tile)};
  const Items<int> keys = load_indices<IsInt32>(striped, from.keys, tile * order_size);
  const Items<int> tags = load_indices<IsInt32>(striped, from.tags, tile * order_size);
  const Position start =
      has_bin ? pass.group_start(static_cast<int>(tile) / pass.tiles_per_group) + pass.earlier(tile)
              : 0;
  if (values != nullptr) prefetch<order_threads>(values + tile * order_size, striped.count);
  const Ranking ranking = order.rank(striped, [&](int k) { return pass.digit.of(keys[k]); });
  if (has_bin) shifts[thread_index()] = start - ranking.bin.first;

  Items<Position> targets{};
  stage.reorder(
      striped, ranking.ranks,
      [&](int k) {
        return KeyAndTag{keys[k], tags[k]};
      },
      [&](int k, KeyAndTag item) {
        targets[k] = shifts[pass.digit.of(item.key)] + slot_of<order_threads>(k);
        const int shift = IsInt32 ? 0 : to.shift;
        (IsInt32 ? Indices{to.keys.data} : to.keys).set(targets[k], item.key + shift);
        (IsInt32 ? Indices{to.tags.data} : to.tags).set(targets[k], item.tag + shift);
      });
  if (values == nullptr) return;
  const Items<Value> loaded = striped.load<Value>(values + tile * order_size);
  stage.reorder(
      striped, ranking.ranks, [&](int k) { return loaded[k]; },
      [&](int k, Value value) { static_cast<Value*>(to.values)[targets[k]] = value; });
}

}  // namespace

template <class Position>
BasicRadixPass<Position>::BasicRadixPass(Carver& carver, Position entries)
    : entries_(entries),
      tiles_per_group_(static_cast<int>(entries / order_size / most_groups + 1)),
      groups_(static_cast<int>(divide_up(entries, Index{order_size} * tiles_per_group_))),
      earlier_in_group_(carver.take<int>(most_bins * divide_up(entries, order_size))),
      table_(carver.take<Position>((most_bins + 1) * groups_)),
      bin_starts_(carver.take<Position>(most_bins + 1)) {}

template <class Position>
void BasicRadixPass<Position>::run(const Device& device, Triplets from, Triplets to, ValueType type,
                                   Digit digit, Condition condition) const {
  const Pass<Position> pass{entries_, tiles_per_group_, groups_, earlier_in_group_,
                            table_,   bin_starts_,      digit,   condition};
  with_index_type(from.keys, [&]<class I>(I) {
    launch(device, count_digits<I, Position>, groups_, from.keys.as<I>(), from.keys.stride, pass);
  });
  launch(device, scan_groups<Position>, digit.bins() + 1, pass);
  const Index tiles = divide_up(entries_, order_size);
  if constexpr (std::is_same_v<Position, int>) {
    with_word<Word>(type, [&]<class Value>(Value) {
      launch<order_threads>(
          device,
          from.is_int32() && to.is_int32() ? scatter<Value, int, true> : scatter<Value, int, false>,
          tiles, from, to, pass);
    });
  } else {
    launch<order_threads>(device, scatter<Word<sizeof(int)>, Position, true>, tiles, from, to,
                          pass);
  }
}

template class BasicRadixPass<int>;
template class BasicRadixPass<Index>;

}  // namespace sparsebridge::impl
