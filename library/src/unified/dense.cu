// Dense and ELL inputs are grids whose stored cells are marked and ranked, so each is read once.
#include "conversion/dense.hpp"
#include "conversion/ell.hpp"
#include "core/arguments.hpp"
#include "unified/marks.cuh"
#include "unified/total.hpp"
#include "unified/values.cuh"

namespace sparsebridge::impl {
namespace {

MarkGrid grid_of(const Matrix& matrix) {
  if (matrix.format == Format::ell) return {matrix.rows, matrix.entries, true};
  return {matrix.rows, matrix.columns, !matrix.block.row_major};
}

void mark_stored(const Device& device, const Marks& marks, const Matrix& matrix) {
  marks.mark(device, [=] ON_DEVICE(Index row, Index k) {
    const Index place = matrix.place_of(row, k);
    return matrix.format == Format::ell ? matrix.indices[place] >= matrix.base
                                        : is_nonzero(matrix.values, place);
  });
}

void mark_kept(const Device& device, const Marks& marks, const Matrix& dense, Threshold threshold) {
  const Values on_device =
      Values::of(threshold.on_device ? threshold.address : nullptr, dense.values.type);
  const double on_host = threshold.on_device ? 0 : value_on_host(threshold, dense.values.type);
  marks.mark(device, [=] ON_DEVICE(Index row, Index k) {
    const Parts parts(on_device);
    const double limit = on_device.data == nullptr ? on_host : parts.real(parts.bits(0));
    return exceeds(dense.values, dense.place_of(row, k), limit < 0 ? 0 : limit);
  });
}

// Waits only if the grid has more cells than `most`.
void require_at_most(const Device& device, const Marks& marks, const Matrix& matrix, Index most) {
  if (grid_of(matrix).length > most / matrix.rows && marks.read_total(device) > most) {
    too_many("entries");
  }
}

void write_offsets(const Device& device, const Marks& marks, const Matrix& matrix, Indices offsets,
                   int base) {
  require_at_most(device, marks, matrix, offsets.largest() - base);
  const Ranks ranks = marks.ranks();
  for_each(device, matrix.rows + 1,
           [=] ON_DEVICE(Index row) { offsets.set(row, ranks.before_row(row) + base); });
}

void write_entries(const Device& device, const Marks& marks, const Matrix& dense,
                   const Matrix& csr) {
  marks.for_each_marked(device, [=] ON_DEVICE(Index row, Index column, Index rank) {
    if (csr.entries != unknown_entries && rank >= csr.entries) return;
    csr.indices.set(rank, column + csr.base);
    copy_value(csr.values, rank, dense.values, dense.place_of(row, column));
  });
}

struct ScatterEntry {
  Matrix sparse;
  Matrix dense;

  ON_DEVICE void operator()(Index entry) const {
    copy_value(dense.values, dense.place_of(sparse.row_of(entry), sparse.column_of(entry)),
               sparse.values, entry);
  }
};

}  // namespace

Index count_stored(const Device& device, const Matrix& matrix) {
  const Borrowed<Marks> marks(device, grid_of(matrix));
  mark_stored(device, marks, matrix);
  return marks.read_total(device);
}

std::size_t workspace_size(const Device&, const CountNonzeros& op) {
  return size_of_layout<Marks>(grid_of(op.dense));
}

std::size_t workspace_size(const Device&, const DenseToCsr& op) {
  return size_of_layout<Marks>(grid_of(op.dense));
}

std::size_t workspace_size(const Device&, const CountKeptDense& op) {
  return size_of_layout<Marks>(grid_of(op.dense));
}

std::size_t workspace_size(const Device&, const SparseToDense&) { return 0; }

void run(const Device& device, const CountNonzeros& op) {
  const auto marks = carve<Marks>(op.workspace, grid_of(op.dense));
  mark_stored(device, marks, op.dense);
  require_at_most(device, marks, op.dense, largest_index);
  const Ranks ranks = marks.ranks();
  int* const counts = op.counts;
  for_each(device, op.dense.rows, [=] ON_DEVICE(Index row) {
    counts[row] = static_cast<int>(ranks.before_row(row + 1) - ranks.before_row(row));
  });
  deliver_total(device, marks.total(), op.total, op.total_on_device);
}

void run(const Device& device, const DenseToCsr& op) {
  const auto marks = carve<Marks>(op.workspace, grid_of(op.dense));
  mark_stored(device, marks, op.dense);
  write_offsets(device, marks, op.dense, op.csr.offsets, op.csr.base);
  if (op.csr.indices.data != nullptr) write_entries(device, marks, op.dense, op.csr);
}

void run(const Device& device, const CountKeptDense& op) {
  const auto marks = carve<Marks>(op.workspace, grid_of(op.dense));
  mark_kept(device, marks, op.dense, op.threshold);
  write_offsets(device, marks, op.dense, Indices::of(op.output.offsets), op.output.base);
  deliver_total(device, marks.total(), op.output.total, op.output.total_on_device);
}

// It marks again, since the count may have run on the vendor's route.
void run(const Device& device, const CopyKeptDense& op) {
  const auto marks = carve<Marks>(op.workspace, grid_of(op.dense));
  mark_kept(device, marks, op.dense, op.threshold);
  const FillOutput& output = op.output;
  write_entries(device, marks, op.dense,
                matrix_of({0, 0, output.base, nullptr, output.indices, output.values},
                          unknown_entries, op.dense.values.type));
}

void run(const Device& device, const CountEll& op) {
  const Borrowed<Marks> marks(device, grid_of(op.ell));
  mark_stored(device, marks, op.ell);
  write_offsets(device, marks, op.ell, op.csr.offsets, op.csr.base);
  if (op.total != nullptr) deliver_total(device, marks.total(), op.total, op.total_on_device);
}

void run(const Device& device, const SparseToDense& op) {
  const Matrix dense = op.dense;
  const Index length = dense.block.row_major ? dense.columns : dense.rows;
  for_each(device, dense.rows * dense.columns, [=] ON_DEVICE(Index i) {
    zero_value(dense.values, length == dense.leading ? i : i / length * dense.leading + i % length);
  });
  const ScatterEntry scatter{op.sparse, dense};
  if (op.sparse.entries != unknown_entries) return for_each(device, op.sparse.entries, scatter);
  // Without the count, a fixed number of threads share each line.
  constexpr Index sharers = 32;
  for_each(device, op.sparse.lines() * sharers, [=] ON_DEVICE(Index i) {
    const Matrix& sparse = scatter.sparse;
    const Index line = i / sharers;
    for (Index entry = sparse.start(line) + i % sharers; entry < sparse.start(line + 1);
         entry += sharers) {
      scatter(entry);
    }
  });
}

}  // namespace sparsebridge::impl
