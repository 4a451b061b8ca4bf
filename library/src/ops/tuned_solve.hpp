// Which route solves faster depends on the levels, which only an analysis finds.
#pragma once

#include "ops/solvers.hpp"

namespace sparsebridge::impl {

// Null where a vendor is likely to be faster. Only a GPU backend defines it.
PlanFor<SpSM> analyse_if_tuned(const Device& device, const SpSM& op);

}  // namespace sparsebridge::impl
