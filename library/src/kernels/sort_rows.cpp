// Sorting rows is sorting coordinates that are already in row order, whatever the rows' lengths.
#include "conversion/sort_rows.hpp"
#include "conversion/coordinates.hpp"
#include "conversion/sort.hpp"
#include "core/workspace.hpp"

namespace sparsebridge::impl {
namespace {

struct RowsLayout {
  SortCoordinates sort;

  RowsLayout(Carver& carver, const SortRows& op)
      : sort{op.pattern.rows, op.pattern.columns, op.entries, carver.take<int>(op.entries),
             op.indices(),    op.permutation,     true,       carver.rest()} {}
};

}  // namespace

std::size_t workspace_size(const Device& device, const SortRows& op) {
  return size_of_layout<RowsLayout>(op) +
         workspace_size(device, carve<RowsLayout>(nullptr, op).sort);
}

void run(const Device& device, const SortRows& op) {
  const SortCoordinates sort = carve<RowsLayout>(op.workspace, op).sort;
  run(device,
      ExpandRows{sort.rows, op.entries, op.pattern.base, op.pattern.offsets, sort.row_indices});
  run(device, sort);
}

}  // namespace sparsebridge::impl
