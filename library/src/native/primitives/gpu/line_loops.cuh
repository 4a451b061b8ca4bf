// Loops over the entries and the rows of CSR, on a GPU. A block takes a tile, reads its entries in
// their order with all loads in flight at once, and finds their rows in shared memory.
#pragma once

#include "native/primitives/gpu/line_tiles.cuh"
#include "native/primitives/lines.hpp"
#include "native/primitives/reducers.cuh"
#include "transform.cuh"

namespace sparsebridge::impl {

template <class Load, class Store>
__global__ void __launch_bounds__(tile_threads)
    visit_tiles(LineTiles tiles, Indices indices, int base, Load load, Store store) {
  for (Index number = block_index(); number < tiles.count(); number += grid_blocks()) {
    const LineTile tile = tiles[number];
    if (tile.count == 0) continue;
    std::array<Index, tile_items> columns;
    specialised(indices, [&](Indices array) {
#pragma unroll
      for (int k = 0; k < tile_items; ++k) columns[k] = array[tile.first + tile.slot_or_last(k)];
    });
    const RunLabels<short> rows = tiles.label_rows(tile);
    const auto entry = [&](int k) {
      const int slot = tile.slot_or_last(k);
      return Entry{tile.first_row + rows.at(slot), columns[k] - base, tile.first + slot};
    };
    std::array<decltype(load(Entry{})), tile_items> loaded;
#pragma unroll
    for (int k = 0; k < tile_items; ++k) loaded[k] = load(entry(k));
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      if (slot_of(k) < tile.count) store(entry(k), loaded[k]);
    }
  }
}

// Calls store(entry, load(entry)) for each entry. load() may be called for one more than once.
template <class Load, class Store>
void visit_rows(const Device& device, const Matrix& csr, const LineTiles& tiles, const Load& load,
                const Store& store) {
  tiles.find(device);
  launch(device, visit_tiles<Load, Store>, tiles.grid(), tiles, csr.indices, csr.base, load, store);
}

// What a tile has of the rows that it may share with others: its first and its last.
template <class State>
struct TileEdges {
  State head;
  State tail;
};

template <class State>
TileEdges<State>* take_edges(Carver& carver, const LineTiles& tiles) {
  return carver.take<TileEdges<State>>(tiles.count());
}

// A team of lanes takes each row. The fewer rows a tile has, the larger its teams. The whole warp
// takes a row that is much too long for its team.
template <class R, class T>
__global__ void __launch_bounds__(tile_threads)
    reduce_in_tiles(LineTiles tiles, const T* values, TileEdges<typename R::State>* edges,
                    typename R::Result* results) {
  // Rows whose length is a power of two would otherwise start in the same banks.
  constexpr int stretch = 16;
  __shared__ std::array<T, tile_size + tile_size / stretch> staged;
  constexpr int longest_share = 24;
  const auto reduce_slots = [](int first, int end, int lanes) {
    typename R::State state = R::identity();
    for (int slot = first; slot < end; slot += lanes)
      state = joined<R>(state, staged[slot + slot / stretch]);
    return join_lanes<R>(state, lanes);
  };
  for (Index number = block_index(); number < tiles.count(); number += grid_blocks()) {
    const LineTile tile = tiles[number];
    __syncthreads();  // An earlier tile's values may still be in use.
    if (tile.count > 0) {
#pragma unroll
      for (int k = 0; k < tile_items; ++k)
        staged[slot_of(k) + slot_of(k) / stretch] = values[tile.first + tile.slot_or_last(k)];
    }
    __syncthreads();
    int lanes = 32;
    while (lanes > 1 && lanes * (tile.ended + 1) > tile_threads) lanes /= 2;
    const int rank = thread_index() & (lanes - 1);
    for (int done = 0; done <= tile.ended; done += tile_threads / lanes) {
      const int i = done + thread_index() / lanes;
      const Tile slots = i <= tile.ended ? tiles.slots_of(tile, i) : Tile{0, 0};
      const bool is_long = slots.count > longest_share * lanes;
      typename R::State state = reduce_slots(slots.first + rank, is_long ? 0 : slots.end(), lanes);
      for (auto waiting = ballot(is_long && rank == 0); waiting != 0; waiting &= waiting - 1) {
        const int owner = count_lanes((waiting & (0 - waiting)) - 1);
        const auto whole = reduce_slots(shuffle(slots.first, owner) + lane_index(),
                                        shuffle(slots.end(), owner), warp_size);
        if (lane_index() == owner) state = whole;
      }
      if (rank != 0 || i > tile.ended) continue;
      if (i == 0 || i == tile.ended) {
        (i == tile.ended ? edges[number].tail : edges[number].head) = state;
      } else {
        results[tile.first_row + i] = R::finish(state);
      }
    }
  }
}

// A warp finishes the first row that ends in each tile, with what the tiles before it have left.
template <class R>
__global__ void __launch_bounds__(tile_threads)
    join_edges(LineTiles tiles, const TileEdges<typename R::State>* edges,
               typename R::Result* results) {
  constexpr int warps = tile_threads / warp_size;
  for (Index number = block_index() * warps + warp_index(); number < tiles.count();
       number += grid_blocks() * warps) {
    const LineTile tile = tiles[number];
    if (tile.ended == 0) continue;
    const Index first = (tiles.start(tile.first_row) + tile.first_row) / tile_size;
    typename R::State state = R::identity();
    for (Index earlier = first + lane_index(); earlier < number; earlier += warp_size)
      state = R::join(state, edges[earlier].tail);
    state = join_lanes<R>(state, warp_size);
    if (lane_index() == 0) results[tile.first_row] = R::finish(R::join(state, edges[number].head));
  }
}

// Reduces the values of each row by R, in the same order on every run.
template <class R, class T>
void reduce_rows(const Device& device, const Matrix& csr, const LineTiles& tiles,
                 TileEdges<typename R::State>* edges, typename R::Result* results) {
  tiles.find(device);
  launch(device, reduce_in_tiles<R, T>, tiles.grid(), tiles, static_cast<const T*>(csr.values.data),
         edges, results);
  launch(device, join_edges<R>, looping_grid(device, tiles.count() / 8 + 1), tiles, edges, results);
}

}  // namespace sparsebridge::impl
