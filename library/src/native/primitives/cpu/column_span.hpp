#pragma once

#include <limits>
#include <type_traits>

#include "native/primitives/cpu/parallel.hpp"

namespace sparsebridge::impl {

// From the least to the greatest column of some entries, counted from 0. Every column fits a P.
template <class P, class I>
RangeOf<P> column_span(const I* indices, int base, RangeOf<P> entries) {
  using Narrower = std::conditional_t<sizeof(I) < sizeof(P), I, P>;  // It vectorises better.
  Narrower least = std::numeric_limits<Narrower>::max();
  Narrower most = 0;
  for (P i = entries.first; i < entries.last; ++i) {
    least = std::min(least, static_cast<Narrower>(indices[i]));
    most = std::max(most, static_cast<Narrower>(indices[i]));
  }
  return {P{least} - base, P{most} - base + 1};
}

}  // namespace sparsebridge::impl
