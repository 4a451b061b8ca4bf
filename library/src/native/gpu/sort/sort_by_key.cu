// Entries are partitioned by the high bits of their keys into buckets of about a tile, and a last
// pass orders each bucket by the low bits. That pass writes whole lines, and its counts are the
// offsets. Random keys reach their buckets in two passes, since one would write runs too short for
// memory. But in most matrices the keys of a tile lie near each other, and then one wide pass does.
// A sample tells which. Keys that outnumber the entries would leave the buckets nearly empty, so
// those are sorted from the lowest digit up, and searched for the offsets.
#include <bit>

#include "native/gpu/sort/conditional.hpp"
#include "native/gpu/sort/sort_by_key.hpp"
#include "native/primitives/gpu/block_scan.cuh"

namespace sparsebridge::impl {
namespace {

constexpr int most_bits = RadixPass::most_bits;
constexpr int sample_threads = 1024;
constexpr int sampled_tiles = 8;

// Sets `choice` to 1 if the sampled tiles use at most so many bins of the digit on average, else 0.
__global__ void __launch_bounds__(sample_threads)
    sample_tiles(Triplets from, int entries, Digit digit, int most_used, int* choice,
                 Condition condition) {
  constexpr int items = RadixPass::tile_entries / sample_threads;
  __shared__ std::array<std::array<bool, 1 << most_bits>, sampled_tiles> is_used;
  if (!condition.holds()) return;
  std::array<int, sampled_tiles * items> bins{};
#pragma unroll
  for (int k = 0; k < sampled_tiles * items; ++k) {
    const int first = entries / (2 * sampled_tiles) * (k / items * 2 + 1);
    const int position = min(first + slot_of<sample_threads>(k % items), entries - 1);
    bins[k] = digit.of(static_cast<int>(from.keys[position]) + from.shift);
  }
  const auto for_own_bins = [&](const auto& body) {
    for (auto& tile : is_used) {
      for (int bin = thread_index(); bin < digit.bins(); bin += sample_threads) body(tile[bin]);
    }
  };
  for_own_bins([](bool& flag) { flag = false; });
  __syncthreads();
#pragma unroll
  for (int k = 0; k < sampled_tiles * items; ++k) is_used[k / items][bins[k]] = true;
  __syncthreads();
  int used = 0;
  for_own_bins([&](bool flag) { used += flag ? 1 : 0; });
  used = block_prefix_sum<sample_threads>(used).total;
  if (thread_index() == 0) *choice = used <= sampled_tiles * most_used ? 1 : 0;
}

int buckets_above(int keys, Digit digit) { return ((keys - 1) >> (digit.shift + digit.bits)) + 1; }

KeyDigits digits_of(int bits, int middle, int low) {
  return {{middle + low, bits - middle - low}, {low, middle}, {0, low}};
}

std::array<KeyDigits, 2> ways_for(const Device& device, int entries, int keys, bool is_in_place) {
  // Up to this many, all that a pass writes stays in the cache, and runs of any length do.
  const Index cached_entries = Index{16} * 1024 * device.processors();
  // On average. A bucket of one tile needs no counts.
  constexpr int fullest_bucket = RadixPass::tile_entries * 21 / 20;
  // With so few bins, runs are long however many tiles a bucket has.
  constexpr int least_low_bits = 6;

  const int bits = bits_of_keys(keys - 1);
  const int widest = entries <= cached_entries ? most_bits : RadixPass::usual_bits;
  if (bits <= widest && !is_in_place) return {digits_of(bits, 0, bits)};
  if (keys > entries) return {};
  const auto fitting = static_cast<std::uint64_t>(Index{fullest_bucket} * keys / entries);
  const int low = std::clamp(static_cast<int>(std::bit_width(fitting)) - 1,
                             std::min(least_low_bits, bits - 1), std::min(most_bits, bits - 1));
  const int buckets = buckets_above(keys, {0, low});
  if (buckets <= 1 << widest) return {digits_of(bits, 0, low)};
  // As many bins in the one pass as in the other, within a factor of two.
  const KeyDigits any = digits_of(bits, bits_of_keys(buckets) / 2, low);
  if (bits > 2 * most_bits) return {any};
  return {any, digits_of(bits, 0, std::max(low, bits - most_bits))};
}

RadixPass::Size size_of(int keys, Digit digit) {
  return digit.bits == 0 ? RadixPass::Size{}
                         : RadixPass::Size{digit.bits, buckets_above(keys, digit)};
}

}  // namespace

SortByKey::SortByKey(Carver& carver, const Device& device, int entries, int keys, bool is_in_place)
    : entries_(entries),
      keys_(keys),
      ways_(ways_for(device, entries, keys, is_in_place)),
      choice_(carver.take<int>(1)),
      pass_(
          carver, entries,
          {size_of(keys, ways_[0].top), size_of(keys, ways_[0].middle), size_of(keys, ways_[0].low),
           size_of(keys, ways_[1].top), size_of(keys, ways_[1].low)}) {}

int SortByKey::passes() const {
  return has_buckets() ? ways_[0].count() : Digits(keys_ - 1, RadixPass::usual_bits).count();
}

void SortByKey::run(const Device& device, const PassArrays& arrays, const PassTargets& targets,
                    Condition condition) const {
  // From about this many runs in a tile, two narrow passes are quicker than a wide one.
  constexpr int most_tile_runs = 400;
  const int* const choice = ways_[1].count() > 0 ? choice_ : nullptr;
  if (choice != nullptr) {
    launch<sample_threads>(device, sample_tiles, 1, arrays.from, entries_, ways_[1].top,
                           most_tile_runs, choice_, condition);
  }
  if (has_buckets()) return run_steps(device, steps_for(arrays, targets), choice, condition);
  PassArrays first = arrays;
  const KeyOffsets to = std::exchange(first.key_offsets, {});
  pass_.sort(device, first, targets, Digits(keys_ - 1, RadixPass::usual_bits), condition);
  run_if(condition, device,
         CooToCsr{coo_matrix(keys_, 1, entries_, targets.result.shift, targets.result.keys),
                  csr_matrix(keys_, 1, entries_, to.base, to.offsets)});
}

void SortByKey::run_and_number(const Device& device, const PassArrays& arrays,
                               const PassTargets& targets) const {
  Steps steps = steps_for(arrays, targets);
  PassArrays& second = steps[ways_[0].middle.bits > 0 ? 1 : 2][0].arrays;
  second.from.values = nullptr;
  second.numbers_entries = true;
  run_steps(device, steps, nullptr, {});
}

void SortByKey::partition(const Device& device, const PassArrays& arrays) const {
  pass_.run(device, {PassWork{arrays, ways_[0].top}}, nullptr, {});
}

SortByKey::Steps SortByKey::steps_for(const PassArrays& arrays, const PassTargets& targets) const {
  Steps steps{};
  for (int way = 0; way < 2; ++way) {
    const std::array digits{ways_[way].top, ways_[way].middle, ways_[way].low};
    PassArrays next = arrays;
    int passes_after = ways_[way].count();
    for (int step = 0; step < 3; ++step) {
      const Digit digit = digits[step];
      if (digit.bits == 0) continue;
      next.to = targets(--passes_after);
      next.key_offsets = passes_after == 0 ? arrays.key_offsets
                                           : KeyOffsets{pass_.bucket_offsets(),
                                                        buckets_above(keys_, {digit.shift, 0})};
      steps[step][way] = {next, digit, buckets_above(keys_, digit)};
      next = {next.to, {}, next.type};
    }
  }
  return steps;
}

void SortByKey::run_steps(const Device& device, const Steps& steps, const int* choice,
                          Condition condition) const {
  for (const auto& step : steps) {
    if (step[0].digit.bits > 0) pass_.run(device, step, choice, condition);
  }
}

bool keys_are_scattered(const Device& device, Triplets from, int entries, int keys) {
  const int shift = std::max(bits_of_keys(keys - 1) - RadixPass::usual_bits, 0);
  const ScratchIndices is_near(device, 1, false);
  launch<sample_threads>(
      device, sample_tiles, 1, from, entries, Digit{shift, RadixPass::usual_bits},
      buckets_above(keys, {shift, 0}) * 3 / 4, is_near.array.as<int>(), Condition{});
  return device.read(is_near.array.as<int>()) == 0;
}

}  // namespace sparsebridge::impl
