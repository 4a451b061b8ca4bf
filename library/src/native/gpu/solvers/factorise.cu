// ILU(0) and IC(0), in one kernel for all levels.
//
// Teams of lanes take the rows in the order of their levels. A team eliminates with each row that
// its own names as soon as that is finished, so most of a row's work is done before its last
// dependency comes. Its lanes share out the shorter of the two rows, and search the longer.
//
// No lane ever spins: a warp goes round a loop in which each team does what it can, so teams that
// run in step cannot hold each other up. Rows are marked as finished whatever their values are.
#include <bit>

#include "native/gpu/solvers/knobs.hpp"
#include "native/gpu/solvers/levels.cuh"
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

  // Calls body(entry of a, entry of b) for this lane's share of the columns that both have.
  template <class Body>
  __device__ void for_each_common(Segment a, Segment b, const Body& body) const {
    const bool walks_a = a.length() <= b.length();
    const Segment walked = walks_a ? a : b;
    const Segment searched = walks_a ? b : a;
    for (int k = team.rank(); k < walked.length(); k += team.size) {
      const int own = walked.first + k;
      const int other = triangle.pattern.find(searched, triangle.pattern.column(own));
      if (other >= 0) body(walks_a ? own : other, walks_a ? other : own);
    }
  }
};

// What a finished row gives to those that name it.
template <class T>
struct PivotRow {
  Segment entries;
  T pivot;
};

// Of both methods, all lanes of a warp make the same calls. A team with nothing to do has an entry
// of -1.
template <class T>
struct Elimination {
  Booster<T> booster;

  __device__ static PivotRow<T> pivot_row(const Factors<T>& at, int row, int diagonal) {
    return {{diagonal + 1, at.triangle.pattern.row(row).end}, at[diagonal]};
  }

  __device__ static void eliminate(const Factors<T>& at, Segment row, int entry,
                                   const PivotRow<T>& above) {
    const T multiplier = entry < 0 ? T{} : at[entry] / above.pivot;
    if (entry >= 0) {
      at.for_each_common({entry + 1, row.end}, above.entries,
                         [&](int own, int other) { at[own] -= multiplier * at[other]; });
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
  __device__ static PivotRow<T> pivot_row(const Factors<T>& at, int row, int diagonal) {
    return {at.triangle.terms[row], unsigned_pivot(at[diagonal])};
  }

  __device__ static void eliminate(const Factors<T>& at, Segment row, int entry,
                                   const PivotRow<T>& above) {
    const bool leads = entry >= 0 && at.team.rank() == 0;
    T rest = leads ? at[entry] : T{};
    if (entry >= 0) {
      at.for_each_common({row.first, entry}, above.entries, [&](int own, int other) {
        rest -= at[own] * conjugated_if(true, at[other]);
      });
    }
    rest = at.team.sum(rest);
    if (leads) at[entry] = rest / above.pivot;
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
  int diagonal = row < 0 ? -1 : triangle.diagonals[row];
  // A team that is held up watches one row, so that the many that wait do not crowd the cache.
  int watched = team.size;
  for (bool is_open = row >= 0; LaneTeam::goes_on(is_open);) {
    const bool looks = team.rank() < min(left.length(), watched);
    const int above = looks ? triangle.pattern.column(left.first + team.rank()) : 0;
    const int pivot = looks ? triangle.diagonals[above] : -1;
    const int ready = team.leading(looks && load_fresh(is_finished + above) != 0);
    watched = ready > 0 ? team.size : 1;
    if (LaneTeam::goes_on(ready > 0)) {
      __threadfence();
      sync_warp();
      const int usable = team.leading(team.rank() < ready && pivot >= 0);
      const PivotRow<T> own =
          team.rank() < usable ? method.pivot_row(at, above, pivot) : PivotRow<T>{};
      for (int turn = 0; LaneTeam::goes_on(turn < usable); ++turn) {
        method.eliminate(at, whole, turn < usable ? left.first + turn : -1,
                         value_of_lane(own, lane_index() - team.rank() + turn));
      }
      left.first += ready;
      // A missing pivot is reported, and what would follow from it is left as it is.
      if (usable < ready) left.first = left.end, diagonal = -1;
    }
    const bool ends = is_open && left.length() == 0;
    if (!LaneTeam::goes_on(ends)) continue;
    method.finish(at, whole, ends ? diagonal : -1);
    __threadfence();
    sync_warp();
    if (ends && team.rank() == 0) store_fresh(is_finished + row, 1);
    is_open &= !ends;
  }
}

template <class T, class Method>
__global__ void __launch_bounds__(tile_threads)
    factorise_rows(Factors<T> at, Method method, const int* order, Progress progress) {
  const int teams = warp_size / at.team.size;
  for (int first = 0; (first = ticket_for_warp(progress.next_ticket) * teams) < at.triangle.rows;) {
    const int position = first + lane_index() / at.team.size;
    factorise_row(at, method, position < at.triangle.rows ? order[position] : -1,
                  progress.is_finished);
  }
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
    // Enough for half of the mean row, or for what a few long rows would otherwise hold up.
    const Index wanted =
        std::max<Index>(matrix.value_count() / matrix.rows / 2, summary.most_terms / 16);
    lanes_ =
        static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::clamp<Index>(wanted, 4, 32))));
    lanes_ = knob("FL", lanes_);
  }

  void run(Context& context, const Factorise& op) override {
    const Device& device = context.device;
    const Matrix& matrix = op.matrix;
    const auto progress = carve<Progress>(progress_.get(), matrix.rows);
    device.zero_between(progress.next_ticket, progress.end);
    with_arithmetic(matrix.values.type, [&]<class T>(T) {
      const auto start = [&]<class Method>(const Method& method) {
        launch(device, factorise_rows<T, Method>,
               looping_grid(device, divide_up(matrix.rows * lanes_, tile_threads), knob("FB", 8)),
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
};

}  // namespace

PlanFor<Factorise> analyse(const Device& device, const Factorise& op) {
  if (op.matrix.nnz == 0 || !Triangle::takes(op.matrix)) return analyse_portable(device, op);
  return std::make_unique<TunedFactorise>(device, op.matrix);
}

}  // namespace sparsebridge::impl
