#pragma once

#include "conversion/to_blocks.hpp"
#include "core/condition.hpp"

namespace sparsebridge::impl {

// Fills the blocks in one kernel, if every block row is short enough for shared memory. Returns the
// condition that one was not, which it keeps in `flag`.
[[nodiscard]] Condition attempt_merging_blocks(const Device& device, const FillBlocks& op,
                                               int* flag);

}  // namespace sparsebridge::impl
