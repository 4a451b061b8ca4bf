// Threads that work on one row together. All threads of the warp, or block, make the same calls.
#pragma once

#include "native/primitives/gpu/block_scan.cuh"

namespace sparsebridge::impl {

// A power of two of neighbouring lanes.
struct LaneTeam {
  int size;

  [[nodiscard]] __device__ int rank() const { return thread_index() & (size - 1); }
  // A loop runs for as long as any team of the warp needs it.
  [[nodiscard]] __device__ static bool goes_on(bool has_more) { return ballot(has_more) != 0; }
  [[nodiscard]] __device__ LaneMask votes(bool vote) const {
    return ballot(vote) >> (lane_index() - rank()) & ((LaneMask{2} << (size - 1)) - 1);
  }
  // How many lanes vote for it before the first that does not.
  [[nodiscard]] __device__ int leading(bool vote) const {
    const LaneMask against = votes(!vote);
    return against == 0 ? size : first_lane(against);
  }
  template <class T>
  [[nodiscard]] __device__ T sum(T value) const {
    for (int distance = 1; distance < size; distance *= 2)
      value += value_of_lane(value, lane_index() ^ distance);
    return value;
  }
  [[nodiscard]] __device__ PrefixSum count(bool vote) const {
    const LaneMask own = votes(vote);
    return {count_lanes(own & ((LaneMask{1} << rank()) - 1)), count_lanes(own)};
  }
};

struct BlockTeam {
  static constexpr int size = tile_threads;

  [[nodiscard]] __device__ static int rank() { return thread_index(); }
  [[nodiscard]] __device__ static bool goes_on(bool has_more) { return has_more; }
  [[nodiscard]] __device__ static PrefixSum count(bool vote) {
    return block_prefix_sum(vote ? 1 : 0);
  }
};

// A bitonic sort of any number of keys in global memory. Each merge starts by comparing mirror
// images, so every exchange goes upwards, and a partner past the end can be left out.
template <class Key>
__device__ void sort_with_block(Key* keys, Index count) {
  for (Index run = 1; run < count; run *= 2) {
    for (Index distance = run; distance > 0; distance /= 2) {
      __syncthreads();
      for (Index i = thread_index(); i < count; i += tile_threads) {
        const Index partner = i ^ (distance == run ? 2 * run - 1 : distance);
        if (partner <= i || partner >= count || keys[i] <= keys[partner]) continue;
        const Key larger = keys[i];
        keys[i] = keys[partner];
        keys[partner] = larger;
      }
    }
  }
  __syncthreads();
}

}  // namespace sparsebridge::impl
