// The analysis of a solve: the triangle's pattern, copied in the order of its levels.
#pragma once

#include "native/gpu/solvers/triangle.cuh"

namespace sparsebridge::impl {

// The rows that 32 threads solve together. A row's lanes each hold a few of its terms, and a lane
// is a thread for each of a few neighbouring columns of the solution. The rows have one level, and
// each has the same power of two of lanes: the fewest that hold its terms in registers.
struct alignas(16) SolveTask {
  static constexpr int threads = 32;
  static constexpr int terms_per_lane = 8;
  static constexpr int team_sizes = 6;

  Segment positions;
  int key;   // Its level from 0, times team_sizes, plus the logarithm of a row's lanes.
  int gate;  // A position some levels earlier, which a tile that starts here watches first; or -1.

  [[nodiscard]] __device__ int level() const { return key / team_sizes; }
  [[nodiscard]] __device__ int team_bits() const { return key % team_sizes; }
};

// What one block solves at a time.
inline constexpr int tasks_per_tile = tile_threads / SolveTask::threads;

// On the device. A row's position is its number in the order of the levels.
struct OrderedTriangle {
  int rows;
  int column_bits;  // The logarithm of the threads in a lane.
  int levels;
  bool has_long_rows;  // With more terms than their lanes hold.
  int task_count;
  int term_count;
  SolveTask* tasks = nullptr;
  int* row_at;   // For each position.
  int* offsets;  // Of each position's terms.
  // For each term, the position of the row that it names. In a long row they ascend.
  int* sources = nullptr;
  // Where the values are stored: each term's, and then each position's diagonal or -1.
  int* places = nullptr;

  [[nodiscard]] EVERYWHERE int task_lanes() const { return SolveTask::threads >> column_bits; }
  // Each tile is solved once for each group of columns.
  [[nodiscard]] Index column_groups(Index columns) const {
    return divide_up(columns, 1 << column_bits);
  }
  [[nodiscard]] Index tiles_for(Index columns) const {
    return divide_up(task_count, tasks_per_tile) * column_groups(columns);
  }
  [[nodiscard]] Index place_count() const { return Index{term_count} + rows; }
};

class SolveOrder {
 public:
  // It waits.
  SolveOrder(const Device& device, const TriangleView& triangle, int column_bits);

  [[nodiscard]] const OrderedTriangle& get() const { return ordered_; }

 private:
  Device::Memory rows_;
  Device::Memory terms_;
  OrderedTriangle ordered_{};
};

}  // namespace sparsebridge::impl
