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
bool copy_if_sorted(const SortIntoCsr& op, RangeOf<Index> rows) {
  const Matrix coo = op.input;
  const Matrix csr = op.output;
  const Index stride = coo.indices.stride;
  const Index end = start_of(coo, rows.last);
  Index entry = start_of(coo, rows.first);
  for (Index row = rows.first; row < rows.last; ++row) {
    csr.offsets.set(row, entry + csr.base);
    for (From earlier = 0; entry < end; ++entry) {
      if (coo.row_indices.as<From>()[entry * stride] != row + coo.base) break;
      const From column = coo.indices.as<From>()[entry * stride] - coo.base;
      if (column < earlier) return false;
      csr.indices.as<To>()[entry * csr.indices.stride] = static_cast<To>(column + csr.base);
      earlier = column;
    }
  }
  return entry == end;
}

}  // namespace

// Even in unsorted rows, a search for a later row never ends at an earlier entry. So the ranges of
// rows divide the entries among them, and each entry is checked.
void run(const Device& device, const SortIntoCsr& op) {
  const Matrix& coo = op.input;
  const Matrix& csr = op.output;
  std::atomic<bool> is_sorted = true;
  const auto work_before = [&](Index row) { return row + start_of(coo, row); };
  for_each_balanced_range(coo.rows, work_before, [&](RangeOf<Index> rows) {
    with_index_type(coo.indices, [&]<class From>(From) {
      with_index_type(csr.indices, [&]<class To>(To) {
        if (is_sorted && !copy_if_sorted<From, To>(op, rows)) is_sorted = false;
      });
    });
  });
  if (!is_sorted) return run_portable(device, op);
  csr.offsets.set(coo.rows, coo.nnz + csr.base);
  copy_values(device, coo, csr);
}

}  // namespace sparsebridge::impl
