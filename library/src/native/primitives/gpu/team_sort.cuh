// A bitonic sort in the registers of a few neighbouring lanes.
#pragma once

#include "native/primitives/gpu/launch.cuh"

namespace sparsebridge::impl {

// Compares each key with the one whose place differs in the bits of `flip`.
template <std::size_t Run>
__device__ void exchange_own(std::array<int, Run>& keys, int flip) {
#pragma unroll
  for (int k = 0; k < static_cast<int>(Run); ++k) {
    if ((k ^ flip) < k) continue;
    const int least = min(keys[k], keys[k ^ flip]);
    keys[k ^ flip] = max(keys[k], keys[k ^ flip]);
    keys[k] = least;
  }
}

// The same between lanes. A mirrored exchange pairs the first key of one with the last of the
// other.
template <bool IsMirrored, std::size_t Run>
__device__ void exchange_with_lane(std::array<int, Run>& keys, int flip) {
  const int partner = lane_index() ^ flip;
  std::array<int, Run> others;
#pragma unroll
  for (std::size_t k = 0; k < Run; ++k)
    others[k] = shuffle(keys[IsMirrored ? Run - 1 - k : k], partner);
#pragma unroll
  for (std::size_t k = 0; k < Run; ++k)
    keys[k] = lane_index() < partner ? min(keys[k], others[k]) : max(keys[k], others[k]);
}

// Each lane ends with a run of the sorted keys, so that most exchanges stay within a lane. Both
// counts are powers of two, and the whole warp calls it.
template <int Lanes, std::size_t Run>
__device__ void sort_with_team(std::array<int, Run>& keys) {
  constexpr int run = Run;
  const auto finish_merge = [&](int size) {
#pragma unroll
    for (int distance = run / 2; distance > 0; distance /= 2) {
      if (distance < size) exchange_own(keys, distance);
    }
  };
#pragma unroll
  for (int size = 1; size < run; size *= 2) {
    exchange_own(keys, 2 * size - 1);
    finish_merge(size);
  }
#pragma unroll 1
  for (int lanes = 1; lanes < Lanes; lanes *= 2) {
    exchange_with_lane<true>(keys, 2 * lanes - 1);
#pragma unroll 1
    for (int distance = lanes / 2; distance > 0; distance /= 2)
      exchange_with_lane<false>(keys, distance);
    finish_merge(run);
  }
}

}  // namespace sparsebridge::impl
