// Sorts a triangle's rows by level, and within a level by the lanes that they need, and cuts them
// into tasks. It all stays on the device: the host reads only the sizes to allocate.
#include "native/gpu/solvers/solve_order.cuh"

#include "for_each.cuh"
#include "native/gpu/solvers/levels.cuh"
#include "ops/sort.hpp"
#include "scan.hpp"

namespace sparsebridge::impl {
namespace {

constexpr int team_sizes = SolveTask::team_sizes;

struct RowArrays {
  int* row_at;
  ScannedArray<int> offsets;

  RowArrays(Carver& carver, int rows) : row_at(carver.take<int>(rows)), offsets(carver, rows + 1) {}
};

struct TermArrays {
  OrderedTriangle ordered;

  TermArrays(Carver& carver, const OrderedTriangle& sizes) : ordered(sizes) {
    ordered.tasks = carver.take<SolveTask>(sizes.task_count);
    ordered.sources = carver.take<int>(sizes.term_count);
    ordered.places = carver.take<int>(sizes.place_count());
  }
};

// For each key, and the end: its first position, and its first task.
struct KeyRuns {
  int count;
  int* starts;
  ScannedArray<int> tasks;

  KeyRuns(Carver& carver, int keys)
      : count(keys), starts(carver.take<int>(keys + 1)), tasks(carver, keys + 1) {}
};

void levels_to_keys(const Device& device, const TriangleView& triangle, int task_lanes,
                    int* levels) {
  for_each(device, triangle.rows, [=] __device__(Index row) {
    const int terms = triangle.terms[row].length();
    int bits = 0;
    while (1 << bits < task_lanes && SolveTask::terms_per_lane << bits < terms) ++bits;
    levels[row] = (levels[row] - 1) * team_sizes + bits;
  });
}

void count_tasks(const Device& device, const KeyRuns& runs, int task_lanes) {
  const int keys = runs.count;
  const int* const starts = runs.starts;
  int* const tasks = runs.tasks.data();
  for_each(device, keys + 1, [=] __device__(Index key) {
    const int rows = key < keys ? starts[key + 1] - starts[key] : 0;
    tasks[key] = rows == 0 ? 0 : static_cast<int>(divide_up(rows, task_lanes >> key % team_sizes));
  });
  runs.tasks.scan(device, keys + 1);
}

void count_terms(const Device& device, const TriangleView& triangle, const RowArrays& rows,
                 int* position_of) {
  const int* const row_at = rows.row_at;
  int* const offsets = rows.offsets.data();
  for_each(device, triangle.rows + 1, [=] __device__(Index position) {
    offsets[position] = position < triangle.rows ? triangle.terms[row_at[position]].length() : 0;
    if (position < triangle.rows) position_of[row_at[position]] = static_cast<int>(position);
  });
  rows.offsets.scan(device, triangle.rows + 1);
}

void write_tasks(const Device& device, const KeyRuns& runs, const OrderedTriangle& ordered) {
  const int keys = runs.count;
  const int* const starts = runs.starts;
  const int* const first_tasks = runs.tasks.data();
  constexpr int lead = 2;  // The gate lies at least this many levels, and tiles, earlier.
  for_each(device, ordered.task_count, [=] __device__(Index task) {
    const auto key_of = [&](Index of) {
      return static_cast<int>(first_where(keys, [&](Index k) { return first_tasks[k + 1] > of; }));
    };
    const int key = key_of(task);
    const int rows = ordered.task_lanes() >> key % team_sizes;
    const int first = starts[key] + static_cast<int>(task - first_tasks[key]) * rows;
    const int gate_level =
        min(key / team_sizes - lead, key_of(task - lead * tasks_per_tile) / team_sizes);
    ordered.tasks[task] = {{first, min(first + rows, starts[key + 1])},
                           key,
                           gate_level > 0 ? starts[gate_level * team_sizes] : -1};
  });
}

void write_terms(const Device& device, const TriangleView& triangle, const int* position_of,
                 const OrderedTriangle& ordered) {
  for_each(device, Index{ordered.task_count} * ordered.task_lanes(), [=] __device__(Index i) {
    const SolveTask task = ordered.tasks[(i << ordered.column_bits) / SolveTask::threads];
    const auto lane = static_cast<int>(i & (ordered.task_lanes() - 1));
    const int lanes = 1 << task.team_bits();
    const int position = task.positions.first + (lane >> task.team_bits());
    if (position >= task.positions.end) return;
    const int row = ordered.row_at[position];
    const Segment terms = triangle.terms[row];
    const int first = ordered.offsets[position];
#pragma unroll 4
    for (int k = lane & (lanes - 1); k < terms.length(); k += lanes) {
      ordered.sources[first + k] = position_of[triangle.pattern.column(terms.first + k)];
      ordered.places[first + k] = triangle.place_of(terms.first + k);
    }
    if ((lane & (lanes - 1)) != 0) return;
    const int diagonal = triangle.diagonals[row];
    ordered.places[Index{ordered.term_count} + position] =
        diagonal < 0 ? -1 : triangle.place_of(diagonal);
  });
}

}  // namespace

SolveOrder::SolveOrder(const Device& device, const TriangleView& triangle, int column_bits)
    : rows_(device.allocate(size_of_layout<RowArrays>(triangle.rows))) {
  const auto rows = carve<RowArrays>(rows_.get(), triangle.rows);
  const ScratchIndices scratch(device, triangle.rows, false);
  int* const keys = scratch.array.as<int>();
  const LevelSummary levels = find_levels(device, triangle, keys);
  const int task_lanes = SolveTask::threads >> column_bits;
  levels_to_keys(device, triangle, task_lanes, keys);
  const Borrowed<KeyRuns> runs(device, levels.count * team_sizes);
  order_by_key(device, triangle.rows, keys, runs.count, rows.row_at, runs.starts);
  int* const position_of = keys;
  count_terms(device, triangle, rows, position_of);
  count_tasks(device, runs, task_lanes);
  ordered_ = {.rows = triangle.rows,
              .column_bits = column_bits,
              .levels = levels.count,
              .has_long_rows = levels.most_terms > task_lanes * SolveTask::terms_per_lane,
              .task_count = device.read(runs.tasks.data() + runs.count),
              .term_count = device.read(rows.offsets.data() + triangle.rows),
              .row_at = rows.row_at,
              .offsets = rows.offsets.data()};
  terms_ = device.allocate(size_of_layout<TermArrays>(ordered_));
  ordered_ = carve<TermArrays>(terms_.get(), ordered_).ordered;
  write_tasks(device, runs, ordered_);
  write_terms(device, triangle, position_of, ordered_);
  if (!ordered_.has_long_rows) return;
  const Matrix terms = csr_matrix(triangle.rows, triangle.rows, ordered_.term_count, 0,
                                  {ordered_.offsets}, {ordered_.sources});
  run_with_workspace(device, device, SortCsr{terms, {ordered_.places}});
}

}  // namespace sparsebridge::impl
