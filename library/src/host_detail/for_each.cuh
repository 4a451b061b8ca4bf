// The parallel loop that unified/ is written in, on OpenMP.
#pragma once

#include <atomic>
#include <bit>

#include "core/device.hpp"
#include "parallel.hpp"

namespace sparsebridge::impl {

// Calls body(i) for each i below `count`, in any order. `cost` is about the elements that a call
// touches.
template <class Body>
void for_each(const Device&, Index count, const Body& body, Index cost = 1) {
  const int parts = part_count(count * cost);
  for_each_part(parts, [&](int part) {
    const Body own = body;  // A copy, which the compiler knows that no store changes.
    const auto range = part_of(count, part, parts);
    for (Index i = range.first; i < range.last; ++i) own(i);
  });
}

inline void raise_to(Index* maximum, Index value) {
  const std::atomic_ref<Index> shared(*maximum);
  Index seen = shared.load(std::memory_order_relaxed);
  while (seen < value && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
  }
}

inline int count_bits(std::uint32_t bits) { return std::popcount(bits); }

}  // namespace sparsebridge::impl
