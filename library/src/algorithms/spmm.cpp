#include <string>

#include "algorithms/spmm.hpp"
#include "ops/row_order.hpp"
#include "ops/verify.hpp"
#include "routing/on_native_route.hpp"

namespace sparsebridge::impl {
namespace {

// In checked mode. Only a vendor needs COO in the order of its rows.
void verify_members(const Context& context, const SpMM& op) {
  if (!is_verifying(context)) return;
  const bool is_for_vendor = context.route == SPARSEBRIDGE_ROUTE_VENDOR && !context.is_reproducible;
  const Needs needs = is_for_vendor || op.has_ordered_rows ? Needs::grouped_by_row : Needs::nothing;
  for (int number = 0; number < (op.batch.shares_matrix() ? 1 : op.batch.count); ++number)
    verify(context, op.member(number).sparse.stored, needs);
}

// COO in that order can go to a vendor, or to a GPU's kernels for CSR. It waits.
bool finds_rows_ordered(const Context& context, const SpMM& op) {
  return op.sparse.stored.format == Format::coo && op.batch.count == 1 &&
         are_in_order(context.device, {op.sparse.stored}, RowOrder::grouped);
}

// Where needs_float_sums(), the routes compute sparse * input into the front of the workspace.
SpMM with_float_sums(Carver& carver, SpMM op) {
  if (!op.needs_float_sums()) return op;
  Matrix& sums = op.output;
  sums.leading = sums.is_row_major() ? sums.columns : sums.rows;
  // Each member is aligned, as cuSPARSE wants.
  op.batch.output = divide_up(sums.rows * sums.columns, Carver::alignment) * Carver::alignment;
  sums.values = carver.take_values(op.batch.output * op.batch.count, op.compute_type);
  op.alpha = Coefficient::one(op.compute_type);
  op.beta = Coefficient::zero();
  op.workspace = carver.rest();
  return op;
}

// For a size query or an analysis.
SpMM with_placeholders(Carver& carver, const SpMM& given) {
  SpMM op = with_float_sums(carver, given);
  substitute_null_values(op.input.stored, op.sparse.stored);
  substitute_null_values(op.output, op.sparse.stored);
  return op;
}

// The chosen route, with the rounding of any float sums after it.
struct RoundingRoute {
  Context& context;
  const Preprocessed* preprocessed;  // Null unless it serves the call.
};

std::size_t workspace_size(const RoundingRoute& route, const SpMM& op) {
  return product_workspace_size(route.context, op);
}

void run_routed(const RoundingRoute& route, const SpMM& op) {
  route.preprocessed == nullptr ? dispatch(route.context, op)
                                : route.preprocessed->run(route.context, op);
}

void run(const RoundingRoute& route, const SpMM& op) {
  if (!op.needs_float_sums()) return run_routed(route, op);
  Carver carver(op.workspace);
  const SpMM summed = with_float_sums(carver, op);
  // Our kernels for CSR round only finished sums, and so need no copy.
  if (op.sparse.stored.format == Format::csr && !op.sparse.is_transposed &&
      !tries_vendor(route.context, summed)) {
    const OnNativeRoute native(route.context);
    return run_routed(route, op);
  }
  run_routed(route, summed);
  for (int number = 0; number < op.batch.count; ++number)
    round_sums(route.context.device, op.member(number), summed.member(number).output);
}

}  // namespace

std::size_t product_workspace_size(Context& context, const SpMM& op) {
  if (!has_work(op)) return smallest_workspace;
  Carver carver;
  const std::size_t bytes = workspace_for_any_route(context, with_placeholders(carver, op));
  return op.needs_float_sums() ? carver.size() + bytes : bytes;
}

Preprocessed::Preprocessed(Context& context, const SpMM& op)
    : analysed_(op), stream_(context.device.stream()) {
  verify_members(context, op);
  Carver carver;
  SpMM routed = with_placeholders(carver, op);
  routed.analysis_may_wait =
      backend != SPARSEBRIDGE_BACKEND_HOST && context.route == SPARSEBRIDGE_ROUTE_AUTO;
  routed.has_ordered_rows = analysed_.has_ordered_rows =
      routed.analysis_may_wait && finds_rows_ordered(context, routed);
  const WorkTracker::Scope scope(context.device, tracker_);
  plan_ = plan_for(context, routed);
}

bool Preprocessed::serves(const Context& context, const SpMM& op) const {
  return is_valid_ && op.workspace == analysed_.workspace &&
         (op.workspace != nullptr || context.device.stream() == stream_) &&
         op.sparse.is_like(analysed_.sparse) && op.input.is_like(analysed_.input) &&
         differ_only_in_values(op.output, analysed_.output) &&
         op.is_vector == analysed_.is_vector && op.algorithm == analysed_.algorithm &&
         op.batch == analysed_.batch;
}

void Preprocessed::run(Context& context, const SpMM& op) const {
  if (!plan_ || plan_.is_vendors() != tries_vendor(context, op)) return dispatch(context, op);
  const WorkTracker::Scope scope(context.device, tracker_);
  plan_.run(context, op);
}

void multiply(Context& context, SpMM op, const char* input_name, const char* output_name,
              const Preprocessed* preprocessed) {
  if (has_work(op)) {
    if (op.input.stored.values.data == op.output.values.data) {
      refuse(std::string(output_name) + " is the same array as " + input_name);
    }
    verify_members(context, op);
  }
  if (!has_work(op) || op.alpha.is_known_to_be(0, op.compute_type)) {
    for (int number = 0; number < op.batch.count; ++number)
      scale(context.device, op.beta, op.member(number).output);
    return;
  }
  const RoundingRoute route{context, preprocessed != nullptr && preprocessed->serves(context, op)
                                         ? preprocessed
                                         : nullptr};
  if (route.preprocessed != nullptr) op.has_ordered_rows = preprocessed->has_ordered_rows();
  op.is_always_reproducible = context.is_reproducible;
  // The mode may have been set after the size query, so a sort takes scratch memory.
  if (op.must_sort()) op.workspace = nullptr;
  op.needs_float_sums() ? run_with_workspace(context.device, route, op) : run(route, op);
}

}  // namespace sparsebridge::impl
