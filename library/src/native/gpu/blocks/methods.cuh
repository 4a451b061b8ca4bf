// What the methods of converting to blocks share.
#pragma once

#include "native/gpu/blocks/long_rows.cuh"
#include "native/portable/source_values.hpp"
#include "native/primitives/gpu/condition.hpp"
#include "ops/blocks.hpp"

namespace sparsebridge::impl {

template <class I>
struct BlockFill {
  BlockRows<I> matrix;
  SourceValues<I> source;
  BlockShape block;
  CsrView<I> output;
  RowOffsets<I> blocks;

  explicit BlockFill(const CsrToBsrFill& op)
      : matrix(op.input, op.output.block),
        source(op),
        block(op.output.block),
        output(op.output),
        blocks(row_offsets(output)) {}

  // None if the offsets have no room for them, as after a count that was refused.
  [[nodiscard]] __device__ int entries() const {
    return blocks.entries() * block.size() < matrix.csr.entries() ? 0 : matrix.csr.entries();
  }
};

// Methods that suit only some matrices. Each returns the condition that it has not done the work,
// which it keeps in a flag that is given to it as 0.
[[nodiscard]] Condition attempt_banded_count(const Device& device, const CsrToBsrCount& op,
                                             int* counts, int* flag);
[[nodiscard]] Condition attempt_banded_fill(const Device& device, const CsrToBsrFill& op,
                                            int* flag);

// The usual method, for all block rows but the long ones, of blocks that are not too large.
bool counts_in_windows(BlockShape block);
bool fills_in_windows(BlockShape block);
void count_in_windows(Condition is_needed, const Device& device, const CsrToBsrCount& op,
                      LongRows long_rows, int* counts, int* rows_from_unsorted);
void fill_in_windows(Condition is_needed, const Device& device, const CsrToBsrFill& op);

}  // namespace sparsebridge::impl
