// The parallel loop that unified/ is written in, on a GPU.
#pragma once

#include "kernels/launch.cuh"

namespace sparsebridge::impl {

template <class Body>
__global__ void run_each(Index count, Body body) {
  for (Index i = block_index() * tile_threads + thread_index(); i < count;
       i += grid_blocks() * tile_threads) {
    body(i);
  }
}

// Calls body(i) for each i below `count`, in any order. The last argument is the cost of one call.
template <class Body>
void for_each(const Device& device, Index count, const Body& body, Index /*cost*/ = 1) {
  constexpr Index most_blocks = 1 << 22;
  if (count > 0) {
    launch(device, run_each<Body>, std::min(divide_up(count, tile_threads), most_blocks), count,
           body);
  }
}

// For values that are not negative.
__device__ inline void raise_to(Index* maximum, Index value) {
  if (*maximum < value) {
    atomicMax(reinterpret_cast<unsigned long long*>(maximum),
              static_cast<unsigned long long>(value));
  }
}

__device__ inline int count_bits(std::uint32_t bits) { return count_lanes(bits); }

}  // namespace sparsebridge::impl
