// Rows that several blocks reduce. Each block leaves its part, and a kernel then joins the parts in
// a fixed order. Nothing is added atomically, so every run gives the same bits.
#pragma once

#include "transform.cuh"

namespace sparsebridge::impl {

// Written by every block, about the cut row that ends in it.
struct EndedRow {
  Index row;
  int blocks_before;  // That have a part of it. 0 if there is no such row.
};

// A row has a state for each column of the result. The blocks are numbered through the whole batch.
template <class State>
struct CutRows {
  Index member_blocks;
  Index columns;
  Index cells;
  EndedRow* ended;
  State* ends;     // For each block and column: its part of that row,
  State* carries;  // and of the row that goes on into the next block.

  CutRows(Carver& carver, Index blocks, Index result_columns = 1, Index members = 1)
      : member_blocks(blocks),
        columns(result_columns),
        cells(blocks * members * columns),
        ended(carver.take<EndedRow>(blocks * members)),
        ends(carver.take<State>(cells)),
        carries(carver.take<State>(cells)) {}
};

// A thread for each block and column. It leaves a row of very many parts to its warp.
template <class R, class Finish>
__global__ void __launch_bounds__(tile_threads)
    join_parts(CutRows<typename R::State> cut, Finish finish) {
  constexpr int most_thread_parts = 16;
  const auto join_before = [&](Index cell, int nearest, int farthest, int step) {
    typename R::State state = R::identity();
#pragma unroll 4
    for (int k = nearest; k <= farthest; k += step)
      state = R::join(state, cut.carries[cell - k * cut.columns]);
    return state;
  };
  for (Index first = block_index() * tile_threads; first < cut.cells;
       first += grid_blocks() * tile_threads) {
    const Index cell = first + thread_index();
    const Index block = cell / cut.columns;
    const EndedRow ended = cell < cut.cells ? cut.ended[block] : EndedRow{};
    const int parts = ended.blocks_before;
    auto state = join_before(cell, 1, parts > most_thread_parts ? 0 : parts, 1);
    for (LaneMask left = ballot(parts > most_thread_parts); left != 0; left &= left - 1) {
      const int lane = first_lane(left);
      const auto whole = join_lanes<R>(
          join_before(value_of_lane(cell, lane), 1 + lane_index(), shuffle(parts, lane), warp_size),
          warp_size);
      if (lane == lane_index()) state = whole;
    }
    if (parts == 0) continue;
    finish(block / cut.member_blocks, ended.row, cell - block * cut.columns,
           R::join(state, cut.ends[cell]));
  }
}

// Calls finish(member, row, column, state) for the cut rows.
template <class R, class Finish>
void join_cut_rows(const Device& device, const CutRows<typename R::State>& cut,
                   const Finish& finish) {
  launch(device, join_parts<R, Finish>, grid_for_each(cut.cells), cut, finish);
}

}  // namespace sparsebridge::impl
