// The triangular solve, in one kernel for all levels.
//
// Blocks take tiles of rows in the order of their levels, some levels ahead of the solution. So the
// terms are in registers before they are needed, and a level costs only the trip of its results
// through the cache. Levels within a tile pass their results through shared memory instead.
//
// A lane waits only for earlier tiles, which other blocks hold, and never for its own warp or
// block. So it is safe where lanes run in step.
#include "native/gpu/solvers/solve.cuh"

#include "native/gpu/solvers/published.cuh"
#include "native/gpu/solvers/tickets.cuh"
#include "native/primitives/arithmetic.cuh"
#include "native/primitives/gpu/teams.cuh"

namespace sparsebridge::impl {
namespace {

// The counter of tickets has a line of the cache to itself, and the results follow.
constexpr std::size_t counter_bytes = 128;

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

  // Of a term, or after those of a diagonal: the place of its value, or -1.
  [[nodiscard]] __device__ Index place_of(unsigned number) const {
    return are_ordered ? Index{number} : load_once(triangle.places + number);
  }
  [[nodiscard]] __device__ T value_at(Index place) const {
    return place < 0 ? T{} : conjugated_if(conjugates, values[place]);
  }
};

// The lanes of one row.
struct RowTeam {
  int size;
  int rank;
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

// A lane's terms, in registers. Each of its sums is added in one order, whichever term came first.
template <class T>
class HeldTerms {
 public:
  static constexpr int count = SolveTask::terms_per_lane;

  __device__ HeldTerms(const Solve<T>& solve, Segment terms, RowTeam team) {
    std::array<Index, count> places;
#pragma unroll
    for (int k = 0; k < count; ++k) {
      const int own = k * team.size + team.rank;
      const bool exists = own < terms.length();
      sources_[k] = exists ? load_once(solve.triangle.sources + terms.first + own) : none;
      places[k] = exists ? solve.place_of(terms.first + own) : -1;
    }
#pragma unroll
    for (int k = 0; k < count; ++k) values_[k] = solve.value_at(places[k]);
  }

  // Waits for the terms whose sources lie before `end`, and sums them.
  [[nodiscard]] __device__ T sum_before(const Results<T>& results, unsigned end) const {
    std::array<Published<T>, count> seen;
#pragma unroll
    for (int k = 0; k < count; ++k)
      seen[k] = sources_[k] < end ? Published<T>{} : Published<T>(T{});
    for (bool has_all = false; !has_all;) {
#pragma unroll
      for (int k = 0; k < count; ++k) {
        if (!seen[k].has_come()) seen[k] = results[sources_[k]].look();
      }
      has_all = true;
#pragma unroll
      for (int k = 0; k < count; ++k) has_all &= seen[k].has_come();
    }
    std::array<T, 2> sums{};
#pragma unroll
    for (int k = 0; k < count; ++k) {
      if (sources_[k] < end) sums[k % 2] += values_[k] * seen[k].value();
    }
    return sums[0] + sums[1];
  }

  // Gives the other terms the places slot_of(source). Those before `first` become 0 times the
  // result at `zero`.
  template <class SlotOf>
  __device__ void keep_from(unsigned first, const SlotOf& slot_of, unsigned zero) {
#pragma unroll
    for (int k = 0; k < count; ++k) {
      const bool is_kept = sources_[k] >= first && sources_[k] != none;
      sources_[k] = is_kept ? slot_of(sources_[k]) : zero;
      if (!is_kept) values_[k] = T{};
    }
  }

  [[nodiscard]] __device__ T sum_kept(const T* results) const {
    std::array<T, 2> sums{};
#pragma unroll
    for (int k = 0; k < count; ++k) sums[k % 2] += values_[k] * results[sources_[k]];
    return sums[0] + sums[1];
  }

 private:
  static constexpr unsigned none = ~0U;

  std::array<unsigned, count> sources_;
  std::array<T, count> values_;
};

// A tile has no more rows than a whole task holds terms. So in a longer row, whose sources ascend,
// the terms before the held ones are all of earlier tiles.
static_assert(tasks_per_tile <= SolveTask::terms_per_lane);

template <class T>
__device__ void solve_tile(const Solve<T>& solve, int tile, int column_group) {
  __shared__ std::array<T, tile_threads + 1> own_results;  // And a 0.
  const OrderedTriangle& triangle = solve.triangle;
  const Tile tasks = Tile::at(tile * tasks_per_tile, tasks_per_tile, triangle.task_count);
  const int own_task = tasks.first + thread_index() / SolveTask::threads;
  const SolveTask first_task = triangle.tasks[tasks.first];
  const SolveTask task = triangle.tasks[min(own_task, tasks.last())];
  const int last_level = triangle.tasks[tasks.last()].level();
  const int first_position = first_task.positions.first;
  const int spacing = 1 << triangle.column_bits;
  const int lane = thread_index() % SolveTask::threads >> triangle.column_bits;
  const RowTeam team{1 << task.team_bits(), lane & ((1 << task.team_bits()) - 1)};
  const int own_column = thread_index() & (spacing - 1);
  const int column = min(column_group * spacing + own_column, solve.columns - 1);
  const int position = task.positions.first + (lane >> task.team_bits());
  const bool has_row = own_task < tasks.end() && position < task.positions.end &&
                       column == column_group * spacing + own_column;
  const bool leads = has_row && team.rank == 0;
  const Results<T> results{solve.results + column, static_cast<unsigned>(solve.columns)};
  const auto slot_of = [&](int of) { return (of - first_position) * spacing + own_column; };

  Segment terms =
      has_row ? Segment{triangle.offsets[position], triangle.offsets[position + 1]} : Segment{};
  const int row = leads ? triangle.row_at[position] : 0;
  const T diagonal =
      leads && !solve.has_unit_diagonal
          ? solve.value_at(solve.place_of(static_cast<unsigned>(triangle.term_count) + position))
          : from_real<T>(1);
  T rest = leads ? solve.alpha.get() * solve.rhs(row, column) : T{};
  for (const int room = team.size * HeldTerms<T>::count; terms.length() > room;) {
    const int end = terms.first + min(terms.length() - room, room);
    rest -= HeldTerms<T>(solve, {terms.first, end}, team).sum_before(results, first_position);
    terms.first = end;
  }
  HeldTerms<T> held(solve, terms, team);

  // A wavefront of 64 lanes has two tasks.
  const int largest_team = max(team.size, shuffle(team.size, lane_index() ^ (warp_size / 2)));
  Published<T>* const published = &results[leads ? position : 0];
  T* const stored = &solve.solution(row, column);
  const auto finish = [&](bool is_turn) {
    T sum = rest;
    for (int distance = 1; distance < largest_team; distance *= 2) {
      const T other = value_of_lane(sum, lane_index() ^ distance * spacing);
      if (distance < team.size) sum += other;
    }
    if (!is_turn || !leads) return;
    const T result = solve.has_unit_diagonal ? sum : sum / diagonal;
    published->publish(result);
    own_results[slot_of(position)] = result;
    *stored = result;
  };

  // While its turn is far off, a tile watches one result, and leaves the cache to those ahead of
  // it.
  if (thread_index() == 0) {
    own_results.back() = T{};
    while (first_task.gate >= 0 && !results[first_task.gate].look().has_come()) {
    }
  }
  __syncthreads();
  rest -= held.sum_before(results, first_position);
  if (LaneTeam::goes_on(task.level() == first_task.level()))
    finish(task.level() == first_task.level());
  held.keep_from(first_position, slot_of, tile_threads);
  for (int level = first_task.level() + 1; level <= last_level; ++level) {
    const bool is_turn = task.level() == level;
    const bool has_turn = LaneTeam::goes_on(is_turn);
    __syncthreads();
    if (!has_turn) continue;
    if (is_turn) rest -= held.sum_kept(own_results.data());
    finish(is_turn);
  }
}

template <class T>
__global__ void __launch_bounds__(tile_threads,
                                  resident_blocks(tile_threads, sizeof(T) < 16 ? 3 : 2))
    solve_tiles(Solve<T> solve, int column_groups, int tickets) {
  for (int ticket = 0; (ticket = ticket_for_block(solve.next_ticket)) < tickets;)
    solve_tile(solve, ticket / column_groups, ticket % column_groups);
}

}  // namespace

void solve_in_order(const Device& device, const SpSM& op, const OrderedTriangle& triangle,
                    const void* ordered_values, void* progress) {
  const auto columns = static_cast<int>(op.solution.columns);
  const Index tickets = triangle.tiles_for(columns);
  device.zero(progress, progress_bytes(op));
  with_arithmetic(op.compute_type, [&]<class T>(T) {
    const Solve<T> solve{
        triangle,
        static_cast<const T*>(ordered_values == nullptr ? op.matrix.stored.values.data
                                                        : ordered_values),
        ordered_values != nullptr,
        op.matrix.is_conjugated,
        op.has_unit_diagonal,
        KernelScalar<T>(op.alpha),
        DenseView<T>(op.rhs),
        DenseView<T>(op.solution),
        columns,
        reinterpret_cast<Published<T>*>(static_cast<std::byte*>(progress) + counter_bytes),
        static_cast<int*>(progress)};
    launch(device, solve_tiles<T>,
           blocks_ahead(device, tickets, triangle.levels, 8, triangle.has_long_rows), solve,
           static_cast<int>(triangle.column_groups(columns)), static_cast<int>(tickets));
  });
}

std::size_t progress_bytes(const SpSM& op) {
  return counter_bytes + op.solution.rows * op.solution.columns * op.compute_type.width;
}

}  // namespace sparsebridge::impl
