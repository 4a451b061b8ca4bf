// ILU(0) and IC(0), in one kernel for all levels.
//
// Teams of lanes take the rows in the order of their levels. A team eliminates with each row that
// its own names as soon as that is finished, so most of a row's work is done before its last
// dependency comes. Its lanes share out the shorter of the two rows, and search the longer.
//
// No lane waits alone: a warp goes round a loop in which each team does what it can, so teams that
// run in step cannot hold each other up. Rows are marked as finished whatever their values are.
#include <bit>

#include "native/gpu/solvers/levels.cuh"
#include "native/gpu/solvers/published.cuh"
#include "native/gpu/solvers/tickets.cuh"
#include "native/portable/block_values.cuh"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/gpu/teams.cuh"

namespace sparsebridge::impl {
namespace {

template <class T>
struct Factors {
  TriangleView triangle;
  LaneTeam team;
  T* values;

  __device__ T& operator[](int entry) const { return values[triangle.place_of(entry)]; }
  // Of a row that another team has finished.
  [[nodiscard]] __device__ T finished(int entry) const { return fresh_value(&(*this)[entry]); }

  // Calls body(entry of a, entry of b) for this lane's share of the columns that both have.
  template <class Body>
  __device__ void for_each_common(Segment a, Segment b, const Body& body) const {
    const bool walks_a = a.length() <= b.length();
    const Segment walked = walks_a ? a : b;
    const Segment searched = walks_a ? b : a;
    const auto search = [&]<int Count>(std::integral_constant<int, Count>, int first) {
      const auto own = [&](int k) {
        return walked.first + min(first + k * team.size, walked.length() - 1);
      };
      const auto others = triangle.pattern.find<Count>(
          searched, [&](int k) { return triangle.pattern.column(own(k)); });
#pragma unroll
      for (int k = 0; k < Count; ++k) {
        if (others[k] >= 0 && first + k * team.size < walked.length())
          body(walks_a ? own(k) : others[k], walks_a ? others[k] : own(k));
      }
    };
    // In a long row several searches go in step, so that their loads overlap.
    constexpr int together = 4;
    int first = team.rank();
    for (; first + 2 * team.size < walked.length(); first += together * team.size)
      search(std::integral_constant<int, together>{}, first);
    for (; first < walked.length(); first += team.size)
      search(std::integral_constant<int, 1>{}, first);
  }
};

// What a row needs of one that it names.
struct PivotRow {
  Segment entries;
  int pivot;  // Or -1.
};

// Of both methods, all lanes of a warp make the same calls. A team with nothing to do has an entry
// of -1.
template <class T>
struct Elimination {
  Booster<T> booster;

  __device__ static PivotRow pivot_row(const TriangleView& triangle, int row) {
    return {{triangle.diagonals[row] + 1, triangle.pattern.row(row).end}, triangle.diagonals[row]};
  }

  __device__ static void eliminate(const Factors<T>& at, Segment row, int entry,
                                   const PivotRow& above) {
    T multiplier{};
    if (entry >= 0) {
      const T pivot = at.finished(above.pivot);
      const T own_value = at[entry];
      at.for_each_common({entry + 1, row.end}, above.entries, [&](int own, int other) {
        const T source = at.finished(other);
        const T target = at[own];
        at[own] = target - own_value / pivot * source;
      });
      multiplier = own_value / pivot;
    }
    sync_warp();
    if (entry >= 0 && at.team.rank() == 0) at[entry] = multiplier;
  }

  __device__ void finish(const Factors<T>& at, Segment /*row*/, int diagonal) const {
    if (diagonal >= 0 && at.team.rank() == 0) booster.apply(at[diagonal]);
  }
};

template <class T>
struct Cholesky {
  __device__ static PivotRow pivot_row(const TriangleView& triangle, int row) {
    return {triangle.terms[row], triangle.diagonals[row]};
  }

  __device__ static void eliminate(const Factors<T>& at, Segment row, int entry,
                                   const PivotRow& above) {
    const bool leads = entry >= 0 && at.team.rank() == 0;
    const T pivot = leads ? at.finished(above.pivot) : T{};
    T rest = leads ? at[entry] : T{};
    if (entry >= 0) {
      at.for_each_common({row.first, entry}, above.entries, [&](int own, int other) {
        rest -= at[own] * conjugated_if(true, at.finished(other));
      });
    }
    rest = at.team.sum(rest);
    if (leads) at[entry] = rest / unsigned_pivot(pivot);
    sync_warp();
  }

  __device__ static void finish(const Factors<T>& at, Segment row, int diagonal) {
    const bool leads = diagonal >= 0 && at.team.rank() == 0;
    T rest = leads ? at[diagonal] : T{};
    for (int k = at.team.rank(); diagonal >= 0 && k < diagonal - row.first; k += at.team.size)
      rest -= at[row.first + k] * conjugated_if(true, at[row.first + k]);
    rest = at.team.sum(rest);
    if (leads) at[diagonal] = signed_root(rest);
  }
};

struct Progress {
  int* next_ticket;
  int* is_finished;  // For each row.
  int* end;

  Progress(Carver& carver, Index rows)
      : next_ticket(carver.take<int>(1)),
        is_finished(carver.take<int>(rows)),
        end(carver.take<int>(0)) {}
};

// A team without a row is given a negative one.
template <class T, class Method>
__device__ void factorise_row(const Factors<T>& at, const Method& method, int row,
                              int* is_finished) {
  const TriangleView& triangle = at.triangle;
  const LaneTeam team = at.team;
  const Segment whole = row < 0 ? Segment{} : triangle.pattern.row(row);
  Segment left = row < 0 ? Segment{} : triangle.terms[row];
  const int diagonal = row < 0 ? -1 : triangle.diagonals[row];
  bool is_broken = false;
  // Each lane looks up one of the next few rows that are named, long before it is finished.
  PivotRow own{};
  const int* awaited = nullptr;
  int batch = 0;
  int turn = 0;
  for (bool is_open = row >= 0; LaneTeam::goes_on(is_open);) {
    if (turn == batch) {
      batch = min(left.length(), team.size);
      turn = 0;
      if (team.rank() < batch) {
        const int above = triangle.pattern.column(left.first + team.rank());
        own = Method::pivot_row(triangle, above);
        awaited = is_finished + above;
      }
    }
    do {
      if (awaited != nullptr && load_fresh(awaited) != 0) awaited = nullptr;
    } while (!LaneTeam::goes_on(is_open && team.rank() == turn && awaited == nullptr));
    acquire_for_fresh_loads();
    sync_warp();
    const int ready = min(team.leading(awaited == nullptr), batch);
    while (LaneTeam::goes_on(turn < ready)) {
      const PivotRow above = value_of_lane(own, lane_index() - team.rank() + turn % team.size);
      // A missing pivot is reported, and what would follow from it is left as it is.
      if (turn < ready && above.pivot < 0) is_broken = true;
      method.eliminate(at, whole, turn < ready && !is_broken ? left.first : -1, above);
      if (turn >= ready) continue;
      ++turn;
      ++left.first;
    }
    const bool ends = is_open && left.length() == 0;
    if (!LaneTeam::goes_on(ends)) continue;
    method.finish(at, whole, ends && !is_broken ? diagonal : -1);
    sync_warp();
    if (ends && team.rank() == 0) release_flag(is_finished + row);
    is_open &= !ends;
  }
}

template <class T, class Method>
__global__ void __launch_bounds__(tile_threads,
                                  resident_blocks(tile_threads, sizeof(T) < 16 ? 4 : 3))
    factorise_rows(Factors<T> at, Method method, const int* order, Progress progress) {
  const int teams = warp_size / at.team.size;
  for (int first = 0; (first = ticket_for_warp(progress.next_ticket) * teams) < at.triangle.rows;) {
    const int position = first + lane_index() / at.team.size;
    factorise_row(at, method, position < at.triangle.rows ? order[position] : -1,
                  progress.is_finished);
  }
}

// Enough for half of the mean row, and for long rows. Teams in one warp hold each other up, so
// narrow levels have whole warps.
int lanes_for(const Device& device, const Matrix& matrix, LevelSummary levels) {
  const Index to_spare = Index{device.processors()} * tile_threads * levels.count / matrix.rows;
  const Index wanted =
      std::max({matrix.value_count() / matrix.rows / 2, Index{levels.most_terms / 16}, to_spare});
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::clamp<Index>(wanted, 4, 32))));
}

class TunedFactorise : public Plan<Factorise> {
 public:
  TunedFactorise(const Device& device, const Matrix& matrix)
      : triangle_(device, {matrix}, true, Triangle::Life::with_the_plan),
        order_(device.allocate(sizeof(int) * matrix.rows)),
        progress_(device.allocate(size_of_layout<Progress>(matrix.rows))) {
    const TriangleView& triangle = triangle_.view();
    int* const levels = carve<Progress>(progress_.get(), matrix.rows).is_finished;
    const LevelSummary summary = find_levels(device, triangle, levels);
    const ScratchIndices starts(device, summary.count + 2, false);
    order_by_key(device, triangle.rows, levels, summary.count + 1, static_cast<int*>(order_.get()),
                 starts.array.as<int>());
    lanes_ = lanes_for(device, matrix, summary);
    blocks_ = blocks_ahead(device, divide_up(matrix.rows * lanes_, tile_threads), summary.count, 16,
                           summary.most_terms > tile_threads);
  }

  void run(Context& context, const Factorise& op) override {
    const Device& device = context.device;
    const Matrix& matrix = op.matrix;
    const auto progress = carve<Progress>(progress_.get(), matrix.rows);
    device.zero_between(progress.next_ticket, progress.end);
    with_arithmetic(matrix.values.type, [&]<class T>(T) {
      const auto start = [&]<class Method>(const Method& method) {
        launch(device, factorise_rows<T, Method>, blocks_,
               {triangle_.view(), {lanes_}, typed<T>(matrix.values)}, method,
               static_cast<const int*>(order_.get()), progress);
      };
      if (op.is_cholesky) return start(Cholesky<T>{});
      start(Elimination<T>{Booster<T>(op.boost, matrix.values.type)});
    });
  }

 private:
  Triangle triangle_;
  Device::Memory order_;
  Device::Memory progress_;
  int lanes_ = 0;
  Index blocks_ = 0;
};

}  // namespace

PlanFor<Factorise> analyse(const Device& device, const Factorise& op) {
  if (op.matrix.nnz == 0 || !Triangle::takes(op.matrix)) return analyse_portable(device, op);
  return std::make_unique<TunedFactorise>(device, op.matrix);
}

}  // namespace sparsebridge::impl
