// The conversions between offsets and row indices, as steps of other kernels' work.
#pragma once

#include "conversion/coordinates.hpp"
#include "kernels/condition.hpp"

namespace sparsebridge::impl {

void run_if(Condition condition, const Device& device, const CompressRows& op);
void run_if(Condition condition, const Device& device, const ExpandRows& op);

}  // namespace sparsebridge::impl
