// Mending the last row of a vendor's SpMM with untransposed CSR, whose batch shares its offsets.
#pragma once

#include "ops/spmm.hpp"

namespace sparsebridge::impl {

inline Index last_row_cells(const SpMM& op) { return op.output.columns * op.batch.count; }

// Before the product: keeps that row of the old result, unless beta is known to be 0.
void save_last_row(const Device& device, const SpMM& op, Values saved);
// After it: computes the row again, in the columns where the input's first row is not finite.
void mend_last_row(const Device& device, const SpMM& op, Values saved);

}  // namespace sparsebridge::impl
