// From a slot of a tile to the label of the run that holds it, in two reads of shared memory.
// A bit marks where each run starts, and its label is written there and at each 32nd slot.
#pragma once

#include "native/primitives/gpu/launch.cuh"

namespace sparsebridge::impl {

// A barrier comes between clear() and add(), and between add() and at().
template <class Label>
struct RunLabels {
  static constexpr int word_bits = 32;

  unsigned* starts;  // A bit for each slot.
  Label* labels;     // One for each slot.

  // The whole block calls it.
  __device__ void clear(int slots) const {
    for (int word = thread_index(); word * word_bits < slots; word += tile_threads)
      starts[word] = 0;
  }

  // The run is not empty.
  __device__ void add(int first, int end, Label label) const {
    atomicOr(&starts[first / word_bits], 1U << first % word_bits);
#pragma unroll 1
    for (int slot = first; slot < end; slot = (slot | (word_bits - 1)) + 1) labels[slot] = label;
  }

  [[nodiscard]] __device__ Label at(unsigned slot) const {
    const unsigned through = (starts[slot / word_bits] | 1U) << (word_bits - 1 - slot % word_bits);
    return labels[slot - __clz(static_cast<int>(through))];
  }
};

}  // namespace sparsebridge::impl
