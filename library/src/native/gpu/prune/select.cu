// A selection narrows an interval of magnitudes until it holds one. A sample gives a first interval
// of a few percent of the values. The first round reads all values, counts those below the
// interval, and keeps those inside it. Later rounds read only these. Each round cuts the interval
// into bins, and goes on with the bin that holds the wanted rank. An unlucky sample or many equal
// values cost more passes over the values, and never change the result.
#include <functional>
#include <limits>

#include "core/workspace.hpp"
#include "native/primitives/gpu/launch.cuh"
#include "native/primitives/magnitude.hpp"
#include "ops/prune.hpp"

namespace sparsebridge::impl {
namespace {

constexpr int digit_bits = 11;
constexpr int bin_count = 1 << digit_bits;
constexpr int bins_per_thread = bin_count / tile_threads;

constexpr int sample_size = 4096;
// In the sample's order, the median's place has a standard deviation of 32, and others less.
constexpr int sample_margin = 104;
// That margin on either side holds a twentieth of the values, so this leaves some slack.
constexpr int values_per_candidate = 16;

using Count = unsigned long long;  // The 64-bit type that atomics take.

// It starts as zeros.
struct Selection {
  std::array<Count, bin_count> bins;
  Count low;  // The interval, with both ends.
  Count high;
  Count smaller;              // The magnitudes below it, once the first round has counted them.
  Count just_below;           // Of those, the ones that equal the lower bracket.
  Count greatest;             // Of the magnitudes that this round has found in it.
  Count complement_of_least;  // So that it too starts at 0, and is found with atomicMax.
  int finished_blocks;
  int sample_missed;
  int is_done;
};

template <class Bits>
struct Select {
  DenseValues values;
  Count rank;
  Bits* found;
  int blocks;
  int room;  // For the candidates of each block.
  Selection* selection;
  int* candidate_counts;
  Bits* candidates;

  Select(Carver& carver, const Device& device, const SelectMagnitude& op)
      : values(op.input),
        rank(op.rank),
        found(static_cast<Bits*>(op.magnitude)),
        // Few blocks, since each one adds its bins to the shared ones.
        blocks(static_cast<int>(looping_grid(device, divide_up(values.count, 2 * tile_size), 4))),
        room(static_cast<int>(
            std::min<Index>(values.count / values_per_candidate / blocks, int_max / 2))),
        selection(carver.take<Selection>(1)),
        candidate_counts(carver.take<int>(blocks)),
        candidates(carver.take<Bits>(Index{blocks} * room)) {}

  [[nodiscard]] __device__ Bits magnitude(Index i) const {
    return Magnitude<Bits>::of(static_cast<const Bits*>(values.data)[values.place_of(i)]);
  }
};

// The threads that rank one magnitude of the sample together.
constexpr int sample_team = 8;
constexpr int sample_blocks = sample_size * sample_team / tile_threads;

// Every block loads the sample, and ranks a part of it by counting.
template <class Bits>
__global__ void __launch_bounds__(tile_threads) bracket_rank(Select<Bits> select) {
  __shared__ std::array<Bits, sample_size> sample;
  __shared__ std::array<int, tile_threads / sample_team> ranks;
  const auto count = static_cast<double>(select.values.count);
#pragma unroll
  for (int k = 0; k < sample_size / tile_threads; ++k) {
    // One from each stretch, at a place that no period of the matrix follows.
    const unsigned hash = slot_of(k) * 0x9E3779B9U;
    const double place = slot_of(k) + ((hash ^ hash >> 15) * 0x85EBCA6BU) * 0x1p-32;
    sample[slot_of(k)] = select.magnitude(
        std::min(static_cast<Index>(place / sample_size * count), select.values.count - 1));
  }
  const int team = thread_index() % ranks.size();
  if (thread_index() == team) ranks[team] = 0;
  __syncthreads();
  const int own = static_cast<int>(block_index() * ranks.size()) + team;
  const Bits magnitude = sample[own];
  int rank = 0;
#pragma unroll 8
  for (int other = thread_index() / ranks.size(); other < sample_size; other += sample_team)
    rank += sample[other] < magnitude + (other < own ? 1 : 0) ? 1 : 0;
  atomicAdd(&ranks[team], rank);
  __syncthreads();
  if (thread_index() != team) return;
  const auto wanted = static_cast<int>(static_cast<double>(select.rank) / count * sample_size);
  // The interval starts just above its lower bracket, which is often a common value such as 0.
  const Bits above = std::min<Bits>(magnitude + 1, Magnitude<Bits>::sign - 1);
  if (ranks[team] == wanted - sample_margin) select.selection->low = above;
  if (ranks[team] == wanted + sample_margin) select.selection->high = above;
  if (own == 0 && wanted + sample_margin >= sample_size)
    select.selection->high = Magnitude<Bits>::sign - 1;
}

__device__ int bin_shift(Count low, Count high) {
  return max(64 - __clzll(static_cast<long long>(high - low)) - digit_bits, 0);
}

// What a block finds in one round.
struct Tally {
  std::array<int, bin_count> bins;
  std::array<Count, tile_threads> numbers;
  int candidates;
  bool is_last;

  // Returns to each thread the numbers of the threads up to it, combined. The whole block calls it.
  template <class Combine>
  __device__ Count through_thread(Count own, const Combine& combine) {
    for (int distance = 1; distance < tile_threads; distance *= 2) {
      numbers[thread_index()] = own;
      __syncthreads();
      if (thread_index() >= distance) own = combine(own, numbers[thread_index() - distance]);
      __syncthreads();
    }
    return own;
  }
};

// Calls body(magnitude(i)) for each i below `count` in every `step`-th tile.
template <class MagnitudeAt, class Body>
__device__ void for_each_magnitude(Index first_tile, Index step, Index count,
                                   const MagnitudeAt& magnitude, const Body& body) {
  for (Index first = first_tile * tile_size; first < count; first += step * tile_size) {
    const int size = Tile::at(0, tile_size, count - first).count;
    std::array<decltype(magnitude(0)), tile_items> loaded{};
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      if (slot_of(k) < size) loaded[k] = magnitude(first + slot_of(k));
    }
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      if (slot_of(k) < size) body(loaded[k]);
    }
  }
}

// The block that finishes last calls it. It sets the next interval, and clears the bins.
template <class Bits>
__device__ void choose_bin(const Select<Bits>& select, Tally& tally) {
  volatile Selection& selection = *select.selection;
  volatile Count* const bins = select.selection->bins.data() + thread_index() * bins_per_thread;
  const Count low = selection.low;
  const Count high = selection.high;
  const Count least = ~selection.complement_of_least;
  const Count greatest = selection.greatest;
  const Count below = selection.smaller;
  const Count just_below = selection.just_below;
  std::array<Count, bins_per_thread> counts{};
  Count sum = 0;
  for (int k = 0; k < bins_per_thread; ++k) sum += counts[k] = bins[k];
  for (int k = 0; k < bins_per_thread; ++k) bins[k] = 0;
  Count smaller = below + tally.through_thread(sum, std::plus<>()) - sum;
  const auto go_on = [&](Count from, Count to, Count before) {
    selection.low = from;
    selection.high = to;
    selection.smaller = before;
    selection.greatest = 0;
    selection.complement_of_least = 0;
    selection.finished_blocks = 0;
    selection.is_done = from == to ? 1 : 0;
    *select.found = static_cast<Bits>(from);
  };
  const int shift = bin_shift(low, high);
  for (int k = 0; k < bins_per_thread; ++k) {
    const Count from = low + (static_cast<Count>(thread_index() * bins_per_thread + k) << shift);
    if (smaller <= select.rank && select.rank - smaller < counts[k])
      go_on(std::max(from, least), std::min(from + ((Count{1} << shift) - 1), greatest), smaller);
    smaller += counts[k];
  }
  if (thread_index() != tile_threads - 1 || (below <= select.rank && select.rank < smaller)) return;
  selection.sample_missed = 1;
  if (select.rank >= smaller) return go_on(high + 1, Magnitude<Bits>::sign - 1, smaller);
  go_on(select.rank >= below - just_below ? low - 1 : 0, low - 1, 0);
}

template <class Bits>
__global__ void __launch_bounds__(tile_threads, resident_blocks(tile_threads, 4))
    narrow_interval(Select<Bits> select, bool is_first) {
  __shared__ Tally tally;
  Selection& selection = *select.selection;
  if (selection.is_done != 0) return;
  const auto low = static_cast<Bits>(selection.low);
  const auto width = static_cast<Bits>(selection.high - low);
  const int shift = bin_shift(0, width);
  for (int k = 0; k < bins_per_thread; ++k) tally.bins[slot_of(k)] = 0;
  if (thread_index() == 0) tally.candidates = 0;
  __syncthreads();

  Bits* const candidates = select.candidates + block_index() * select.room;
  int smaller = 0;
  int just_below = 0;
  Bits least = std::numeric_limits<Bits>::max();
  Bits greatest = 0;
  const auto count = [&](Bits magnitude) {
    smaller += magnitude < low ? 1 : 0;
    just_below += magnitude + 1 == low ? 1 : 0;
    if (magnitude - low > width) return;
    atomicAdd(&tally.bins[(magnitude - low) >> shift], 1);
    least = std::min(least, magnitude);
    greatest = std::max(greatest, magnitude);
    if (!is_first) return;
    const int place = atomicAdd(&tally.candidates, 1);
    if (place < select.room) candidates[place] = magnitude;
  };
  const int kept = is_first ? 0 : select.candidate_counts[block_index()];
  if (is_first || selection.sample_missed != 0 || kept > select.room) {
    const auto* const data = static_cast<const Bits*>(select.values.data);
    if (select.values.rows == select.values.leading) {
      for_each_magnitude(
          block_index(), grid_blocks(), select.values.count,
          [&](Index i) { return Magnitude<Bits>::of(data[i]); }, count);
    } else {
      for_each_magnitude(
          block_index(), grid_blocks(), select.values.count,
          [&](Index i) { return select.magnitude(i); }, count);
    }
  } else {
    for_each_magnitude(
        0, 1, kept, [&](Index i) { return candidates[i]; }, count);
  }

  const bool is_last_thread = thread_index() == tile_threads - 1;
  if (is_first) {
    const Count sum = tally.through_thread(smaller, std::plus<>());
    const Count equal = tally.through_thread(just_below, std::plus<>());
    if (is_last_thread) {
      atomicAdd(&selection.smaller, sum);
      atomicAdd(&selection.just_below, equal);
      select.candidate_counts[block_index()] = tally.candidates;
    }
  }
  if (__syncthreads_or(least <= greatest) != 0) {
    const auto larger = [](Count a, Count b) { return std::max(a, b); };
    const Count most = tally.through_thread(greatest, larger);
    const Count complement = tally.through_thread(~Count{least}, larger);
    if (is_last_thread) {
      atomicMax(&selection.greatest, most);
      atomicMax(&selection.complement_of_least, complement);
    }
    for (int k = 0; k < bins_per_thread; ++k) {
      const int found = tally.bins[slot_of(k)];
      if (found > 0) atomicAdd(&selection.bins[slot_of(k)], static_cast<Count>(found));
    }
  }
  __threadfence();
  __syncthreads();
  if (is_last_thread) tally.is_last = atomicAdd(&selection.finished_blocks, 1) == grid_blocks() - 1;
  __syncthreads();
  if (!tally.is_last) return;
  __threadfence();
  choose_bin(select, tally);
}

}  // namespace

std::size_t workspace_size(const Device& device, const SelectMagnitude& op) {
  std::size_t bytes = 0;
  with_bits(op.input.values.type,
            [&]<class Bits>(Bits) { bytes = size_of_layout<Select<Bits>>(device, op); });
  return bytes;
}

void run(const Device& device, const SelectMagnitude& op) {
  with_bits(op.input.values.type, [&]<class Bits>(Bits) {
    const auto select = carve<Select<Bits>>(op.workspace, device, op);
    device.zero(select.selection, sizeof(Selection));
    launch(device, bracket_rank<Bits>, sample_blocks, select);
    // One round more than the digits need, in case the sample misses.
    for (int round = 0; round <= divide_up(Magnitude<Bits>::bit_count, digit_bits); ++round)
      launch(device, narrow_interval<Bits>, select.blocks, select, round == 0);
  });
}

}  // namespace sparsebridge::impl
