// What the analysis of a triangular solve keeps on a GPU.
#include <bit>

#include "native/gpu/solvers/solve.cuh"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/arithmetic.cuh"
#include "ops/tuned_solve.hpp"

namespace sparsebridge::impl {
namespace {

template <class T>
void copy_in_order(const Device& device, const OrderedTriangle& triangle, const T* from, T* to) {
  const int* const places = triangle.places;
  for_each(device, triangle.place_count(),
           [=] __device__(Index i) { to[i] = places[i] < 0 ? T{} : from[places[i]]; });
}

// Neighbouring threads read the results of neighbouring columns, up to 64 bytes of them.
int column_bits_for(const SpSM& op) {
  const auto columns = static_cast<unsigned>(
      std::min<Index>(op.solution.columns, op.compute_type.width < 16 ? 8 : 4));
  return std::countr_zero(std::bit_ceil(columns));
}

SolveOrder order_for(const Device& device, const SpSM& op) {
  return {device, Triangle(device, op.matrix, op.is_lower, Triangle::Life::one_call).view(),
          column_bits_for(op)};
}

// Each pass waits for every level again, but keeps a copy of its columns of the solution.
Index columns_per_pass(const SpSM& op) {
  constexpr Index group = 8;
  constexpr Index least = 32;
  constexpr Index most = 1024;
  constexpr Index most_bytes = 1 << 30;
  return std::clamp(most_bytes / (op.solution.rows * op.compute_type.width * group) * group, least,
                    most);
}

SpSM pass_from(SpSM op, Index first) {
  const Index columns = std::min(op.solution.columns - first, columns_per_pass(op));
  for (Matrix* dense : {&op.rhs, &op.solution}) {
    dense->values = dense->values.from(dense->place_of(0, first));
    dense->columns = columns;
  }
  return op;
}

class TunedSolve : public Plan<SpSM> {
 public:
  TunedSolve(const Device& device, const SpSM& op, SolveOrder order)
      : order_(std::move(order)), progress_(device.allocate(progress_bytes(pass_from(op, 0)))) {
    // Values that stay are read faster in the order of the levels. Others are read where they lie.
    if (op.has_new_values) return;
    values_ = device.allocate(order_.get().place_count() * op.compute_type.width);
    copy_values(device, op);
  }

  void run(Context& context, const SpSM& op) override {
    if (op.has_new_values) copy_values(context.device, op);
    for (Index first = 0; first < op.solution.columns; first += columns_per_pass(op))
      solve_in_order(context.device, pass_from(op, first), order_.get(), values_.get(),
                     progress_.get());
  }

  void take_values(Context& context, const SpSM& op) override { copy_values(context.device, op); }

 private:
  void copy_values(const Device& device, const SpSM& op) const {
    if (!values_) return;
    with_arithmetic(op.compute_type, [&]<class T>(T) {
      copy_in_order(device, order_.get(), typed<T>(op.matrix.stored.values),
                    static_cast<T*>(values_.get()));
    });
  }

  SolveOrder order_;
  Device::Memory progress_;
  Device::Memory values_;
};

// With several right-hand sides and wide levels the waits hardly count, and memory sets the pace.
bool is_bound_by_memory(const SpSM& op, const OrderedTriangle& triangle) {
  constexpr Index most_tiles_in_a_level = 500;
  return op.solution.columns > 2 &&
         triangle.tiles_for(op.solution.columns) > most_tiles_in_a_level * triangle.levels;
}

}  // namespace

PlanFor<SpSM> analyse(const Device& device, const SpSM& op) {
  if (!Triangle::takes(op.matrix.stored)) return analyse_portable(device, op);
  return std::make_unique<TunedSolve>(device, op, order_for(device, op));
}

PlanFor<SpSM> analyse_if_tuned(const Device& device, const SpSM& op) {
  constexpr Index most_passes = 2;
  if (!Triangle::takes(op.matrix.stored) ||
      op.solution.columns > most_passes * columns_per_pass(op))
    return nullptr;
  SolveOrder order = order_for(device, op);
  if (is_bound_by_memory(op, order.get())) return nullptr;
  return std::make_unique<TunedSolve>(device, op, std::move(order));
}

}  // namespace sparsebridge::impl
