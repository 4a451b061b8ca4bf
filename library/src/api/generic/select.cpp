// The functions of select.h.
#include "api/generic/operands.hpp"
#include "api/generic/planned_calls.hpp"
#include "ops/arrays.hpp"
#include "ops/verify.hpp"
#include "routing/on_native_route.hpp"
#include "routing/router.hpp"

using namespace sparsebridge::impl;

namespace {

// Null if the target has no cells.
PlanFor<Convert> checked_plan(Context& context, const SelectCall& call, const void* from,
                              const Operand& target, bool with_values) {
  const bool assembles = call.part == SelectCall::Part::pattern_of_triplets;
  Operand source =
      assembles ? input({from, "triplets"}, any_coo) : input({from, "source"}, every_sparse_format);
  Selection selection;
  if (call.part == SelectCall::Part::lists) {
    selection = checked_lists(source, call.rows, call.columns, call.index_type, target);
    require_same_type(source, target);
  } else {
    require_alike(source, target);
    if (!assembles) selection.diagonals = checked_triangle(call.fill_mode, call.offset);
  }
  if (assembles || !with_values) source.matrix = without_values(source.matrix);
  require_arrays(source);
  require_room(target.matrix, 0);
  const Convert op{source.matrix, with_values ? target.matrix : without_values(target.matrix)};
  if (!assembles && target.matrix.has_cells()) verify(context, source.matrix);
  const ListSurvey survey =
      survey_lists(context.device, op.input, op.output, selection.rows, selection.columns);
  if (!target.matrix.has_cells()) return nullptr;
  if (assembles) return plan_pattern_of_triplets(context, op);
  return plan_selection(context, op, selection, survey);
}

}  // namespace

Diagonals sparsebridge::impl::checked_triangle(hipsparseFillMode_t fillMode, Index offset) {
  const Index last = std::max(offset, -Diagonals::farthest);  // So that it can be negated.
  const bool is_lower =
      enumerator(ARG(fillMode), HIPSPARSE_FILL_MODE_UPPER) == HIPSPARSE_FILL_MODE_LOWER;
  return is_lower ? Diagonals{.highest = last} : Diagonals{.lowest = last};
}

Selection sparsebridge::impl::checked_lists(const Operand& source, const void* rows,
                                            const void* columns, hipsparseIndexType_t indexType,
                                            const Operand& target) {
  const Matrix& to = target.matrix;
  // An empty list may be null too.
  require_shape(target, rows == nullptr && to.rows > 0 ? source.matrix.rows : to.rows,
                columns == nullptr && to.columns > 0 ? source.matrix.columns : to.columns);
  return {checked_indices(rows, ARG(indexType)), checked_indices(columns, ARG(indexType))};
}

hipsparseStatus_t SelectCall::count(hipsparseHandle_t handle, const void* source, void* target) {
  constexpr std::array names{"sparsebridgeSelectCount", "sparsebridgeTriangleCount",
                             "sparsebridgeAssemblePatternCount"};
  return operation(names[static_cast<int>(part)], handle, [&](Context& context) {
    const OnNativeRoute native(context);
    plan =
        checked_plan(context, *this, source, output(ARG(target), every_sparse_format), shares_plan);
    set_size(writable(ARG(target), every_sparse_format).matrix,
             plan ? size_of_result(*plan) : ResultSize{});
  });
}

hipsparseStatus_t SelectCall::fill(hipsparseHandle_t handle, const void* source, void* target) {
  constexpr std::array names{"sparsebridgeSelect", "sparsebridgeTriangle",
                             "sparsebridgeAssemblePattern"};
  return operation(names[static_cast<int>(part)], handle, [&](Context& context) {
    const OnNativeRoute native(context);
    const Operand result = output(ARG(target), every_sparse_format);
    if (!plan) plan = checked_plan(context, *this, source, result, /*with_values=*/true);
    require_size(result, plan ? size_of_result(*plan) : ResultSize{});
    if (!plan) return write_empty(context.device, result.matrix);
    if (source == target) refuse("target is also the source");
    record_native(context);
    plan->run(context, {{}, result.matrix});
  });
}

hipsparseStatus_t sparsebridgeSelectCount(hipsparseHandle_t handle,
                                          hipsparseConstSpMatDescr_t source, const void* rows,
                                          const void* columns, hipsparseIndexType_t indexType,
                                          hipsparseSpMatDescr_t target) {
  return SelectCall::lists(rows, columns, indexType).count_alone(handle, source, target);
}

hipsparseStatus_t sparsebridgeSelect(hipsparseHandle_t handle, hipsparseConstSpMatDescr_t source,
                                     const void* rows, const void* columns,
                                     hipsparseIndexType_t indexType, hipsparseSpMatDescr_t target) {
  return SelectCall::lists(rows, columns, indexType).fill(handle, source, target);
}

hipsparseStatus_t sparsebridgeTriangleCount(hipsparseHandle_t handle,
                                            hipsparseConstSpMatDescr_t source,
                                            hipsparseFillMode_t fillMode, int64_t offset,
                                            hipsparseSpMatDescr_t target) {
  return SelectCall::triangle(fillMode, offset).count_alone(handle, source, target);
}

hipsparseStatus_t sparsebridgeTriangle(hipsparseHandle_t handle, hipsparseConstSpMatDescr_t source,
                                       hipsparseFillMode_t fillMode, int64_t offset,
                                       hipsparseSpMatDescr_t target) {
  return SelectCall::triangle(fillMode, offset).fill(handle, source, target);
}

hipsparseStatus_t sparsebridgeAssemblePatternCount(hipsparseHandle_t handle,
                                                   hipsparseConstSpMatDescr_t triplets,
                                                   hipsparseSpMatDescr_t target) {
  return SelectCall{SelectCall::Part::pattern_of_triplets}.count_alone(handle, triplets, target);
}

hipsparseStatus_t sparsebridgeAssemblePattern(hipsparseHandle_t handle,
                                              hipsparseConstSpMatDescr_t triplets,
                                              hipsparseSpMatDescr_t target) {
  return SelectCall{SelectCall::Part::pattern_of_triplets}.fill(handle, triplets, target);
}
