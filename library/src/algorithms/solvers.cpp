#include <algorithm>
#include <string>

#include "algorithms/solvers.hpp"
#include "ops/arrays.hpp"
#include "ops/row_order.hpp"
#include "ops/verify.hpp"

namespace sparsebridge::impl {
namespace {

void verify_sorted(const Context& context, const Matrix& matrix) {
  if (matrix.rows > 0) verify(context, matrix, Needs::sorted_rows);
}

void require_no_capture(const Context& context, const char* name) {
  if (context.device.is_capturing())
    refuse(std::string(name) +
           " was analysed for other arrays or settings, and an analysis cannot be captured");
}

// Other addresses may hold the same pattern, but other sizes cannot.
void require_analysed(const char* name, const Matrix* analysed, const Matrix& matrix) {
  if (analysed == nullptr)
    refuse(std::string(name) + " holds no analysis for this call: run the analysis first");
  if (analysed->rows != matrix.rows || analysed->nnz != matrix.nnz ||
      analysed->block.rows != matrix.block.rows || analysed->values.type != matrix.values.type) {
    refuse(std::string(name) +
           " holds the analysis of a matrix of other sizes or another precision");
  }
}

// The caller must analyse each of these. A solve analyses its other variants by itself.
bool has_same_triangle(const SpSM& a, const SpSM& b) {
  return a.is_lower == b.is_lower && a.matrix.is_transposed == b.matrix.is_transposed;
}

bool is_same_variant(const SpSM& a, const SpSM& b) {
  return has_same_triangle(a, b) && a.matrix.is_conjugated == b.matrix.is_conjugated &&
         a.has_unit_diagonal == b.has_unit_diagonal;
}

bool has_same_arrays(SpSM a, const SpSM& b) {
  // bsrsm2's analysis is not told the leading dimensions, so no plan relies on them.
  a.rhs.leading = b.rhs.leading;
  a.solution.leading = b.solution.leading;
  return differ_only_in_values(a.matrix.stored, b.matrix.stored) &&
         differ_only_in_values(a.rhs, b.rhs) && differ_only_in_values(a.solution, b.solution);
}

// In any mode, for the calls that wait anyway: an unsorted row would be solved wrongly.
void require_sorted(const Context& context, const Matrix& matrix) {
  verify_sorted(context, matrix);
  if (matrix.nnz > 0 && !is_verifying(context)) require_sorted_rows(context.device, matrix);
}

// No vendor conjugates without transposing, which the adjoint of CSC comes to.
std::optional<SortedCopy> copy_if_needed(Context& context, const MatrixOp& matrix) {
  if (matrix.stored.rows > 0) verify(context, matrix.stored);
  const bool conjugates = matrix.is_conjugated && !matrix.is_transposed;
  if (matrix.stored.has_slots() && matrix.stored.rows > 0)
    return SortedCopy(context, matrix.stored, conjugates);
  if (matrix.stored.nnz == 0 || (!conjugates && are_in_order(context.device, {matrix.stored})))
    return std::nullopt;
  return SortedCopy(context, matrix.stored, conjugates);
}

std::optional<SortedCopy> check_order(Context& context, const SpSMCall& op) {
  if (op.is_generic) return copy_if_needed(context, op.matrix);
  require_sorted(context, op.matrix.stored);
  return std::nullopt;
}

SpSM on_copy(SpSM op, const std::optional<SortedCopy>& copy) {
  if (copy) op.matrix.stored = copy->get();
  op.matrix.is_conjugated &= op.matrix.is_transposed;
  return op;
}

}  // namespace

Index first_zero_pivot(Context& context, const Matrix& matrix, const PivotTest& test) {
  if (matrix.rows == 0) return -1;
  const Device& device = context.device;
  const WorkTracker tracker;
  const WorkTracker::Scope scope(device, tracker);
  const std::optional<SortedCopy> copy = copy_if_needed(context, {matrix});
  const Device::Memory found = device.borrow(sizeof(Index));
  find_zero_pivot(device, copy ? copy->get() : matrix, test, static_cast<Index*>(found.get()));
  const Index lines_left = device.read(static_cast<Index*>(found.get()));
  return lines_left == 0 ? -1 : matrix.rows + matrix.base - lines_left;
}

void report_pivot(Context& context, Index line, Indices position) {
  if (context.scalars_on_device()) {
    fill_sequence(context.device, position, 1, line, 0);
  } else {
    position.set(0, line);
  }
  record_native(context);
  if (line >= 0)
    throw Error(HIPSPARSE_STATUS_ZERO_PIVOT, "there is a zero pivot at " + std::to_string(line));
}

void LastPivot::reset(const Device& device, const Matrix& matrix, Index first_missing) {
  clear();
  if (!lines_left_) lines_left_ = device.allocate(sizeof(Index));
  known_lines_left_ = matrix.lines() - first_missing;
  end_ = matrix.lines() + matrix.base;
}

void LastPivot::clear() {
  is_on_device_ = false;
  known_lines_left_ = 0;
}

void LastPivot::find(const Device& device, const Matrix& matrix, const PivotTest& test) {
  find_zero_pivot(device, matrix, test, static_cast<Index*>(lines_left_.get()));
  is_on_device_ = true;
  end_ = matrix.lines() + matrix.base;
}

void LastPivot::report(Context& context, int* position) const {
  const Index lines_left = is_on_device_
                               ? context.device.read(static_cast<const Index*>(lines_left_.get()))
                               : known_lines_left_;
  report_pivot(context, lines_left == 0 ? -1 : end_ - lines_left, Indices::of(position));
}

SolveAnalysis::Analysed SolveAnalysis::analysed(Context& context, SpSMCall op,
                                                std::optional<SortedCopy> copy) {
  op.has_new_values = !has_constant_values_;
  if (op.conjugates_rhs) op.rhs = op.solution;
  substitute_null_values(op.rhs, op.matrix.stored);
  substitute_null_values(op.solution, op.matrix.stored);
  Analysed result{op, std::move(copy)};
  const SpSM planned = on_copy(op, result.copy);
  const Matrix& matrix = planned.matrix.stored;
  const Index first_missing = op.has_unit_diagonal || matrix.rows == 0
                                  ? matrix.lines()
                                  : first_missing_diagonal(context.device, matrix);
  result.lacks_diagonal = first_missing < matrix.lines();
  const bool suits_vendors = matrix.nnz > 0 && !result.lacks_diagonal;
  if (op.solution.has_cells()) result.plan = plan_for(context, planned, suits_vendors);
  remember_values(result, op);
  if (!op.is_generic) pivot.reset(context.device, matrix, first_missing);
  return result;
}

void SolveAnalysis::analyse(Context& context, const SpSMCall& op) {
  const WorkTracker::Scope scope(context.device, tracker_);
  std::optional<SortedCopy> copy = check_order(context, op);
  // The other variants may be of an earlier pattern at the same addresses.
  std::erase_if(analyses_, [&](const Analysed& old) { return has_same_triangle(old.op, op); });
  forget_values();  // The other triangles may have new values too.
  analyses_.push_back(analysed(context, op, std::move(copy)));
  latest_ = op.matrix.stored;
  latest_stamp_ = op.latest_stamp;
  std::erase_if(updates_, [&](const UpdatedValues& updates) {
    const auto is_updated = [&](const Analysed& kept) {
      return updates.is_of(kept.op.matrix.stored);
    };
    return updates.is_of(latest_) || std::ranges::none_of(analyses_, is_updated);
  });
}

UpdatedValues* SolveAnalysis::find_updates(const Matrix& matrix) {
  const auto found =
      std::ranges::find_if(updates_, [&](const UpdatedValues& one) { return one.is_of(matrix); });
  return found == updates_.end() ? nullptr : &*found;
}

UpdatedValues& SolveAnalysis::updates_of(const Matrix& matrix) {
  UpdatedValues* const found = find_updates(matrix);
  return found == nullptr ? updates_.emplace_back(matrix) : *found;
}

void SolveAnalysis::update(Context& context, const void* values, bool is_diagonal,
                           std::uint64_t latest_stamp, const char* name) {
  const auto is_latest = [&](const Analysed& analysis) {
    return differ_only_in_values(analysis.op.matrix.stored, latest_);
  };
  if (std::ranges::none_of(analyses_, is_latest))
    refuse(std::string(name) + " holds no analysis to update: run the analysis first");
  if (latest_.nnz > 0 && values == nullptr) refuse("newValues is null");
  bool may_be_unsorted = false;
  for (const Analysed& analysis : analyses_) {
    if (!is_latest(analysis)) continue;
    if (is_diagonal && analysis.lacks_diagonal)
      refuse("newValues is a diagonal, but the matrix has a row that stores none");
    may_be_unsorted |= analysis.copy.has_value();
  }
  record_native(context);
  if (latest_.nnz == 0) return;
  const WorkTracker::Scope scope(context.device, tracker_);
  UpdatedValues& updates = updates_of(latest_);
  if (is_diagonal) {
    updates.set_diagonal(context.device, values);
  } else if (values != latest_.values.data) {
    updates.set_all(context.device, values, std::nullopt, may_be_unsorted);
  } else if (latest_stamp == latest_stamp_ || context.device.is_capturing()) {
    updates.use_own();
  } else {
    // Some descriptor has been given another array since, so this may no longer be the matrix's.
    updates.set_all(context.device, values, latest_stamp, may_be_unsorted);
  }
  forget_values();
}

void SolveAnalysis::show_values_to_graphs(Context& context) {
  const WorkTracker::Scope scope(context.device, tracker_);
  for (const Analysed& analysis : analyses_) {
    if (!analysis.is_captured) continue;
    SpSM op = analysis.op;
    op.alpha = Coefficient::one(op.compute_type);  // The caller's may be gone.
    if (analysis.copy) analysis.copy->set_values(context.device, op.matrix.stored);
    analysis.plan.take_values(context, on_copy(op, analysis.copy));
  }
}

Index SolveAnalysis::zero_pivot_of(Context& context, Matrix matrix, std::uint64_t values_stamp) {
  const WorkTracker::Scope scope(context.device, tracker_);
  UpdatedValues* const updates = find_updates(matrix);
  if (updates != nullptr) updates->follow(matrix, values_stamp);
  if (updates != nullptr && updates->replaces_values()) {
    verify(context, matrix);
    updates->merge(context.device);
    forget_values();
    matrix = updates->merged();
  }
  return first_zero_pivot(context, matrix);
}

void SolveAnalysis::use_updated_values(Context& context, const UpdatedValues& updates,
                                       SpSMCall& op) {
  if (!merged_ || !merged_->are_those_of(op)) {
    verify(context, op.matrix.stored);
    updates.merge(context.device);
    forget_values();
    if (has_constant_values_ && !context.device.is_capturing())
      merged_ = {op.matrix.stored.values.data, op.values_stamp};
  }
  op.matrix.stored.values = updates.merged().values;
  op.values_stamp = 0;
}

void SolveAnalysis::set_constant_values(bool are_constant) {
  has_constant_values_ = are_constant;
  forget_values();
}

void SolveAnalysis::forget_values() {
  for (Analysed& analysis : analyses_) analysis.seen.reset();
  merged_.reset();
}

void SolveAnalysis::remember_values(Analysed& analysis, const SpSMCall& op) const {
  const void* const values = op.matrix.stored.values.data;
  const auto is_other = [&](const void* copied) { return copied != values; };
  if (has_constant_values_ && std::ranges::none_of(analysis.copied_by_graphs, is_other))
    analysis.seen = {values, op.values_stamp};
}

// If a further analysis fails, the earlier one stays.
SolveAnalysis::Analysed& SolveAnalysis::plan_for_call(Context& context, const SpSMCall& op,
                                                      const Matrix& source, const char* name) {
  const auto own = std::find_if(analyses_.begin(), analyses_.end(),
                                [&](const Analysed& old) { return is_same_variant(old.op, op); });
  if (own != analyses_.end() && has_same_arrays(own->op, op)) {
    verify(context, op.matrix.stored, own->copy ? Needs::nothing : Needs::sorted_rows);
    return *own;
  }
  require_no_capture(context, name);
  SpSMCall of_source = op;
  of_source.matrix.stored = source;
  Analysed further = analysed(context, op, check_order(context, of_source));
  if (own == analyses_.end()) return analyses_.emplace_back(std::move(further));
  return *own = std::move(further);
}

void SolveAnalysis::solve(Context& context, SpSMCall op, const char* name) {
  const Matrix& matrix = op.matrix.stored;
  const auto known = std::find_if(analyses_.begin(), analyses_.end(), [&](const Analysed& old) {
    return has_same_triangle(old.op, op);
  });
  require_analysed(name, known == analyses_.end() ? nullptr : &known->op.matrix.stored, matrix);
  if (!op.solution.has_cells()) return;
  const Matrix rhs = op.rhs;
  const bool is_in_place = rhs.values.data == op.solution.values.data;
  if (is_in_place && !differ_only_in_values(rhs, op.solution)) {
    refuse("the solution lies where the right-hand side does, but in another layout");
  }
  const WorkTracker::Scope scope(context.device, tracker_);
  if (op.conjugates_rhs) op.rhs = op.solution;
  const Matrix given = matrix;
  UpdatedValues* updates = find_updates(given);
  if (updates == nullptr) updates = find_updates(known->op.matrix.stored);
  if (updates != nullptr) updates->follow(given, op.values_stamp);
  const bool is_updated = updates != nullptr && updates->replaces_values();
  if (is_updated) use_updated_values(context, *updates, op);
  const Matrix source = is_updated ? updates->merged() : given;
  Analysed& analysis = plan_for_call(context, op, source, name);
  latest_ = given;
  latest_stamp_ = op.latest_stamp;
  if (op.is_generic && context.device.is_capturing()) {
    analysis.is_captured = true;
    updates_of(given).note_capture();
  }
  if (op.conjugates_rhs) {
    if (!is_in_place) copy_dense(context.device, rhs, op.solution);
    conjugate(context.device, op.solution);
  }
  op.has_new_values = !analysis.seen || !analysis.seen->are_those_of(op);
  if (op.has_new_values && analysis.copy) analysis.copy->set_values(context.device, source);
  analysis.plan.run(context, on_copy(op, analysis.copy));
  if (op.has_new_values) analysis.seen.reset();
  // A captured solve has not seen the values yet.
  if (op.has_new_values && context.device.is_capturing()) {
    if (std::ranges::count(analysis.copied_by_graphs, matrix.values.data) == 0)
      analysis.copied_by_graphs.push_back(matrix.values.data);
  } else if (op.has_new_values) {
    remember_values(analysis, op);
  }
  if (op.is_generic) return;
  if (op.has_unit_diagonal) return pivot.clear();
  const bool has_divided = (vendor_divides_by_zero_pivots || !analysis.plan.is_vendors()) &&
                           matrix.format == Format::csr;
  pivot.find(context.device, matrix, {.quotients = has_divided ? &op.solution : nullptr});
}

FactorAnalysis::Analysed FactorAnalysis::analysed(Context& context, const Factorise& op) {
  const Device& device = context.device;
  const Matrix& matrix = op.matrix;
  Analysed result{matrix};
  if (matrix.rows == 0) return result;
  const Index first_missing = first_missing_diagonal(device, matrix);
  result.plan = plan_for(context, op, first_missing == matrix.lines());
  if (op.is_cholesky && result.plan.is_vendors()) {
    result.diagonal = device.allocate(size_of_layout<KeptDiagonal>(matrix));
    locate_diagonal(device, matrix, carve<KeptDiagonal>(result.diagonal.get(), matrix));
  }
  pivot.reset(device, matrix, first_missing);
  return result;
}

void FactorAnalysis::analyse(Context& context, const Factorise& op) {
  require_sorted(context, op.matrix);
  const WorkTracker::Scope scope(context.device, tracker_);
  analysis_.reset();
  pivot.clear();
  analysis_ = analysed(context, op);
}

void FactorAnalysis::factorise(Context& context, Factorise op) {
  require_analysed("info", analysis_ ? &analysis_->matrix : nullptr, op.matrix);
  if (!analysis_ || op.matrix.rows == 0) return;
  const WorkTracker::Scope scope(context.device, tracker_);
  Analysed& analysis = *analysis_;
  verify_sorted(context, op.matrix);
  if (!differ_only_in_values(analysis.matrix, op.matrix)) {
    require_no_capture(context, "info");
    require_sorted(context, op.matrix);
    analysis = analysed(context, op);
  }
  PivotTest test{op.is_cholesky, boost};
  if (analysis.diagonal) {
    test.earlier = carve<KeptDiagonal>(analysis.diagonal.get(), op.matrix);
    copy_diagonal(context.device, op.matrix, test.earlier);
  }
  op.boost = boost;
  analysis.plan.run(context, op);
  pivot.find(context.device, op.matrix, test);
}

}  // namespace sparsebridge::impl
