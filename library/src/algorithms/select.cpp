// A selection works on CSR. Columns that do not rise are selected as the rows of the transpose,
// which lets them repeat and leaves the result sorted.
#include "algorithms/select.hpp"

#include <memory>

#include "algorithms/scratch_matrix.hpp"
#include "routing/router.hpp"

namespace sparsebridge::impl {
namespace {

// A plan of the same size that calls run(plan, context, output), and keeps `owned` alive.
template <class Owned, class Run>
PlanFor<Convert> wrapping(PlanFor<Convert> plan, Owned owned, Run run) {
  const ResultSize size = size_of_result(*plan);
  auto body = [run, kept = std::pair(std::move(owned), std::move(plan))](
                  Context& later, const Convert& now) { run(*kept.second, later, now.output); };
  return with_sliced_entries(make_plan<Convert>(size.counted, std::move(body)),
                             size.sliced_entries);
}

PlanFor<Convert> converting(Context& context, const Matrix& input, const Matrix& output) {
  return wrapping(plan_conversion(context, {input, output}), nullptr,
                  [input](Plan<Convert>& plan, Context& later, const Matrix& to) {
                    plan.run(later, {input, to});
                  });
}

// Runs `first` into CSR like `between`, in scratch memory. next(that CSR) plans the rest.
template <class Next>
PlanFor<Convert> in_two_steps(Context& context, PlanFor<Convert> first, const Matrix& between,
                              const Next& next) {
  auto scratch = std::make_unique<ScratchMatrix>(context, *first, Convert{{}, between});
  first.reset();
  PlanFor<Convert> rest = next(scratch->get());
  return wrapping(std::move(rest), std::move(scratch),
                  [](Plan<Convert>& plan, Context& later, const Matrix& to) {
                    plan.run(later, {{}, to});
                  });
}

PlanFor<Convert> keeping_entries(Context& context, const Convert& op, const Selection& selection,
                                 Index candidates) {
  const SelectEntries step{op.input,   op.output,         selection.rows,
                           candidates, selection.columns, selection.diagonals};
  PlanFor<SelectEntries> plan = analyse(context.device, step);
  const Index nnz = plan->result_size();
  return make_plan<Convert>(nnz,
                            [step, counted = std::move(plan)](Context& later, const Convert& now) {
                              SelectEntries fill = step;
                              fill.output = now.output;
                              counted->run(later, fill);
                            });
}

// For an input whose candidates have not been counted.
PlanFor<Convert> surveying(Context& context, const Convert& op, const Selection& selection) {
  return plan_selection(
      context, op, selection,
      survey_lists(context.device, op.input, op.output, selection.rows, selection.columns));
}

PlanFor<Convert> through_transpose(Context& context, const Convert& op, const Selection& selection,
                                   const ListSurvey& survey) {
  const Matrix& input = op.input;
  const Matrix& output = op.output;
  if (selection.rows.data != nullptr) {
    const Matrix chosen = csr_like(input, output.rows, input.columns);
    return in_two_steps(
        context, plan_selection(context, {input, chosen}, {selection.rows}, survey), chosen,
        [&](const Matrix& rows) {
          return plan_selection(context, {rows, output}, {{}, selection.columns}, survey);
        });
  }
  const Matrix chosen = csr_like(input, output.columns, output.rows);
  return in_two_steps(
      context, plan_selection(context, {input.transposed(), chosen}, {selection.columns}, {}),
      chosen,
      [&](const Matrix& columns) { return converting(context, columns.transposed(), output); });
}

}  // namespace

PlanFor<Convert> plan_selection(Context& context, const Convert& op, const Selection& selection,
                                const ListSurvey& survey) {
  const Matrix& input = op.input;
  const Matrix& output = op.output;
  record_native(context);
  if (input.nnz == 0) return converting(context, input, output);
  if (input.format == Format::csc && output.format == Format::csc) {
    const Diagonals mirrored{-selection.diagonals.highest, -selection.diagonals.lowest};
    return wrapping(plan_selection(context, {input.transposed(), output.transposed()},
                                   {selection.columns, selection.rows, mirrored},
                                   {survey.columns_rise, survey.rows_rise, survey.candidates}),
                    nullptr, [](Plan<Convert>& plan, Context& later, const Matrix& to) {
                      plan.run(later, {{}, to.transposed()});
                    });
  }
  if (input.format != Format::csr) {
    const Matrix between = csr_like(input, input.rows, input.columns);
    return in_two_steps(context, converting(context, input, between), between,
                        [&](const Matrix& csr) {
                          return surveying(context, {csr, output}, selection);
                        });
  }
  if (selection.columns.data != nullptr && !survey.columns_rise)
    return through_transpose(context, op, selection, survey);
  if (output.format == Format::csr)
    return keeping_entries(context, op, selection, survey.candidates);
  const Matrix between = csr_like(input, output.rows, output.columns);
  return in_two_steps(context,
                      keeping_entries(context, {input, between}, selection, survey.candidates),
                      between, [&](const Matrix& csr) { return converting(context, csr, output); });
}

PlanFor<Convert> plan_pattern_of_triplets(Context& context, const Convert& op) {
  auto kept = std::make_unique<KeptTriplets>(context.device, op.input);
  const Convert pattern{without_values(kept->get()), without_values(op.output), std::nullopt,
                        SPARSEBRIDGE_COMBINE_FIRST};
  return wrapping(plan_conversion(context, pattern), std::move(kept),
                  [pattern](Plan<Convert>& plan, Context& later, const Matrix& to) {
                    plan.run(later, pattern.with(pattern.input, without_values(to)));
                    if (to.nnz > 0)
                      later.device.zero(to.values.data, to.value_count() * to.values.type.width);
                  });
}

}  // namespace sparsebridge::impl
