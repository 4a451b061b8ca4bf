#include "unified/scatter.hpp"
#include "unified/values.cuh"

namespace sparsebridge::impl {

void clear_dense(const Device& device, const Matrix& dense) {
  const Index length = dense.block.row_major ? dense.columns : dense.rows;
  const Index cells = dense.rows * dense.columns;
  if (length == dense.leading)
    return device.zero(dense.values.data, cells * dense.values.type.width);
  for_each(device, cells, [=] ON_DEVICE(Index i) {
    zero_value(dense.values, i / length * dense.leading + i % length);
  });
}

void scatter_entries(const Device& device, const SparseToDense& op, Condition condition) {
  const Matrix sparse = op.sparse;
  const Matrix dense = sparse.format == Format::csc ? op.dense.transposed() : op.dense;
  if (sparse.entries == 0) return;
  if (sparse.format == Format::coo) {
    return for_each(device, sparse.entries, [=] ON_DEVICE(Index entry) {
      copy_value(dense.values, dense.place_of(sparse.row_of(entry), sparse.column_of(entry)),
                 sparse.values, entry);
    });
  }
  // The entries may be unknown, so a fixed number of threads share each line.
  constexpr Index sharers = 32;
  for_each(device, sparse.lines() * sharers, [=] ON_DEVICE(Index i) {
    if (!condition.holds()) return;
    const Index line = i / sharers;
    const Index end = sparse.start(line + 1);
    for (Index entry = sparse.start(line) + i % sharers; entry < end; entry += sharers) {
      copy_value(dense.values, dense.place_of(line, sparse.indices[entry] - sparse.base),
                 sparse.values, entry);
    }
  });
}

}  // namespace sparsebridge::impl
