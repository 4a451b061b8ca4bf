// What kernels may ask of a warp. Every lane must make the same call.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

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
__device__ inline int first_lane(LaneMask lanes) { return __ffs(lanes) - 1; }
__device__ inline int shuffle(int value, int lane) { return __shfl_sync(~0U, value, lane); }
__device__ inline int shuffle_up(int value, int distance) {
  return __shfl_up_sync(~0U, value, distance);
}
__device__ inline void sync_warp() { __syncwarp(); }

// Any lane may call this alone. It starts a line of memory on its way to the cache.
__device__ inline void prefetch_line(const void* address) {
  asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
}

// base + row * bytes, in one instruction. The compiler would regroup the sum into three.
__device__ inline const char* row_address(const char* base, unsigned row, unsigned bytes) {
  const char* address;
  asm("mad.wide.u32 %0, %1, %2, %3;" : "=l"(address) : "r"(row), "r"(bytes), "l"(base));
  __builtin_assume(__isGlobal(address));
  return address;
}

// For a word of 4 or 8 bytes that another block writes while the kernel runs. These pass the
// processor's own cache, and order no other access.
template <class Word>
__device__ Word load_fresh(const Word* address) {
#if __CUDA_ARCH__ >= 700
  Word value;
  if constexpr (sizeof(Word) == 4) {
    asm volatile("ld.relaxed.gpu.global.b32 %0, [%1];" : "=r"(value) : "l"(address));
  } else {
    asm volatile("ld.relaxed.gpu.global.b64 %0, [%1];" : "=l"(value) : "l"(address));
  }
  return value;
#else
  return *static_cast<const volatile Word*>(address);
#endif
}

template <class Word>
__device__ void store_fresh(Word* address, Word value) {
#if __CUDA_ARCH__ >= 700
  if constexpr (sizeof(Word) == 4) {
    asm volatile("st.relaxed.gpu.global.b32 [%0], %1;" : : "l"(address), "r"(value));
  } else {
    asm volatile("st.relaxed.gpu.global.b64 [%0], %1;" : : "l"(address), "l"(value));
  }
#else
  *static_cast<volatile Word*>(address) = value;
#endif
}

// Sets a flag, after all that the warp wrote before its last sync_warp().
__device__ inline void release_flag(int* flag) {
#if __CUDA_ARCH__ >= 700
  asm volatile("st.release.gpu.global.b32 [%0], 1;" : : "l"(flag) : "memory");
#else
  __threadfence();
  store_fresh(flag, 1);
#endif
}

// Between seeing such a flag and reading what it stands for with load_fresh(). A fence would
// empty the cache, so this relies on the hardware, which issues no load before a branch is known.
__device__ inline void acquire_for_fresh_loads() { asm volatile("" : : : "memory"); }

// The widest word that moves an object of that alignment.
template <int Bytes>
using AccessWord = std::conditional_t<
    Bytes == 16, int4,
    std::conditional_t<
        Bytes == 8, long long,
        std::conditional_t<Bytes == 4, int, std::conditional_t<Bytes == 2, short, char>>>>;

// For memory that is not used again. The caches give it up first.
template <class T>
__device__ T load_once(const T* address) {
  using Part = AccessWord<alignof(T)>;
  std::array<Part, sizeof(T) / alignof(T)> parts;
#pragma unroll
  for (std::size_t k = 0; k < parts.size(); ++k)
    parts[k] = __ldcs(reinterpret_cast<const Part*>(address) + k);
  T value;
  __builtin_memcpy(&value, parts.data(), sizeof value);
  return value;
}

template <class T>
__device__ void store_once(T* address, const T& value) {
  using Part = AccessWord<alignof(T)>;
  std::array<Part, sizeof(T) / alignof(T)> parts;
  __builtin_memcpy(parts.data(), &value, sizeof value);
#pragma unroll
  for (std::size_t k = 0; k < parts.size(); ++k)
    __stcs(reinterpret_cast<Part*>(address) + k, parts[k]);
}

}  // namespace sparsebridge::impl
