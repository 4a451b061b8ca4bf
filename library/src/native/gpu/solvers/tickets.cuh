// Work that waits for other work is handed out by ticket, in an order in which it only ever waits
// for earlier tickets. Those are held by threads that are running, so nothing can wait for ever,
// however few blocks the device runs at once and in whatever order it starts them.
#pragma once

#include "native/primitives/gpu/launch.cuh"

namespace sparsebridge::impl {

// Enough blocks for the tiles of `lead` levels. More would only wait, and slow down the others.
// With long rows it fills the device, since such a row must start many levels before its turn.
inline Index blocks_ahead(const Device& device, Index tiles, Index levels, int lead,
                          bool has_long_rows) {
  const Index enough =
      std::max<Index>(lead * divide_up(tiles, std::max<Index>(levels, 1)), device.processors());
  return looping_grid(device, has_long_rows ? tiles : std::min(tiles, enough), 8);
}

// The whole warp calls it.
__device__ inline int ticket_for_warp(int* next) {
  return shuffle(lane_index() == 0 ? atomicAdd(next, 1) : 0, 0);
}

// The whole block calls it. It is a barrier too.
__device__ inline int ticket_for_block(int* next) {
  __shared__ int ticket;
  __syncthreads();
  if (thread_index() == 0) ticket = atomicAdd(next, 1);
  __syncthreads();
  return ticket;
}

}  // namespace sparsebridge::impl
