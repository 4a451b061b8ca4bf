// From dense to sparse, for any shape and type.
#pragma once

#include "conversion/dense.hpp"

namespace sparsebridge::impl {

void run_with_marks(const Device& device, const CountNonzeros& op);
void run_with_marks(const Device& device, const DenseToCsr& op);
void run_with_marks(const Device& device, const CountKeptDense& op);
void run_with_marks(const Device& device, const CopyKeptDense& op);

}  // namespace sparsebridge::impl
