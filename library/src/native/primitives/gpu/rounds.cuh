// Rounds of work that depend on each other, in one launch, for when only the device knows how many
// there are. Blocks draw tickets for the items in order, and an item waits for the round before it.
// Its tickets are all held by blocks that are running, so the grid need not be resident at once.
#pragma once

#include "native/primitives/gpu/launch.cuh"

namespace sparsebridge::impl {

// Both are 0 before the launch.
struct Tickets {
  int drawn;
  int finished;
};

// Calls body(round, item) on this block's share of the items. The whole block calls it.
template <class Body>
__device__ void for_each_in_rounds(Tickets* tickets, int rounds, int items, const Body& body) {
  __shared__ int ticket;
  const int total = rounds * items;
  if (block_index() >= total) return;
  const volatile int& finished = tickets->finished;
  for (bool has_worked = false;; has_worked = true) {
    if (thread_index() == 0) {
      if (has_worked) atomicAdd(&tickets->finished, 1);
      const int drawn = atomicAdd(&tickets->drawn, 1);
      const int needed = drawn < total ? drawn - drawn % items : 0;
      while (finished < needed) {
      }
      ticket = drawn;
    }
    __syncthreads();
    if (ticket >= total) return;
    // Every thread fences, since on some AMD GPUs a block's wavefronts do not share a cache.
    __threadfence();
    body(ticket / items, ticket % items);
    __threadfence();
    __syncthreads();
  }
}

}  // namespace sparsebridge::impl
