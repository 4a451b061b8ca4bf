// The entries of a matrix, sorted and grouped by the cell or block that they lie in.
#pragma once

#include "unified/marks.cuh"
#include "unified/order.hpp"

namespace sparsebridge::impl {

// What kernels read of the groups. Positions count in sorted order.
struct GroupView {
  Matrix matrix;
  BlockShape block;
  Order order;
  Ranks heads;

  [[nodiscard]] EVERYWHERE Index block_row(Index i) const {
    return matrix.row_of(order[i]) / block.rows;
  }
  [[nodiscard]] EVERYWHERE Index block_column(Index i) const {
    return matrix.column_of(order[i]) / block.columns;
  }

  // Whether position i starts a group.
  ON_DEVICE bool operator()(Index /*row*/, Index i) const {
    return i == 0 || block_column(i) != block_column(i - 1) || block_row(i) != block_row(i - 1);
  }
};

class Groups {
 public:
  Groups(const Device& device, const Matrix& matrix, BlockShape block)
      : sorted_(device, matrix, /*by_column=*/true, block),
        heads_(device, MarkGrid{1, matrix.entries}),
        view_{matrix, block, sorted_.order(), heads_.ranks()} {
    heads_.mark(device, view_);
  }

  [[nodiscard]] const GroupView& view() const { return view_; }
  [[nodiscard]] const Marks& heads() const { return heads_; }

 private:
  SortedEntries sorted_;
  Borrowed<Marks> heads_;
  GroupView view_;
};

}  // namespace sparsebridge::impl
