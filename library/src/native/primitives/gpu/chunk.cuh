#pragma once

#include "native/primitives/gpu/launch.cuh"
#include "native/primitives/packed_rows.hpp"

namespace sparsebridge::impl {

// Neighbouring elements, which are aligned for the widest load that they fill.
template <class T, int Count>
struct alignas(std::min<int>(sizeof(T) * Count, chunk_bytes)) Chunk {
  std::array<T, Count> elements;
};

}  // namespace sparsebridge::impl
