// Launching kernels, and the shapes that they share.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

#include "core/device.hpp"
#include "core/matrix.hpp"
#include "native/primitives/gpu/status.hpp"
#include "warp.cuh"

namespace sparsebridge::impl {

// A tile is what one thread block works on at a time. Each thread has several items, so that
// several of its loads are in flight at once.
inline constexpr int tile_threads = 256;
inline constexpr int tile_items = 8;
inline constexpr int tile_size = tile_threads * tile_items;

template <int Threads = tile_threads, class... Parameters>
void launch(const Device& device, void (*kernel)(Parameters...), std::int64_t blocks,
            std::type_identity_t<Parameters>... arguments) {
  check(start_kernel(kernel, static_cast<unsigned>(blocks), Threads, device.stream(), arguments...),
        "a kernel launch");
}

// Every GPU takes a grid of this many blocks.
inline constexpr std::int64_t most_blocks = 1 << 22;

// For any number of blocks, in a kernel that cannot spare the registers for a loop. Its last
// parameter is the number of the launch's first block.
template <int Threads = tile_threads, class Kernel, class... Arguments>
void launch_in_slices(const Device& device, Kernel kernel, std::int64_t blocks,
                      const Arguments&... arguments) {
  for (std::int64_t first = 0; first < blocks; first += most_blocks)
    launch<Threads>(device, kernel, std::min(blocks - first, most_blocks), arguments..., first);
}

// The grid of a kernel that loops over an amount of work that only the device knows, given a bound.
inline std::int64_t looping_grid(const Device& device, std::int64_t most_tiles,
                                 std::int64_t blocks_per_processor = 32) {
  return std::clamp<std::int64_t>(most_tiles, 1, device.processors() * blocks_per_processor);
}

__device__ inline int thread_index() { return static_cast<int>(threadIdx.x); }
__device__ inline int lane_index() { return static_cast<int>(threadIdx.x % warp_size); }
__device__ inline int warp_index() { return static_cast<int>(threadIdx.x / warp_size); }
__device__ inline std::int64_t block_index() { return blockIdx.x; }
__device__ inline std::int64_t grid_blocks() { return gridDim.x; }
__device__ inline LaneMask lanes_below() { return (LaneMask{1} << lane_index()) - 1; }

__device__ inline int value_of_lane(int value, int lane) { return shuffle(value, lane); }

template <class T>
__device__ T value_of_lane(T value, int lane) {
  std::array<int, sizeof(T) / sizeof(int)> words;
  __builtin_memcpy(words.data(), &value, sizeof(T));
  for (int& word : words) word = shuffle(word, lane);
  __builtin_memcpy(&value, words.data(), sizeof(T));
  return value;
}

// A run of consecutive positions.
struct Tile {
  int first;
  int count;

  [[nodiscard]] __device__ int last() const { return first + (count - 1); }
  [[nodiscard]] __device__ int end() const { return first + count; }

  // The run of at most `size` that starts at `first`, and is empty at or past `end`.
  __device__ static Tile at(std::int64_t first, int size, std::int64_t end) {
    if (first >= end) return {0, 0};
    return {static_cast<int>(first), end - first < size ? static_cast<int>(end - first) : size};
  }
};

// Calls body(tile) on this block's share of the tiles that cover [0, end).
template <class Body>
__device__ void for_each_tile(int size, int end, const Body& body) {
  for (std::int64_t first = block_index() * size; first < end; first += grid_blocks() * size) {
    body(Tile::at(first, size, end));
  }
}

// Lets memory work while the block computes. The whole block calls it.
template <int Threads = tile_threads, class T>
__device__ void prefetch(const T* array, int count) {
  constexpr int line = 128 / sizeof(T);
  for (int i = thread_index() * line; i < count; i += Threads * line) prefetch_line(array + i);
}

// The place in a tile of this thread's k-th item. Neighbouring threads have neighbouring items.
template <int Threads = tile_threads>
__device__ int slot_of(int k) {
  return k * Threads + thread_index();
}

// A value as bytes that one instruction moves.
template <int Width>
struct alignas(Width) Word {
  using Part = std::conditional_t<
      Width == 1, std::uint8_t,
      std::conditional_t<Width == 2, std::uint16_t,
                         std::conditional_t<Width == 4, std::uint32_t, std::uint64_t>>>;
  std::array<Part, Width / sizeof(Part)> parts;
};

}  // namespace sparsebridge::impl
