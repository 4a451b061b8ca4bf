// Both matrices become sorted CSR by the ordinary conversions, with their entries' positions as
// values. So a plan takes every format that those do.
#include "algorithms/conversion_plan.hpp"

#include "algorithms/scratch_matrix.hpp"
#include "ops/arrays.hpp"
#include "ops/row_order.hpp"
#include "ops/verify.hpp"
#include "routing/on_native_route.hpp"
#include "routing/router.hpp"

namespace sparsebridge::impl {
namespace {

// A matrix with cells, as MatchEntries takes it.
class NumberedEntries {
 public:
  NumberedEntries(Context& context, const Matrix& matrix) : matrix_(matrix) {
    if (matrix.format == Format::dense) return;
    const Device& device = context.device;
    if (matrix.format == Format::coo) {
      sort_into_csr(context, KeptTriplets(device, matrix).get());
      return;
    }
    verify(context, matrix);
    const ScratchIndices positions(device, matrix.value_count(), matrix.value_count() > int_max);
    fill_sequence(device, positions.array, matrix.value_count(), 0, 1);
    sort_into_csr(context, matrix.with_values(as_values(positions.array)));
  }

  [[nodiscard]] const Matrix& get() const { return matrix_; }

 private:
  void sort_into_csr(Context& context, const Matrix& numbered) {
    Convert op{numbered, csr_like(numbered, numbered.rows, numbered.columns)};
    op.output.base = 0;
    matrix_ = csr_.emplace(context, *plan_conversion(context, op), op).get();
    if (matrix_.nnz > 0 && !are_in_order(context.device, {matrix_}, RowOrder::sorted))
      sort_matrix(context, matrix_);
  }

  std::optional<ScratchMatrix> csr_;
  Matrix matrix_;
};

Matrix without_gaps(Matrix matrix) {
  if (matrix.format == Format::dense)
    matrix.leading = matrix.is_row_major() ? matrix.columns : matrix.rows;
  return matrix;
}

Matrix without_address(Matrix matrix) {
  matrix.values.data = nullptr;
  return matrix;
}

}  // namespace

ConversionPlan::ConversionPlan(Context& context, const PlanRequest& request)
    : source_(without_address(stored_values(request.source))),
      op_{.map = {},
          .source = source_.values,
          .target = without_address(stored_values(request.target)),
          .combine = request.combine,
          .conjugates = request.is_conjugated,
          .adds = false} {
  const Device& device = context.device;
  const Selection lists = request.selection.value_or(Selection{});
  survey_lists(device, request.source, request.target, lists.rows, lists.columns);
  if (!request.target.has_cells()) return;
  const WorkTracker::Scope scope(device, tracker_);
  const OnNativeRoute native(context);
  const NumberedEntries source(context, request.source);
  const NumberedEntries target(context, without_gaps(request.target));
  const MatchEntries match{
      .source = source.get(),
      .target = target.get(),
      .source_values = value_span(source_),
      .target_values = op_.target.rows * op_.target.columns,
      .is_transposed = request.is_transposed,
      .rows = lists.rows,
      .columns = lists.columns,
      .base = request.source.base,
      .diagonals = lists.diagonals,
      .needs_every_entry = !request.selection && request.source.format != Format::dense};
  op_.map = match_entries(device, match, memory_);
  record_native(context);
}

void ConversionPlan::apply(Context& context, const void* source, void* target, bool adds) const {
  if (op_.map.count == 0) return;
  MapValues op = op_;
  op.source.data = source_.has_cells() ? const_cast<void*>(source) : nullptr;
  op.target.values.data = target;
  op.adds = adds;
  const WorkTracker::Scope scope(context.device, tracker_);
  run_native(context, op);
}

}  // namespace sparsebridge::impl
