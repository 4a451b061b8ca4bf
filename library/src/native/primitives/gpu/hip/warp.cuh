// What kernels may ask of a wavefront. Every lane must make the same call.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>

namespace sparsebridge::impl {

// A warp is a wavefront, whose size differs between the architectures and options of one build. So
// only device code may use this. Where the compiler leaves the size open, as for SPIR-V, a warp is
// 32 lanes: a whole wavefront or half of one.
#if __has_builtin(__builtin_amdgcn_ballot_w32)
inline constexpr int warp_size = 32;
#elif __has_builtin(__builtin_amdgcn_ballot_w64) || !defined(__HIP_DEVICE_COMPILE__)
inline constexpr int warp_size = 64;
#else
inline constexpr int warp_size = __AMDGCN_WAVEFRONT_SIZE;  // Newer compilers deprecate it.
#endif
using LaneMask = std::uint64_t;

// The second launch bound. HIP counts wavefronts there, not blocks, so it is left at 1.
constexpr int resident_blocks(int /*threads*/, int /*wanted*/) { return 1; }

__device__ inline LaneMask ballot(bool vote) {
  const LaneMask votes = __ballot(static_cast<int>(vote));
  if (warpSize == warp_size) return votes;
  return static_cast<std::uint32_t>(votes >> (threadIdx.x & warp_size));
}
__device__ inline int count_lanes(LaneMask lanes) { return static_cast<int>(__popcll(lanes)); }
__device__ inline int first_lane(LaneMask lanes) { return __builtin_ctzll(lanes); }
__device__ inline int shuffle(int value, int lane) { return __shfl(value, lane, warp_size); }
__device__ inline int shuffle_up(int value, int distance) {
  return __shfl_up(value, distance, warp_size);
}

// Lanes run in step, so it is enough that the compiler keeps their memory accesses in order.
__device__ inline void sync_warp() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

// These GPUs have no instruction for it.
__device__ inline void prefetch_line(const void*) {}

__device__ inline const char* row_address(const char* base, unsigned row, unsigned bytes) {
  return base + std::uint64_t{row} * bytes;
}

// For a word that another block writes while the kernel runs. They order no other access.
template <class Word>
__device__ Word load_fresh(const Word* address) {
  return __atomic_load_n(address, __ATOMIC_RELAXED);
}
template <class Word>
__device__ void store_fresh(Word* address, Word value) {
  __atomic_store_n(address, value, __ATOMIC_RELAXED);
}

// Sets a flag, after all that the warp wrote before its last sync_warp().
__device__ inline void release_flag(int* flag) { __atomic_store_n(flag, 1, __ATOMIC_RELEASE); }
// Between seeing such a flag and reading what it stands for with load_fresh().
__device__ inline void acquire_for_fresh_loads() {
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
}

// Plain accesses, since the hints for the caches have not been measured on these GPUs.
template <class T>
__device__ T load_once(const T* address) {
  return *address;
}
template <class T>
__device__ void store_once(T* address, const T& value) {
  *address = value;
}

}  // namespace sparsebridge::impl
