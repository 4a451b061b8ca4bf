#include "native/portable/assembly.cuh"
#include "native/portable/combine.cuh"
#include "native/portable/fallbacks.hpp"

namespace sparsebridge::impl {
namespace {

struct StartsRun {
  Indices rows;
  Indices columns;

  ON_DEVICE bool operator()(Index i) const {
    return i == 0 || columns[i] != columns[i - 1] || rows[i] != rows[i - 1];
  }
};

}  // namespace

// The sorted indices are ints where the sizes allow, whatever the caller's are.
Assembly::Layout::Layout(Carver& carver, const Matrix& coo)
    : sorted(coo_matrix(coo.rows, coo.columns, coo.nnz, coo.base, {})),
      heads(carver, MarkGrid{1, coo.nnz}) {
  sorted.row_indices = carver.take_indices(coo.nnz, coo.rows > int_max);
  sorted.indices = carver.take_indices(coo.nnz, coo.columns > int_max);
  if (coo.values.type != no_values) positions = carver.take_indices(coo.nnz, coo.nnz > int_max);
}

Assembly::Assembly(const Device& device, const Matrix& coo) : layout_(device, coo) {
  const Matrix& sorted = layout_.sorted;
  if (coo.nnz > 0) run_with_workspace(device, device, SortCoo{coo, sorted, layout_.positions});
  layout_.heads.mark(device, StartsRun{sorted.row_indices, sorted.indices});
  nnz_ = layout_.heads.read_total(device);
}

void Assembly::write(const Device& device, const Assemble& op) const {
  const Indices rows = layout_.sorted.row_indices;
  const Indices columns = layout_.sorted.indices;
  const Indices positions = layout_.positions;
  const Ranks heads = layout_.heads.ranks();
  for_each(device, op.output.rows + 1, [=] ON_DEVICE(Index row) {
    const Index first =
        first_where(op.input.nnz, [&](Index i) { return rows[i] - op.input.base >= row; });
    op.output.offsets.set(row, heads.before(first) + op.output.base);
  });
  layout_.heads.for_each_marked(device, [=] ON_DEVICE(Index, Index i, Index entry) {
    op.output.indices.set(entry, columns[i] - op.input.base + op.output.base);
  });
  if (op.output.values.data == nullptr) return;
  // One thread takes a run from first to last, which is what makes sums repeatable.
  layout_.heads.for_each_marked(device, [=] ON_DEVICE(Index, Index first, Index entry) {
    Index end = first + 1;
    while (end < op.input.nnz && !heads.is_marked(end)) ++end;
    combine_group(op.combine, op.input.values, positions, first, end, op.output.values, entry);
  });
}

PlanFor<Assemble> analyse_portable(const Device& device, const Assemble& op) {
  return plan_of(Assembly(device, op.input));
}

}  // namespace sparsebridge::impl
