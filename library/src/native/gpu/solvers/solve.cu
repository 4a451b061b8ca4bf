// The triangular solve, in one kernel for all levels.
//
// Blocks take tiles of rows in the order of their levels, some levels ahead of the solution. So the
// terms are in registers before they are needed, and a level costs only the trip of its results
// through the cache. Levels within a tile pass their results through shared memory instead.
//
// A lane waits only for earlier tiles, which other blocks hold, and never for its own warp or
// block. So it is safe where lanes run in step.
#include "native/gpu/solvers/knobs.hpp"
#include "native/gpu/solvers/published.cuh"
#include "native/gpu/solvers/solve_order.cuh"
#include "native/gpu/solvers/tickets.cuh"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/arithmetic.cuh"
#include "native/primitives/gpu/teams.cuh"

namespace sparsebridge::impl {
namespace {

// More right-hand sides are solved in turns, which bounds the plan's memory.
constexpr Index most_columns = 16;

template <class T>
struct Solve {
  OrderedTriangle triangle;
  const T* values;
  bool are_ordered;  // Whether the values are a copy in the order of the places.
  bool conjugates;
  bool has_unit_diagonal;
  KernelScalar<T> alpha;
  DenseView<T> rhs;
  DenseView<T> solution;
  int columns;
  Published<T>* results;  // For each position and column.
  int* next_ticket;

  // Of a term, or after those of a diagonal.
  [[nodiscard]] __device__ T value(unsigned number) const {
    if (are_ordered) return conjugated_if(conjugates, load_once(values + number));
    const int place = load_once(triangle.places + number);
    return place < 0 ? T{} : conjugated_if(conjugates, values[place]);
  }
};

// The results of one column.
template <class T>
struct Results {
  Published<T>* first;
  unsigned step;

  __device__ Published<T>& operator[](unsigned position) const {
    return first[std::size_t{position} * step];
  }
};

// A lane's terms. Each is multiplied once its source is known.
template <class T>
class HeldTerms {
 public:
  static constexpr int count = SolveTask::terms_per_lane;

  __device__ HeldTerms(const Solve<T>& solve, Segment terms, LaneTeam team) {
#pragma unroll
    for (int k = 0; k < count; ++k) {
      const int own = k * team.size + team.rank();
      sources_[k] =
          own < terms.length() ? load_once(solve.triangle.sources + terms.first + own) : none;
      terms_[k] = own < terms.length() ? solve.value(terms.first + own) : T{};
    }
  }

  // Takes the results that have come from the positions before `end`. Returns whether all have.
  __device__ bool take_earlier(const Results<T>& results, unsigned end) {
    std::array<Published<T>, count> seen;
#pragma unroll
    for (int k = 0; k < count; ++k) {
      if (sources_[k] < end) seen[k] = results[sources_[k]].look();
    }
    bool has_all = true;
#pragma unroll
    for (int k = 0; k < count; ++k) {
      if (seen[k].has_come()) take(k, seen[k].value());
      has_all &= sources_[k] >= end;
    }
    return has_all;
  }

  // Takes all the others, from the results of the positions from `first` on.
  __device__ void take_own(const T* results, unsigned first) {
#pragma unroll
    for (int k = 0; k < count; ++k) {
      if (sources_[k] != none) take(k, results[sources_[k] - first]);
    }
  }

  // In one order, whichever came first.
  [[nodiscard]] __device__ T sum() const {
    std::array<T, count> sums = terms_;
#pragma unroll
    for (int half = count / 2; half > 0; half /= 2) {
#pragma unroll
      for (int k = 0; k < half; ++k) sums[k] += sums[k + half];
    }
    return sums[0];
  }

 private:
  static constexpr unsigned none = ~0U;

  __device__ void take(int k, T result) {
    terms_[k] = terms_[k] * result;
    sources_[k] = none;
  }

  std::array<unsigned, count> sources_;
  std::array<T, count> terms_;
};

// A tile has fewer rows than a whole task holds terms, so the terms before those are of earlier
// tiles.
static_assert(tile_threads <= SolveTask::lanes * SolveTask::terms_per_lane);

template <class T>
__device__ void solve_tile(const Solve<T>& solve, int tile, int column) {
  __shared__ std::array<T, tile_threads> own_results;
  const OrderedTriangle& triangle = solve.triangle;
  const Results<T> results{solve.results + column, static_cast<unsigned>(solve.columns)};
  const Tile tasks = Tile::at(tile * tasks_per_tile, tasks_per_tile, triangle.task_count);
  const int own_task = tasks.first + thread_index() / SolveTask::lanes;
  const SolveTask first_task = triangle.tasks[tasks.first];
  const SolveTask task = triangle.tasks[min(own_task, tasks.last())];
  const int last_level = triangle.tasks[tasks.last()].level();
  const int first_position = first_task.positions.first;
  const LaneTeam team{1 << task.team_bits()};
  const int position =
      task.positions.first + (thread_index() % SolveTask::lanes >> task.team_bits());
  const bool has_row = own_task < tasks.end() && position < task.positions.end;
  const bool leads = has_row && team.rank() == 0;

  Segment terms =
      has_row ? Segment{triangle.offsets[position], triangle.offsets[position + 1]} : Segment{};
  const int row = leads ? triangle.row_at[position] : 0;
  const T diagonal = leads && !solve.has_unit_diagonal
                         ? solve.value(static_cast<unsigned>(triangle.term_count) + position)
                         : from_real<T>(1);
  T rest = leads ? solve.alpha.get() * solve.rhs(row, column) : T{};
  for (const int room = team.size * HeldTerms<T>::count; terms.length() > room;) {
    const int end = terms.first + min(terms.length() - room, room);
    HeldTerms<T> early(solve, {terms.first, end}, team);
    while (!early.take_earlier(results, first_position)) {
    }
    rest -= early.sum();
    terms.first = end;
  }
  HeldTerms<T> held(solve, terms, team);

  // While its turn is far off, a tile watches one result, and leaves the cache to those ahead of
  // it.
  if (thread_index() == 0 && first_task.gate >= 0) {
    while (!results[first_task.gate].look().has_come()) {
    }
  }
  bool has_earlier = false;
  for (int level = first_task.level(); level <= last_level; ++level) {
    __syncthreads();
    const bool is_turn = task.level() == level;
    while (!has_earlier) {
      has_earlier = held.take_earlier(results, first_position);
      if (!is_turn) break;
    }
    if (!LaneTeam::goes_on(is_turn)) continue;
    if (is_turn && level > first_task.level()) held.take_own(own_results.data(), first_position);
    const T sum = team.sum(rest - held.sum());
    if (!is_turn || !leads) continue;
    const T result = solve.has_unit_diagonal ? sum : sum / diagonal;
    results[position].publish(result);
    own_results[position - first_position] = result;
    solve.solution(row, column) = result;
  }
}

template <class T>
__global__ void __launch_bounds__(tile_threads,
                                  resident_blocks(tile_threads, sizeof(T) < 16 ? 4 : 2))
    solve_tiles(Solve<T> solve, int tickets) {
  for (int ticket = 0; (ticket = ticket_for_block(solve.next_ticket)) < tickets;)
    solve_tile(solve, ticket / solve.columns, ticket % solve.columns);
}

template <class T>
void copy_in_order(const Device& device, const OrderedTriangle& triangle, const T* from, T* to) {
  const int* const places = triangle.places;
  for_each(device, triangle.place_count(),
           [=] __device__(Index i) { to[i] = places[i] < 0 ? T{} : from[places[i]]; });
}

class TunedSolve : public Plan<SpSM> {
 public:
  TunedSolve(const Device& device, const SpSM& op)
      : order_(device, Triangle(device, op.matrix, op.is_lower, Triangle::Life::one_call).view()),
        progress_(
            device.allocate(progress_bytes(op, std::min(op.solution.columns, most_columns)))) {
    // Values that stay are read faster in the order of the levels. Others are read where they lie.
    if (op.has_new_values) return;
    values_ = device.allocate(order_.get().place_count() * op.compute_type.width);
    copy_values(device, op);
  }

  void run(Context& context, const SpSM& op) override {
    if (op.has_new_values) copy_values(context.device, op);
    with_arithmetic(op.compute_type, [&]<class T>(T) {
      for (Index first = 0; first < op.solution.columns; first += most_columns)
        solve_columns<T>(context.device, op, first);
    });
  }

  void take_values(Context& context, const SpSM& op) override { copy_values(context.device, op); }

 private:
  // The counter of tickets has a line of the cache to itself, and the results follow.
  static constexpr std::size_t counter_bytes = 128;
  static std::size_t progress_bytes(const SpSM& op, Index columns) {
    return counter_bytes + op.solution.rows * columns * op.compute_type.width;
  }

  void copy_values(const Device& device, const SpSM& op) const {
    if (!values_) return;
    with_arithmetic(op.compute_type, [&]<class T>(T) {
      copy_in_order(device, order_.get(), typed<T>(op.matrix.stored.values),
                    static_cast<T*>(values_.get()));
    });
  }

  template <class T>
  void solve_columns(const Device& device, const SpSM& op, Index first) const {
    const OrderedTriangle& triangle = order_.get();
    const auto from_first = [&](const Matrix& dense) {
      return DenseView<T>(dense.with_values(dense.values.from(dense.place_of(0, first))));
    };
    const auto columns = static_cast<int>(std::min(op.solution.columns - first, most_columns));
    auto* const progress = static_cast<std::byte*>(progress_.get());
    device.zero(progress, progress_bytes(op, columns));
    const Solve<T> solve{
        triangle,
        static_cast<const T*>(values_ ? values_.get() : op.matrix.stored.values.data),
        values_ != nullptr,
        op.matrix.is_conjugated,
        op.has_unit_diagonal,
        KernelScalar<T>(op.alpha),
        from_first(op.rhs),
        from_first(op.solution),
        columns,
        reinterpret_cast<Published<T>*>(progress + counter_bytes),
        reinterpret_cast<int*>(progress)};
    const Index tickets = divide_up(triangle.task_count, tasks_per_tile) * columns;
    launch(device, solve_tiles<T>,
           std::min(looping_grid(device, tickets, knob("SB", 4)),
                    std::max<Index>(knob("SM", 16),
                                    knob("SL", 100000) * divide_up(tickets, triangle.levels))),
           solve, static_cast<int>(tickets));
  }

  SolveOrder order_;
  Device::Memory progress_;
  Device::Memory values_;
};

}  // namespace

PlanFor<SpSM> analyse(const Device& device, const SpSM& op) {
  if (!Triangle::takes(op.matrix.stored)) return analyse_portable(device, op);
  return std::make_unique<TunedSolve>(device, op);
}

}  // namespace sparsebridge::impl
