// What the info objects and descriptors of the solvers point to.
#pragma once

#include <optional>
#include <vector>

#include "algorithms/sorted_copy.hpp"
#include "algorithms/updated_values.hpp"
#include "ops/pivots.hpp"
#include "ops/solvers.hpp"
#include "routing/router.hpp"

namespace sparsebridge::impl {

// The first row of square CSR, COO or sliced ELL, in its base, whose diagonal fails the test; or
// -1. The rows may be unsorted. It waits.
Index first_zero_pivot(Context& context, const Matrix& matrix, const PivotTest& test = {});

// Writes `line` to the host or the device, by the pointer mode. Throws ZERO_PIVOT unless it is -1.
void report_pivot(Context& context, Index line, Indices position);

// The zero pivot of the last step. It stays on the device until it is asked for.
class LastPivot {
 public:
  // After an analysis, which has found the first missing diagonal on the host.
  void reset(const Device& device, const Matrix& matrix, Index first_missing);
  void clear();
  void find(const Device& device, const Matrix& matrix, const PivotTest& test);

  // It waits.
  void report(Context& context, int* position) const;

 private:
  Device::Memory lines_left_;
  bool is_on_device_ = false;
  Index known_lines_left_ = 0;
  Index end_ = 0;  // The number after the last line's, in the matrix's base.
};

struct SpSMCall : SpSM {
  // To be conjugated, the right-hand side is copied to the solution, which is then solved in place.
  bool conjugates_rhs = false;
  // SpSV and SpSM take unsorted rows, and leave no pivot to be queried.
  bool is_generic = false;
  std::uint64_t values_stamp = 0;  // That of the matrix's descriptor.
  std::uint64_t latest_stamp = 0;  // That of any descriptor.
};

// The matrices here may lack rows or entries. `name` is what the caller calls this object.
class SolveAnalysis {
 public:
  void analyse(Context& context, const SpSMCall& op);
  void solve(Context& context, SpSMCall op, const char* name);
  // The caller's promise that the values stay as they are now, unless they are set again.
  void set_constant_values(bool are_constant);
  // New values for the matrix that was last analysed or solved with. It does not wait.
  void update(Context& context, const void* values, bool is_diagonal, std::uint64_t latest_stamp,
              const char* name);
  // The analysed array has new values. A graph may hold a solve that took them to be constant, so
  // its plan is given them now.
  void show_values_to_graphs(Context& context);
  // As first_zero_pivot(), but with the updated values.
  Index zero_pivot_of(Context& context, Matrix matrix, std::uint64_t values_stamp);

  LastPivot pivot;

 private:
  struct SeenValues {
    const void* address;
    std::uint64_t stamp;

    // A descriptor that is made anew for each solve has no stamp.
    [[nodiscard]] bool are_those_of(const SpSMCall& op) const {
      return op.matrix.stored.values.data == address &&
             (op.values_stamp == 0 || op.values_stamp == stamp);
    }
  };

  struct Analysed {
    SpSM op;
    std::optional<SortedCopy> copy;  // What the plan solves with, if the matrix does not suit it.
    RoutedPlan<SpSM> plan{};
    std::optional<SeenValues> seen{};  // Only constant values are remembered.
    bool lacks_diagonal = false;       // Never a unit one.
    bool is_captured = false;
    std::vector<const void*> copied_by_graphs{};  // Each launch puts those values into the plan.
  };

  Analysed analysed(Context& context, SpSMCall op, std::optional<SortedCopy> copy);
  // `source` is the call's matrix, with its entries in the order of the values that count.
  Analysed& plan_for_call(Context& context, const SpSMCall& op, const Matrix& source,
                          const char* name);
  UpdatedValues* find_updates(const Matrix& matrix);
  UpdatedValues& updates_of(const Matrix& matrix);
  void use_updated_values(Context& context, const UpdatedValues& updates, SpSMCall& op);
  void remember_values(Analysed& analysis, const SpSMCall& op) const;
  void forget_values();

  // One for each triangle, operation and diagonal type that has been used.
  std::vector<Analysed> analyses_;
  Matrix latest_{};                     // Of the last analysis or solve, with the caller's values.
  std::uint64_t latest_stamp_ = 0;      // That of any descriptor at that call.
  std::vector<UpdatedValues> updates_;  // At most one for each matrix.
  std::optional<SeenValues> merged_;    // The constant values that an update has been merged with.
  bool has_constant_values_ = false;
  WorkTracker tracker_;
};

class FactorAnalysis {
 public:
  void analyse(Context& context, const Factorise& op);
  void factorise(Context& context, Factorise op);

  LastPivot pivot;
  std::optional<Boost> boost;

 private:
  struct Analysed {
    Matrix matrix;
    RoutedPlan<Factorise> plan{};
    Device::Memory diagonal{};  // For the check of a vendor's IC(0).
  };

  Analysed analysed(Context& context, const Factorise& op);

  std::optional<Analysed> analysis_;
  WorkTracker tracker_;
};

}  // namespace sparsebridge::impl
