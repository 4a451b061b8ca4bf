// HIP's device language, under the AMD backend's own header. WAVEFRONT is 32 or 64.
#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the names are HIP's.
#define __HIP_DEVICE_COMPILE__
#define __AMDGCN_WAVEFRONT_SIZE WAVEFRONT
#define warpSize WAVEFRONT
#define __global__
#define __device__
#define __launch_bounds__(...)
#define __shared__ static
#define __builtin_amdgcn_fence(...)
#define __builtin_amdgcn_wave_barrier() simt::meet(simt::Stop::wave_barrier)
#define threadIdx simt::position.thread
#define blockIdx simt::position.block
#define gridDim simt::position.grid

inline void __syncthreads() { simt::meet(simt::Stop::block_barrier); }
inline void __threadfence() {}
inline int __syncthreads_or(int vote) {
  return static_cast<int>(simt::meet(simt::Stop::block_barrier, vote).in_block);
}
inline int __clz(int bits) { return std::countl_zero(static_cast<unsigned>(bits)); }
inline int __clzll(long long bits) { return std::countl_zero(static_cast<std::uint64_t>(bits)); }
inline unsigned __popcll(std::uint64_t bits) { return std::popcount(bits); }
inline std::uint64_t __ballot(int vote) { return simt::meet(simt::Stop::ballot, vote).votes; }

inline int __shfl(int value, int lane, int width) {
  return static_cast<int>(simt::meet(simt::Stop::shuffle, value).values[lane % width]);
}

inline int __shfl_up(int value, int distance, int width) {
  const int lane = static_cast<int>(threadIdx.x) % width;
  return __shfl(value, lane < distance ? lane : lane - distance, width);
}
// NOLINTEND(bugprone-reserved-identifier)

inline int min(int a, int b) { return std::min(a, b); }
inline int max(int a, int b) { return std::max(a, b); }

// Only one thread runs at a time.
template <class T>
T atomicAdd(T* address, T value) {
  return std::exchange(*address, *address + value);
}

template <class T>
T atomicMax(T* address, T value) {
  return std::exchange(*address, std::max(*address, value));
}

inline int atomicMin(int* address, int value) {
  return std::exchange(*address, std::min(*address, value));
}

template <class T>
T atomicCAS(T* address, T expected, T value) {
  return std::exchange(*address, *address == expected ? value : *address);
}

inline unsigned atomicOr(unsigned* address, unsigned value) {
  return std::exchange(*address, *address | value);
}

#include "native/primitives/gpu/hip/warp.cuh"
