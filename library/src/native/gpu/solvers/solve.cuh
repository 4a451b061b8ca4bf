#pragma once

#include "native/gpu/solvers/solve_order.cuh"
#include "ops/solvers.hpp"

namespace sparsebridge::impl {

// The memory in which the blocks of a solve pass on their results.
std::size_t progress_bytes(const SpSM& op);

// `ordered_values` is a copy in the order of the triangle's places, or null for the matrix's own.
void solve_in_order(const Device& device, const SpSM& op, const OrderedTriangle& triangle,
                    const void* ordered_values, void* progress);

}  // namespace sparsebridge::impl
