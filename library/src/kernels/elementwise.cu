// Kernels in which each output depends on its own position alone.
#include "conversion/sort.hpp"
#include "kernels/launch.cuh"

namespace sparsebridge::impl {
namespace {

__global__ void write_sequence(int* array, std::int64_t count, int first, int step) {
#pragma unroll
  for (int k = 0; k < tile_items; ++k) {
    const std::int64_t position = block_index() * tile_size + slot_of(k);
    if (position < count) array[position] = first + static_cast<int>(position) * step;
  }
}

template <class Value>
__global__ void gather(const Value* __restrict__ source, const int* __restrict__ indices, int base,
                       int count, Value* __restrict__ gathered) {
  const Tile tile = Tile::at(block_index() * tile_size, tile_size, count);
  std::array<Value, tile_items> values{};
#pragma unroll
  for (int k = 0; k < tile_items; ++k) {
    if (slot_of(k) < tile.count) values[k] = source[indices[tile.first + slot_of(k)] - base];
  }
#pragma unroll
  for (int k = 0; k < tile_items; ++k) {
    if (slot_of(k) < tile.count) gathered[tile.first + slot_of(k)] = values[k];
  }
}

}  // namespace

void Device::fill(int* array, std::int64_t count, int value) const {
  launch(*this, write_sequence, divide_up(count, tile_size), array, count, value, 0);
}

void run(const Device& device, const Identity& op) {
  launch(device, write_sequence, divide_up(op.count, tile_size), op.permutation, op.count, 0, 1);
}

void run(const Device& device, const Gather& op) {
  with_word<Word>(op.type, [&]<class Value>(Value) {
    launch(device, gather<Value>, divide_up(op.count, tile_size),
           static_cast<const Value*>(op.source), op.indices, op.base, op.count,
           static_cast<Value*>(op.gathered));
  });
}

}  // namespace sparsebridge::impl
