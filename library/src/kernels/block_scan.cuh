#pragma once

#include "kernels/launch.cuh"

namespace sparsebridge::impl {

struct PrefixSum {
  int before;
  int total;
};

// Sums `value` over the threads of the block, all of which must call it.
template <int Threads = tile_threads>
__device__ PrefixSum block_prefix_sum(int value) {
  constexpr int warps = Threads / warp_size;
  __shared__ std::array<int, warps> warp_totals;
  int through = value;
#pragma unroll
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const int earlier = shuffle_up(through, distance);
    if (lane_index() >= distance) through += earlier;
  }
  __syncthreads();  // An earlier call may still be reading.
  if (lane_index() == warp_size - 1) warp_totals[warp_index()] = through;
  __syncthreads();
  PrefixSum sum{through - value, 0};
#pragma unroll
  for (int warp = 0; warp < warps; ++warp) {
    if (warp < warp_index()) sum.before += warp_totals[warp];
    sum.total += warp_totals[warp];
  }
  return sum;
}

}  // namespace sparsebridge::impl
