// The counts of a radix pass, from which each tile learns where its part of each bin goes.
//
// A bucket of one tile needs none. In a larger one, the counts run on through a group of tiles. A
// bucket of several groups also has a row of a table for each, with its sums over the bins. Those
// rows are then summed over the groups. That makes a summed-area table, which serves any run of
// rows, so one scan does for all buckets and no block waits for another.
#pragma once

#include "native/primitives/gpu/search.cuh"
#include "native/primitives/gpu/tile_order.cuh"

namespace sparsebridge::impl {

// A row of the table has a column more than there are bins, and is padded to whole sectors.
inline constexpr int table_padding = 8;
constexpr int table_stride(int bins) { return (bins / table_padding + 1) * table_padding; }

// A group's entries are counted in 16 bits.
inline constexpr int most_group_bits = 3;
static_assert(order_size << most_group_bits < 1 << 16);

// One way of doing a pass.
template <class Position>
struct Pass : PassWork, PassMemory<Position> {
  Position entries;
  int group_bits;  // A group has 2^group_bits tiles.

  // An empty bucket has a tile too, which writes its offsets.
  [[nodiscard]] constexpr BucketTotals needs_of(Position count) const {
    const auto tiles = static_cast<int>((std::max<Position>(count, 1) - 1) / order_size) + 1;
    const int groups = ((tiles - 1) >> group_bits) + 1;
    return {tiles, tiles > 1 ? groups : 0, groups > 1 ? groups : 0};
  }

  // The most that any buckets can need.
  [[nodiscard]] BucketTotals most_needed() const {
    if (digit.bits == 0) return {};
    const BucketTotals whole = needs_of(entries);
    if (buckets == 1) return whole;
    const int groups = (whole.tiles >> group_bits) + 1;
    return {whole.tiles + buckets, groups + std::min(buckets, whole.tiles),
            groups + std::min(buckets, groups)};
  }

  [[nodiscard]] __device__ BucketTotals needed() const {
    if (digit.bits == 0) return {};
    return buckets == 1 ? needs_of(entries) : *this->totals;
  }
  [[nodiscard]] __device__ Bucket<Position> bucket_of(int tile) const {
    return buckets == 1 ? Bucket<Position>{0, entries, 0, 0, 0} : this->bucket_of_tile[tile];
  }

  // The entries of lower bins: those in one group, and after the scan those in all earlier rows.
  [[nodiscard]] __device__ Position* row(int number) const {
    return this->table + Index{number} * table_stride(digit.bins());
  }
  // The entries of each bin in the group's earlier tiles. Its first tile has none, so there a
  // bucket of one group has the entries of lower bins.
  [[nodiscard]] __device__ std::uint16_t* counts_of(int tile) const {
    return this->tile_counts + Index{tile} * digit.bins();
  }

  // Fills the shared array `starts` with the place of the tile's first entry of each bin.
  __device__ void find_starts(int tile, const Bucket<Position>& bucket, Position* starts) const {
    const int rows = needs_of(bucket.count).rows;
    const int in_bucket = tile - bucket.first_tile;
    const bool starts_group = in_bucket % (1 << group_bits) == 0;
    const std::uint16_t* const earlier = counts_of(tile);
    const auto set_each = [&](const auto& group_start) {
#pragma unroll 4
      for (int bin = thread_index(); bin < digit.bins(); bin += tile_threads)
        starts[bin] = bucket.first + group_start(bin) + (starts_group ? 0 : earlier[bin]);
    };
    if (rows == 0) return set_each([&](int bin) { return counts_of(bucket.first_tile)[bin]; });
    const Position* const first = row(bucket.first_row);
    const Position* const own = row(bucket.first_row + (in_bucket >> group_bits));
    const Position* const end = row(bucket.first_row + rows);
    set_each([&](int bin) {
      return (end[bin] - first[bin]) + ((own[bin + 1] - own[bin]) - (first[bin + 1] - first[bin]));
    });
  }
};

// What each kernel of a pass is given.
template <class Position>
struct Passes {
  std::array<Pass<Position>, 2> ways;
  const int* choice;
  Condition condition;

  [[nodiscard]] __device__ const Pass<Position>& chosen() const {
    return ways[choice == nullptr ? 0 : *choice];
  }
};

// The entries of one of a bucket's tiles.
template <class Position>
struct PassTile {
  Position first;
  int count;

  __device__ PassTile(const Bucket<Position>& bucket, int tile) {
    const Position before = static_cast<Position>(tile - bucket.first_tile) * order_size;
    first = bucket.first + before;
    count = static_cast<int>(std::min<Position>(bucket.count - before, Position{order_size}));
  }
};

// The indices of a tile, as ints with `shift` added.
__device__ inline Items<int> load_indices(WarpStriped striped, Indices array, Index first,
                                          int shift) {
  // Every supported device is little-endian, so the first half of a 64-bit index is enough.
  const int step = array.stride * (array.is_int64 ? 2 : 1);
  const int* __restrict__ const ints = array.as<int>() + first * step;
  Items<int> loaded =
      step == 1 ? striped.gather([=](int slot) { return ints[slot]; }, padding_key - shift)
                : striped.gather([=](int slot) { return ints[slot * step]; }, padding_key - shift);
  for (int& index : loaded) index += shift;
  return loaded;
}

// Numbers the buckets' tiles, groups and rows. Each block takes up to a bucket for each thread, and
// adds up the needs of all earlier ones for itself, which spares a scan and its launches.
template <class Position>
__global__ void __launch_bounds__(tile_threads) cut_buckets(Passes<Position> passes) {
  __shared__ std::array<Bucket<Position>, tile_threads> buckets;
  __shared__ std::array<int, tile_threads> first_groups;
  __shared__ std::array<int, tile_threads> end_tiles;
  if (!passes.condition.holds()) return;
  const Pass<Position>& pass = passes.chosen();
  const auto share = static_cast<int>(divide_up(pass.buckets, grid_blocks()));
  const Tile own = Tile::at(block_index() * share, share, pass.buckets);
  if (pass.buckets == 1 || own.count == 0) return;
  const int* const offsets = pass.bucket_offsets;
  BucketTotals before{};
#pragma unroll 4
  for (int i = thread_index(); i < own.first; i += tile_threads) {
    const BucketTotals needs = pass.needs_of(offsets[i + 1] - offsets[i]);
    before = {before.tiles + needs.tiles, before.groups + needs.groups, before.rows + needs.rows};
  }
  const int number = own.first + min(thread_index(), own.count - 1);
  const int count = offsets[number + 1] - offsets[number];
  const BucketTotals needs = pass.needs_of(count);
  const auto first_of = [&](int BucketTotals::*what) {
    return block_prefix_sum(before.*what).total +
           block_prefix_sum(thread_index() < own.count ? needs.*what : 0).before;
  };
  const int first_tile = first_of(&BucketTotals::tiles);
  const int first_group = first_of(&BucketTotals::groups);
  const int first_row = first_of(&BucketTotals::rows);
  buckets[thread_index()] = {offsets[number], count, number, first_tile, first_row};
  first_groups[thread_index()] = first_group;
  end_tiles[thread_index()] = first_tile + needs.tiles;
  if (own.end() == pass.buckets && thread_index() == own.count - 1)
    *pass.totals = {first_tile + needs.tiles, first_group + needs.groups, first_row + needs.rows};
  __syncthreads();
  for (int tile = buckets[0].first_tile + thread_index(); tile < end_tiles[own.count - 1];
       tile += tile_threads) {
    const int i = lower_bound(end_tiles.data(), 0, own.count - 1, tile + 1);
    pass.bucket_of_tile[tile] = buckets[i];
    const int in_bucket = tile - buckets[i].first_tile;
    if (buckets[i].count > order_size && in_bucket % (1 << pass.group_bits) == 0)
      pass.first_tile_of_group[first_groups[i] + (in_bucket >> pass.group_bits)] = tile;
  }
}

template <class Position>
__device__ void count_group(const Pass<Position>& pass, int group) {
  __shared__ std::array<int, most_bins> counts;
  const Digit digit = pass.digit;
  const int first = pass.buckets == 1 ? group << pass.group_bits : pass.first_tile_of_group[group];
  const Bucket<Position> bucket = pass.bucket_of(first);
  const BucketTotals needs = pass.needs_of(bucket.count);
  const auto save = [&](int tile) {
    for (int bin = thread_index(); bin < digit.bins(); bin += tile_threads)
      pass.counts_of(tile)[bin] = static_cast<std::uint16_t>(counts[bin]);
  };
  for (int bin = thread_index(); bin < digit.bins(); bin += tile_threads) counts[bin] = 0;
  const int end = min(first + (1 << pass.group_bits), bucket.first_tile + needs.tiles);
  for (int number = first; number < end; ++number) {
    const PassTile<Position> tile(bucket, number);
    const WarpStriped striped{tile.count};
    const Items<int> keys =
        load_indices(striped, pass.arrays.from.keys, tile.first, pass.arrays.from.shift);
    if (number > first) {
      __syncthreads();
      save(number);
    }
    __syncthreads();
    if (!striped.has_any()) continue;
    for_each_item([&](int k) { atomicAdd(&counts[digit.of(keys[k])], 1); });
    // The padding has gone to the last bin.
    if (!striped.has_all() && lane_index() == 0)
      atomicAdd(&counts[digit.bins() - 1], tile.count - striped.warp_end());
  }
  __syncthreads();
  const int total = scan_counts(counts.data(), digit.bins());
  __syncthreads();
  if (needs.rows == 0) return save(first);
  Position* const row =
      pass.row(bucket.first_row + ((first - bucket.first_tile) >> pass.group_bits));
  for (int bin = thread_index(); bin < table_stride(digit.bins()); bin += tile_threads)
    row[bin] = bin < digit.bins() ? counts[bin] : total;
}

template <class Position>
__global__ void __launch_bounds__(tile_threads, resident_blocks(tile_threads, 4))
    count_digits(Passes<Position> passes) {
  if (!passes.condition.holds()) return;
  const Pass<Position>& pass = passes.chosen();
  const int groups = pass.needed().groups;
  if (block_index() == 0 && thread_index() == 0) *pass.tiles_drawn = 0;
  for (Index group = block_index(); group < groups; group += grid_blocks())
    count_group(pass, static_cast<int>(group));
}

inline constexpr int table_scan_threads = 1024;

// A block for each sector of a row. Its threads share out the rows.
template <class Position>
__global__ void __launch_bounds__(table_scan_threads) scan_rows(Passes<Position> passes) {
  constexpr int parts = table_scan_threads / table_padding;
  constexpr int together = 8;
  __shared__ std::array<Position, table_scan_threads> sums;
  if (!passes.condition.holds()) return;
  const Pass<Position>& pass = passes.chosen();
  const int rows = pass.needed().rows;
  const int bin = static_cast<int>(block_index()) * table_padding + thread_index() % table_padding;
  if (rows == 0 || bin >= table_stride(pass.digit.bins())) return;
  const int length = (rows + parts - 1) / parts;
  const Tile own = Tile::at(Index{thread_index() / table_padding} * length, length, rows);
  Position sum = 0;
#pragma unroll 8
  for (int row = own.first; row < own.end(); ++row) sum += pass.row(row)[bin];
  Position through = sum;
  for (int distance = table_padding; distance < table_scan_threads; distance *= 2) {
    sums[thread_index()] = through;
    __syncthreads();
    if (thread_index() >= distance) through += sums[thread_index() - distance];
    __syncthreads();
  }
  if (thread_index() / table_padding == parts - 1) pass.row(rows)[bin] = through;
  sum = through - sum;
  for (int first = own.first; first < own.end(); first += together) {
    std::array<Position, together> counts{};
#pragma unroll
    for (int k = 0; k < together; ++k) {
      if (first + k < own.end()) counts[k] = pass.row(first + k)[bin];
    }
#pragma unroll
    for (int k = 0; k < together; ++k) {
      if (first + k < own.end()) pass.row(first + k)[bin] = sum;
      sum += counts[k];
    }
  }
}

}  // namespace sparsebridge::impl
