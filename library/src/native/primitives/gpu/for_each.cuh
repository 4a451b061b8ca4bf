// The parallel loop that the portable code is written in, on a GPU.
#pragma once

#include "native/primitives/gpu/condition.hpp"
#include "native/primitives/gpu/launch.cuh"
#include "native/primitives/reduction.hpp"
#include "native/primitives/same_bits.cuh"
#include "native/primitives/views.hpp"

namespace sparsebridge::impl {

// How many neighbouring elements a loop's body should read: few, so that a warp's loads coalesce.
inline constexpr Index loads_per_call = 4;

template <class Body>
__global__ void run_each(Index count, Body body) {
  for (Index i = block_index() * tile_threads + thread_index(); i < count;
       i += grid_blocks() * tile_threads) {
    body(i);
  }
}

inline Index grid_for_each(Index count) {
  return std::min(divide_up(count, tile_threads), most_blocks);
}

// Calls body(i) for each i below `count`, in any order. The last argument is the cost of one call.
template <class Body>
void for_each(const Device& device, Index count, const Body& body, Index /*cost*/ = 1) {
  if (count > 0) launch(device, run_each<Body>, grid_for_each(count), count, body);
}

template <class Body>
__global__ void run_each_if(Condition condition, Index count, Body body) {
  if (!condition.holds()) return;
  for (Index i = block_index() * tile_threads + thread_index(); i < count;
       i += grid_blocks() * tile_threads) {
    body(i);
  }
}

// The same for a count above 0. A small grid ends quickly if the work is not wanted.
template <class Body>
void for_each_if(Condition condition, const Device& device, Index count, const Body& body) {
  const Index blocks = grid_for_each(count);
  launch(device, run_each_if<Body>,
         condition.flag == nullptr ? blocks : looping_grid(device, blocks, 8), condition, count,
         body);
}

template <class Body>
struct Flattened {
  Index length;
  Body body;

  __device__ void operator()(Index place) const { body(place / length, place % length); }
};

// Calls body(i, k) for each i below `count` and each k below `length`.
template <class Body>
void for_each_2d(const Device& device, Index count, Index length, const Body& body) {
  for_each(device, count * length, Flattened<Body>{length, body});
}

template <class Load>
__global__ void write_each(Indices to, Index count, Load load) {
  for (Index first = block_index() * tile_size; first < count; first += grid_blocks() * tile_size) {
    std::array<Index, tile_items> loaded{};
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      if (first + slot_of(k) < count) loaded[k] = load(first + slot_of(k));
    }
    specialised(to, [&](Indices array) {
#pragma unroll
      for (int k = 0; k < tile_items; ++k) {
        if (first + slot_of(k) < count) array.set(first + slot_of(k), loaded[k]);
      }
    });
  }
}

// to[i] = load(i). A thread has several loads in flight, which a pass this light needs.
template <class Load>
void write_indices(const Device& device, Indices to, Index count, const Load& load) {
  if (count > 0)
    launch(device, write_each<Load>, grid_for_each(divide_up(count, tile_items)), to, count, load);
}

// Like for_each, for a body that calls add_to() on places that its other calls may add to as well.
template <class Body>
void for_each_adding(const Device& device, Index count, const Body& body) {
  for_each(device, count, body);
}

template <class T>
__device__ void add_to(T& place, T term) {
  if constexpr (std::is_arithmetic_v<T>) {
    atomicAdd(&place, term);
  } else {
    add_to(place.real, term.real);
    add_to(place.imag, term.imag);
  }
}

// NVIDIA's atomic addition of floats flushes subnormals to 0, so a tiny term is added by
// compare-and-swap. Beside a term of 2^-100 or more, what is flushed is below the rounding error.
template <class T>
__device__ void add_without_flushing(T& place, T term) {
  if constexpr (std::is_same_v<T, float>) {
    if (!(term > -0x1p-100F && term < 0x1p-100F)) return add_to(place, term);
    auto* const bits = reinterpret_cast<unsigned*>(&place);
    for (unsigned expected = 0; term != 0;) {
      const unsigned found =
          atomicCAS(bits, expected, same_bits<unsigned>(same_bits<float>(expected) + term));
      if (found == expected) return;
      expected = found;
    }
  } else if constexpr (std::is_arithmetic_v<T>) {
    add_to(place, term);
  } else {
    add_without_flushing(place.real, term.real);
    add_without_flushing(place.imag, term.imag);
  }
}

// Combines the threads' numbers into `result`. Atomics on 64 bits of shared memory would queue up.
template <Reduction How>
__device__ void reduce_block(Index own, Index* result) {
  constexpr int run = 16;
  __shared__ std::array<Index, tile_threads> numbers;
  numbers[thread_index()] = own;
  for (int count = tile_threads / run; count > 0; count /= run) {
    __syncthreads();
    if (thread_index() >= count) continue;
    for (int k = 1; k < run; ++k) own = reduced<How>(own, numbers[k * count + thread_index()]);
    numbers[thread_index()] = own;
  }
  if (thread_index() != 0 || own == 0) return;
  auto* const into = reinterpret_cast<unsigned long long*>(result);
  const auto number = static_cast<unsigned long long>(own);
  How == Reduction::sum ? atomicAdd(into, number) : atomicMax(into, number);
}

template <Reduction How, class Measure>
__global__ void reduce_each(Index count, Measure measure, Index* result) {
  Index own = 0;
  for (Index i = block_index() * tile_threads + thread_index(); i < count;
       i += grid_blocks() * tile_threads) {
    own = reduced<How>(own, measure(i));
  }
  reduce_block<How>(own, result);
}

// Combines measure(i), for each i below `count`, into `result`. A maximum must not be negative.
template <Reduction How, class Measure>
void reduce_into(const Device& device, Index* result, Index count, const Measure& measure,
                 Index /*cost*/ = 1) {
  launch(device, reduce_each<How, Measure>, looping_grid(device, divide_up(count, tile_threads), 8),
         count, measure, result);
}

template <class Holds>
__global__ void flag_each(Index count, Holds holds, Index* flag) {
  bool found = false;
  for (Index first = block_index() * tile_size; first < count && !found;
       first += grid_blocks() * tile_size) {
#pragma unroll
    for (int k = 0; k < tile_items; ++k) found |= holds(std::min(first + slot_of(k), count - 1));
  }
  if (__syncthreads_or(found) != 0 && thread_index() == 0) *flag = 1;
}

// Sets a flag on the device to 1 if holds(i) for any i below `count`. It stops early where many do.
template <class Holds>
void flag_if_any(const Device& device, Index* flag, Index count, const Holds& holds) {
  launch(device, flag_each<Holds>, looping_grid(device, divide_up(count, tile_size), 8), count,
         holds, flag);
}

__device__ inline int count_bits(std::uint32_t bits) { return count_lanes(bits); }

}  // namespace sparsebridge::impl
