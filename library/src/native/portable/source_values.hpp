#pragma once

#include "native/primitives/divisor.hpp"
#include "native/primitives/views.hpp"
#include "ops/blocks.hpp"

namespace sparsebridge::impl {

// Finds the value of an entry of the input of CsrToBsrFill, which may still lie in a block.
template <class I>
class SourceValues {
 public:
  explicit SourceValues(const CsrToBsrFill& op)
      : input_(op.input), block_(op.source_block), height_(block_.rows), width_(block_.columns) {}

  [[nodiscard]] EVERYWHERE bool lie_in_blocks() const { return block_.rows > 1; }

  [[nodiscard]] EVERYWHERE int place_of(int row, int position) const {
    if (!lie_in_blocks()) return position;
    const int top = height_.round_down(row);
    const int in_row = position - input_.start(row);
    const int first_column = width_.round_down(in_row);
    return input_.start(top) + first_column * block_.rows + (row - top) * block_.row_stride() +
           (in_row - first_column) * block_.column_stride();
  }

 private:
  CsrView<I> input_;
  BlockShape block_;
  Divisor height_;
  Divisor width_;
};

}  // namespace sparsebridge::impl
