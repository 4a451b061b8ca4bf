// Finds the levels of a triangle in one kernel, with no pass for each level.
//
// Warps take the rows in their own order, a row to a lane, and watch the levels of the rows that
// they depend on. Most numberings chain each row to the one before it, and a warp settles such a
// chain with one scan. No lane waits alone: a warp goes round a loop in which each lane does what
// it can, so lanes that run in step cannot hold each other up.
#include "native/gpu/solvers/levels.cuh"

#include "core/error.hpp"
#include "native/gpu/solvers/tickets.cuh"
#include "ops/arrays.hpp"
#include "ops/sort.hpp"

namespace sparsebridge::impl {
namespace {

constexpr int unknown = 0;

struct Search {
  LevelSummary summary;
  int next_ticket;
  int has_stray_index;
};

__device__ int highest_in_warp(int value) {
  for (int distance = warp_size / 2; distance > 0; distance /= 2)
    value = max(value, shuffle(value, lane_index() ^ distance));
  return value;
}

// The terms of a row that are still to be looked at, from the furthest to the nearest.
struct Walk {
  int entry;
  int left;
  int highest;
};

class Watcher {
 public:
  __device__ Watcher(const TriangleView& triangle, const int* levels)
      : pattern_(triangle.pattern), levels_(levels), step_(triangle.is_lower ? 1 : -1) {}

  [[nodiscard]] __device__ int row_at(const Walk& walk, int ahead) const {
    return pattern_.column(walk.entry + ahead * step_);
  }

  // Waits until some lane's next term is known, and passes it. Returns whether this lane's was.
  // Most warps spend their time here, so it is only a load and a vote.
  __device__ bool wait(Walk& walk) const {
    const int* const watched = walk.left > 0 ? levels_ + row_at(walk, 0) : nullptr;
    int level = unknown;
    do {
      if (watched != nullptr) level = load_fresh(watched);
    } while (ballot(level != unknown) == 0);
    walk.highest = max(walk.highest, level);
    pass(walk, level == unknown ? 0 : 1);
    return level != unknown;
  }

  // Passes a few terms, as far as their levels are known. Returns whether all were.
  __device__ bool advance(Walk& walk) const {
    std::array<int, loads> levels;
#pragma unroll
    for (int k = 0; k < loads; ++k) levels[k] = level_at(walk, k);
    int known = 0;
#pragma unroll
    for (int k = 0; k < loads; ++k) {
      walk.highest = max(walk.highest, levels[k]);
      if (known == k && levels[k] != unknown) ++known;
    }
    pass(walk, known);
    return known == loads;
  }

  // The same as far as it goes, by the whole warp for one row.
  __device__ void advance_together(Walk& walk) const {
    for (int known = warp_size * loads; known == warp_size * loads && walk.left > 0;
         pass(walk, known)) {
      std::array<int, loads> levels;
#pragma unroll
      for (int k = 0; k < loads; ++k) levels[k] = level_at(walk, k * warp_size + lane_index());
      known = 0;
#pragma unroll
      for (int k = 0; k < loads; ++k) {
        walk.highest = max(walk.highest, levels[k]);
        const LaneMask missing = ballot(levels[k] == unknown);
        if (known == k * warp_size) known += missing == 0 ? warp_size : first_lane(missing);
      }
    }
    walk.highest = highest_in_warp(walk.highest);
  }

 private:
  static constexpr int loads = 4;

  // The walk has terms left. With no branch round its loads, several calls overlap.
  [[nodiscard]] __device__ int level_at(const Walk& walk, int ahead) const {
    const int level = load_fresh(levels_ + row_at(walk, min(ahead, walk.left - 1)));
    return ahead < walk.left ? level : unknown;
  }
  __device__ void pass(Walk& walk, int terms) const {
    walk.entry += terms * step_;
    walk.left -= terms;
  }

  IntRows pattern_;
  const int* levels_;
  int step_;
};

// The lanes from the start of this lane's chain up to it.
__device__ LaneMask chain_through_lane(bool is_chained) {
  const LaneMask through = lanes_below() << 1 | 1;
  LaneMask earlier = ballot(!is_chained) & through;
  for (int distance = 1; distance < warp_size; distance *= 2) earlier |= earlier >> distance;
  return through & ~(earlier >> 1);
}

// `highest` is that of the rows outside the chain, which must be final for all `length` lanes.
__device__ int level_in_chain(int highest, int length) {
  int level = highest + 1;
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const int earlier = shuffle_up(level, distance);
    if (distance < length) level = max(level, earlier + distance);
  }
  return level;
}

// Returns the level of this lane's row. A lane without a row passes a negative `row`.
__device__ int settle(const TriangleView& triangle, int row, Segment terms, int* levels) {
  constexpr int long_walk = 32;
  const Watcher watcher(triangle, levels);
  Walk walk{triangle.is_lower ? terms.first : terms.end - 1, terms.length(), 0};
  const auto distance_of_last = [&] { return abs(row - watcher.row_at(walk, walk.left - 1)); };
  const LaneMask chain =
      chain_through_lane(lane_index() > 0 && walk.left > 0 && distance_of_last() == 1);
  const int chain_length = count_lanes(chain);
  while (walk.left > 0 && distance_of_last() < chain_length) --walk.left;
  int level = unknown;
  bool is_moving = true;
  for (bool is_open = row >= 0; ballot(is_open) != 0;) {
    if (is_moving && walk.left > 0) is_moving = watcher.advance(walk);
    for (LaneMask rows = ballot(is_moving && walk.left > long_walk); rows != 0; rows &= rows - 1) {
      Walk shared = value_of_lane(walk, first_lane(rows));
      watcher.advance_together(shared);
      if (lane_index() != first_lane(rows)) continue;
      walk = shared;
      is_moving = false;
    }
    const bool is_ready = (ballot(walk.left > 0) & chain) == 0 && is_open;
    if (ballot(is_ready) != 0) {
      const int found = level_in_chain(walk.highest, chain_length);
      if (is_ready) store_fresh(levels + row, level = found);
      is_open &= !is_ready;
    }
    if (ballot(is_moving && walk.left > 0) == 0 && ballot(is_open) != 0)
      is_moving = watcher.wait(walk);
  }
  return level;
}

__global__ void __launch_bounds__(tile_threads, resident_blocks(tile_threads, 8))
    find_all(TriangleView triangle, int* levels, Search* search) {
  LevelSummary own{};
  for (int first = 0;
       (first = ticket_for_warp(&search->next_ticket) * warp_size) < triangle.rows;) {
    const int step = first + lane_index();
    const int row =
        step >= triangle.rows ? -1 : (triangle.is_lower ? step : triangle.rows - 1 - step);
    Segment terms = row < 0 ? Segment{} : triangle.terms[row];
    // A row that does not exist would be waited for for ever.
    const ColumnRange named = triangle.pattern.widened({0, 0}, terms);
    if (named.first < 0 || named.last >= triangle.rows) {
      search->has_stray_index = 1;
      terms = {};
    }
    own = {max(own.count, settle(triangle, row, terms, levels)),
           max(own.most_terms, terms.length())};
  }
  own = {highest_in_warp(own.count), highest_in_warp(own.most_terms)};
  if (lane_index() != 0) return;
  atomicMax(&search->summary.count, own.count);
  atomicMax(&search->summary.most_terms, own.most_terms);
}

}  // namespace

LevelSummary find_levels(const Device& device, const TriangleView& triangle, int* levels) {
  const Device::Memory memory = device.borrow(sizeof(Search));
  auto* const search = static_cast<Search*>(memory.get());
  device.zero(search, sizeof(Search));
  device.zero(levels, sizeof(int) * triangle.rows);
  launch(device, find_all, looping_grid(device, divide_up(triangle.rows, tile_threads), 8),
         triangle, levels, search);
  const Search found = device.read(search);
  if (found.has_stray_index != 0) refuse("the matrix has a column index that is out of range");
  return found.summary;
}

// Sorting by key is transposing the matrix whose only entry in each row is in that key's column.
void order_by_key(const Device& device, int rows, int* keys, int key_count, int* order,
                  int* starts) {
  const ScratchIndices offsets(device, rows + 1, false);
  fill_sequence(device, offsets.array, rows + 1, 0, 1);
  run_with_workspace(device, device,
                     Transpose{csr_matrix(rows, key_count, rows, 0, offsets.array, {keys}),
                               csr_matrix(key_count, rows, rows, 0, {starts}, {order})});
}

}  // namespace sparsebridge::impl
