// The kernels of SpMV and SpMM that need no tiles, each for one member of a batch. Their scratch
// memory is the operation's workspace.
#pragma once

#include "native/primitives/gpu/condition.hpp"
#include "ops/spmm.hpp"

namespace sparsebridge::impl {

// Any format but COO, untransposed.
void multiply_by_rows(const Device& device, const SpMM& op, Condition condition = {});

// These two add alpha * sparse * input to the output. Only SpMM takes a condition.
std::size_t coo_scratch_size(const SpMM& op);
void add_coo_product(const Device& device, const SpMM& op, Condition condition = {});

// Any format but COO.
std::size_t transposed_scratch_size(const SpMM& op);
void add_transposed_product(const Device& device, const SpMM& op);

}  // namespace sparsebridge::impl
