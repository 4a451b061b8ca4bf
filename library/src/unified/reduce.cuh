// Reductions to one number.
#pragma once

#include "core/matrix.hpp"
#include "for_each.cuh"

namespace sparsebridge::impl {

template <class Measure>
struct RaiseMaximum {
  Index* maximum;
  Measure measure;

  ON_DEVICE void operator()(Index i) const { raise_to(maximum, measure(i)); }
};

// Leaves the largest of 0 and every measure(i) in `maximum`, on the device, without waiting.
template <class Measure>
void find_maximum(const Device& device, Index count, const Measure& measure, Index* maximum) {
  device.zero(maximum, sizeof(Index));
  for_each(device, count, RaiseMaximum<Measure>{maximum, measure});
}

template <class Holds>
struct DistanceToEnd {
  Index count;
  Holds holds;

  ON_DEVICE Index operator()(Index i) const { return holds(i) ? count - i : 0; }
};

// The first i below `count` for which holds(i), or `count`. It waits.
template <class Holds>
Index find_first(const Device& device, Index count, const Holds& holds) {
  const Device::Memory memory = device.borrow(sizeof(Index));
  auto* const distance = static_cast<Index*>(memory.get());
  find_maximum(device, count, DistanceToEnd<Holds>{count, holds}, distance);
  return count - device.read(distance);
}

}  // namespace sparsebridge::impl
