// COO often comes in order. So one pass writes the offsets, copies the columns and checks the
// order, and the sort runs only if that check fails.
#include <atomic>

#include "native/portable/fallbacks.hpp"
#include "native/primitives/cpu/parallel.hpp"
#include "native/primitives/lines.hpp"
#include "native/primitives/views.hpp"

namespace sparsebridge::impl {
namespace {

// Writes the offsets and columns of these rows, unless it finds their entries out of order.
template <class From, class To>
bool copy_rows_if_sorted(const SortIntoCsr& op, RangeOf<Index> rows) {
  // Copies, which the compiler knows that no store changes.
  const From* const row_indices = op.input.row_indices.as<From>();
  const From* const columns = op.input.indices.as<From>();
  To* const copied = op.output.indices.as<To>();
  const Indices offsets = op.output.offsets;
  const Index stride = op.input.indices.stride;
  const Index copied_stride = op.output.indices.stride;
  const Index base = op.input.base;
  const Index shift = op.output.base - base;

  const Index end = start_of(op.input, rows.last);
  Index entry = start_of(op.input, rows.first);
  for (Index row = rows.first; row < rows.last; ++row) {
    offsets.set(row, entry + base + shift);
    for (From earlier = 0; entry < end && row_indices[entry * stride] == row + base; ++entry) {
      const From column = columns[entry * stride];
      if (column < earlier) return false;
      copied[entry * copied_stride] = static_cast<To>(column + shift);
      earlier = column;
    }
  }
  return entry == end;
}

// Even in unsorted rows, a search for a later row never ends at an earlier entry. So the ranges of
// rows divide the entries among them, and each entry is checked.
bool copy_if_sorted(const SortIntoCsr& op) {
  const Matrix& coo = op.input;
  std::atomic<bool> is_sorted = true;
  const auto work_before = [&](Index row) { return row + start_of(coo, row); };
  for_each_balanced_range(coo.rows, work_before, [&](RangeOf<Index> rows) {
    with_index_type(coo.indices, [&]<class From>(From) {
      with_index_type(op.output.indices, [&]<class To>(To) {
        if (is_sorted && !copy_rows_if_sorted<From, To>(op, rows)) is_sorted = false;
      });
    });
  });
  return is_sorted;
}

}  // namespace

void run(const Device& device, const SortIntoCsr& op) {
  if (!copy_if_sorted(op)) return run_portable(device, op);
  op.output.offsets.set(op.input.rows, op.input.nnz + op.output.base);
  copy_values(device, op.input, op.output);
}

}  // namespace sparsebridge::impl
