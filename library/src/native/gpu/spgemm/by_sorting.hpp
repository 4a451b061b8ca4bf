#pragma once

#include "ops/spgemm.hpp"
#include "scan.hpp"

namespace sparsebridge::impl {

// Writes the number of terms before each entry of A, and their total after the last.
void number_products(const Device& device, const SpGemmOperands& operands,
                     const ScannedArray<Index>& products_before);

// For operands of any size and order. They wait.
void run_by_sorting(const Device& device, const SpGemmSymbolic& op);
void run_by_sorting(const Device& device, const SpGemmNumeric& op);

}  // namespace sparsebridge::impl
