#pragma once

#include "native/primitives/gpu/launch.cuh"

namespace sparsebridge::impl {

// Pads an array in shared memory after every 32 elements, so that threads which each own a run of
// it use different banks.
__device__ constexpr int skewed(int place) { return place + (place >> 5); }

}  // namespace sparsebridge::impl
