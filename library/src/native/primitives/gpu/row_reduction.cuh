// Reducing each row of CSR to one number, in the same order on every run. The work is split by
// entries, so a long row costs nothing extra. A block reads a tile of entries side by side, with
// all of its loads in flight together, into shared memory. Only then does it look at the rows.
#pragma once

#include "native/primitives/gpu/cut_rows.cuh"
#include "native/primitives/gpu/line_tiles.cuh"
#include "native/primitives/reducers.cuh"

namespace sparsebridge::impl {

// The values of that many bytes that a thread loads. With more, its registers would leave room for
// fewer threads.
constexpr int reduced_items(int bytes) { return bytes <= 4 ? 8 : 6; }

constexpr TileShape reduced_shape(int bytes) {
  constexpr int slack = 96;
  return {reduced_items(bytes) * tile_threads - slack, slack};
}

template <class T>
using ReducedItems = std::array<T, reduced_items(sizeof(T))>;

template <class State>
struct RowReduction {
  LineTiles tiles;
  CutRows<State> cut;

  RowReduction(Carver& carver, const LineTiles& found) : tiles(found), cut(carver, tiles.count()) {}
  RowReduction(Carver& carver, const Matrix& csr)
      : RowReduction(carver, LineTiles(carver, csr, reduced_shape(csr.values.type.width))) {}
};

// A gap after each 32 slots spreads rows of any one length over the banks.
__device__ constexpr unsigned with_gaps(unsigned slot) { return slot + slot / 32; }

// A team of lanes takes each row. The fewer rows a tile has, the larger its teams. The whole warp
// takes a row that is much too long for its team. Calls done(row of the tile, state).
template <class R, class T, class Done>
__device__ void reduce_staged_rows(const T* staged, const short* starts, int rows,
                                   const Done& done) {
  constexpr int longest_share = 24;
  const auto reduce_slots = [&](int first, int end, int lanes) {
    typename R::State state = R::identity();
#pragma unroll 2
    for (int slot = first; slot < end; slot += lanes)
      state = joined<R>(state, staged[with_gaps(slot)]);
    return join_lanes<R>(state, lanes);
  };
  constexpr int most_bits = 5;
  const int bits = min(max(__clz(2 * rows - 1) - __clz(tile_threads), 0), most_bits);
  const int rank = thread_index() & ((1 << bits) - 1);
#pragma unroll 1
  for (int first = warp_index() * warp_size >> bits; first < rows; first += tile_threads >> bits) {
    const int row = first + (lane_index() >> bits);
    const int start = starts[min(row, rows)];
    const int end = starts[min(row + 1, rows)];
    const bool is_long = end - start > longest_share << bits && bits < most_bits;
    auto state = reduce_slots(start + rank, is_long ? 0 : end, 1 << bits);
    for (LaneMask left = ballot(is_long && rank == 0); left != 0; left &= left - 1) {
      const int owner = first_lane(left);
      const auto whole =
          reduce_slots(shuffle(start, owner) + lane_index(), shuffle(end, owner), warp_size);
      if (lane_index() == owner) state = whole;
    }
    if (rank == 0 && row < rows) done(row, state);
  }
}

template <class R, class Load, class Finish>
__global__ void __launch_bounds__(tile_threads, resident_blocks(tile_threads, Load::wanted_blocks))
    reduce_in_tiles(RowReduction<typename R::State> layout, Load load, Finish finish,
                    Index first_tile) {
  constexpr int items = reduced_items(sizeof(typename Load::Value));
  __shared__ std::array<typename Load::Value, with_gaps(items * tile_threads)> staged;
  __shared__ std::array<short, items * tile_threads + 2> starts;
  const Index number = first_tile + block_index();
  const LineTile tile = layout.tiles[number];
  const int before = tile.ended > 0 ? layout.tiles.tiles_before(number) : 0;
  const RowStarts row_starts = layout.tiles.row_starts(tile);
  const int own_start = row_starts[min(thread_index(), tile.ended)];  // In flight beside the rest.
  if (tile.count > 0) {
    const auto loaded = load(tile);
#pragma unroll
    for (int k = 0; k < items; ++k)
      staged[with_gaps(thread_index()) + k * with_gaps(tile_threads)] = loaded[k];
  }
  if (thread_index() <= tile.ended)
    starts[thread_index()] = static_cast<short>(thread_index() == 0 ? 0 : own_start);
#pragma unroll 2
  for (int row = thread_index() + tile_threads; row <= tile.ended; row += tile_threads)
    starts[row] = static_cast<short>(row_starts[row]);
  if (thread_index() == 0) {
    starts[tile.ended + 1] = static_cast<short>(tile.count);
    layout.cut.ended[number] = {tile.first_row, before};
  }
  __syncthreads();
  const auto done = [&](int row, typename R::State state) {
    if (row == tile.ended) {
      layout.cut.carries[number] = state;
    } else if (row == 0 && before > 0) {
      layout.cut.ends[number] = state;
    } else {
      finish(0, tile.first_row + row, 0, state);
    }
  };
  reduce_staged_rows<R>(staged.data(), starts.data(), tile.ended + 1, done);
}

// The tiles have been found. load(tile) gives a thread the Load::Value of each of its slots, and
// Load::wanted_blocks limits its registers. Calls finish(0, row, 0, state) for each row.
template <class R, class Load, class Finish>
void reduce_tiles_of_rows(const Device& device, const RowReduction<typename R::State>& layout,
                          const Load& load, const Finish& finish) {
  launch_in_slices(device, reduce_in_tiles<R, Load, Finish>, layout.tiles.count(), layout, load,
                   finish);
  if (layout.tiles.may_cut_rows()) join_cut_rows<R>(device, layout.cut, finish);
}

}  // namespace sparsebridge::impl
