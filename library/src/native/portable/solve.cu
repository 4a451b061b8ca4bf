// The triangular solve on the host, and on a GPU past the tuned sizes: substitution, line by line.
#include "for_each_level.cuh"
#include "native/portable/block_values.cuh"
#include "native/portable/fallbacks.hpp"

namespace sparsebridge::impl {
namespace {

template <class T, bool HasBlocks>
class Substitution {
 public:
  Substitution(const SpSM& op, const Schedule& schedule)
      : terms_(schedule.dependencies()),
        blocks_(op.matrix.stored, op.matrix.is_transposed),
        alpha_(op.alpha),
        rhs_(op.rhs),
        solution_(op.solution),
        goes_forwards_(schedule.levels().goes_forwards),
        has_unit_diagonal_(op.has_unit_diagonal),
        conjugates_matrix_(op.matrix.is_conjugated) {}

  ON_DEVICE void operator()(Index line, Index column) const {
    const int size = blocks_.size();
    const Span span = terms_.spans[line];
    const Index diagonal = terms_.diagonals[line];
    for (int step = 0; step < size; ++step) {
      const int row = goes_forwards_ ? step : size - 1 - step;
      T rest = alpha_.get() * rhs_(line * size + row, column);
      for (Index term = span.first; term < span.last; ++term) {
        const Index entry = terms_.entries == nullptr ? term : terms_.entries[term];
        const Index first = (terms_.indices[term] - terms_.base) * size;
        for (int k = 0; k < size; ++k) rest -= value(entry, row, k) * solution_(first + k, column);
      }
      for (int earlier = 0; diagonal >= 0 && earlier < step; ++earlier) {
        const int k = goes_forwards_ ? earlier : size - 1 - earlier;
        rest -= value(diagonal, row, k) * solution_(line * size + k, column);
      }
      if (!has_unit_diagonal_) rest = rest / (diagonal < 0 ? T{} : value(diagonal, row, row));
      solution_(line * size + row, column) = rest;
    }
  }

 private:
  [[nodiscard]] ON_DEVICE T value(Index entry, int row, int column) const {
    return conjugated_if(conjugates_matrix_, blocks_(entry, row, column));
  }

  Dependencies terms_;
  Blocks<T, HasBlocks> blocks_;
  KernelScalar<T> alpha_;
  DenseView<T> rhs_;
  DenseView<T> solution_;
  bool goes_forwards_;
  bool has_unit_diagonal_;
  bool conjugates_matrix_;
};

class NativeSolve : public Plan<SpSM> {
 public:
  NativeSolve(const Device& device, const SpSM& op)
      : schedule_(device, op.matrix.stored, op.is_lower, op.matrix.is_transposed) {}

  void run(Context& context, const SpSM& op) override {
    const Index cost = op.matrix.stored.block.size();
    const auto substitute = [&](const auto& body) {
      for_each_by_level(context.device, schedule_.levels(), op.solution.columns, body, cost);
    };
    with_arithmetic(op.compute_type, [&]<class T>(T) {
      if (cost == 1) return substitute(Substitution<T, false>(op, schedule_));
      substitute(Substitution<T, true>(op, schedule_));
    });
  }

 private:
  Schedule schedule_;
};

}  // namespace

PlanFor<SpSM> analyse_portable(const Device& device, const SpSM& op) {
  return std::make_unique<NativeSolve>(device, op);
}

}  // namespace sparsebridge::impl
