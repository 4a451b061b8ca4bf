// Sparse to dense in two plain steps.
#pragma once

#include "conversion/dense.hpp"
#include "core/condition.hpp"

namespace sparsebridge::impl {

void clear_dense(const Device& device, const Matrix& dense);
void scatter_entries(const Device& device, const SparseToDense& op, Condition condition = {});

}  // namespace sparsebridge::impl
