// What the two ways of filling blocks share.
#pragma once

#include "conversion/to_blocks.hpp"
#include "kernels/block_rows.cuh"
#include "kernels/condition.hpp"

namespace sparsebridge::impl {

struct BlockFill {
  BlockRows matrix;
  SourceValues source;
  BlockShape block;
  RowOffsets blocks;
  FillOutput output;

  explicit BlockFill(const FillBlocks& op)
      : matrix(op.input, op.block),
        source(op),
        block(op.block),
        blocks{op.output.offsets, op.block.block_rows(op.input), op.output.base},
        output(op.output) {}

  // None if the offsets have no room for them, as after a count that was refused.
  [[nodiscard]] __device__ int entries() const {
    return blocks.entries() * block.size() < matrix.csr.entries() ? 0 : matrix.csr.entries();
  }
};

// Fills the blocks in one kernel, if every block row is short enough for shared memory. Returns the
// condition that one was not, which it keeps in `flag`.
[[nodiscard]] Condition attempt_merging_blocks(const Device& device, const FillBlocks& op,
                                               int* flag);

}  // namespace sparsebridge::impl
