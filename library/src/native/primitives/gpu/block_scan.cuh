#pragma once

#include <utility>

#include "native/primitives/gpu/launch.cuh"

namespace sparsebridge::impl {

struct PrefixSum {
  int before;
  int total;
};

// Right for the first `Lanes` lanes of the warp, all of whose lanes must call it.
template <int Lanes>
__device__ int sum_through_lane(int value) {
#pragma unroll
  for (int distance = 1; distance < Lanes; distance *= 2) {
    const int earlier = shuffle_up(value, distance);
    if (lane_index() >= distance) value += earlier;
  }
  return value;
}

// Sums `value` over the threads of the block, all of which must call it.
template <int Threads = tile_threads>
__device__ PrefixSum block_prefix_sum(int value) {
  constexpr int warps = Threads / warp_size;
  __shared__ std::array<int, warps> warp_totals;
  const int through = sum_through_lane<warp_size>(value);
  __syncthreads();  // An earlier call may still be reading.
  if (lane_index() == warp_size - 1) warp_totals[warp_index()] = through;
  __syncthreads();
  const int own = lane_index() < warps ? warp_totals[lane_index()] : 0;
  const int warps_through = sum_through_lane<warps>(own);
  return {through - value + shuffle(warps_through - own, warp_index()),
          shuffle(warps_through, warps - 1)};
}

// Replaces the shared counts by their exclusive sums, and returns the total. The whole block calls
// it, between two barriers.
__device__ inline int scan_counts(int* counts, int bins) {
  // An odd length spreads the threads over the banks.
  const int length = bins / tile_threads | 1;
  const Tile own = Tile::at(thread_index() * length, length, bins);
  int sum = 0;
  for (int bin = own.first; bin < own.end(); ++bin) sum += counts[bin];
  const PrefixSum sums = block_prefix_sum(sum);
  sum = sums.before;
  for (int bin = own.first; bin < own.end(); ++bin) sum += std::exchange(counts[bin], sum);
  return sums.total;
}

}  // namespace sparsebridge::impl
