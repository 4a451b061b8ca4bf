// What kernels may ask of a warp. Every lane must make the same call.
#pragma once

#include <cstdint>

namespace sparsebridge::impl {

inline constexpr int warp_size = 32;
using LaneMask = std::uint32_t;

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
inline constexpr int resident_threads = 1024;
#elif __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
inline constexpr int resident_threads = 2048;
#else
inline constexpr int resident_threads = 1536;
#endif

// The second launch bound: as many of the wanted blocks as can share a processor.
__host__ __device__ constexpr int resident_blocks(int threads, int wanted) {
  return wanted * threads <= resident_threads ? wanted : resident_threads / threads;
}

__device__ inline LaneMask ballot(bool vote) { return __ballot_sync(~0U, vote); }
__device__ inline int count_lanes(LaneMask lanes) { return __popc(lanes); }
__device__ inline int shuffle(int value, int lane) { return __shfl_sync(~0U, value, lane); }
__device__ inline int shuffle_up(int value, int distance) {
  return __shfl_up_sync(~0U, value, distance);
}
__device__ inline void sync_warp() { __syncwarp(); }

// Any lane may call this alone. It starts a line of memory on its way to the cache.
__device__ inline void prefetch_line(const void* address) {
  asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
}

}  // namespace sparsebridge::impl
