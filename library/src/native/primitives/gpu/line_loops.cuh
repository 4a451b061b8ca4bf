// Loops over the entries and the rows of CSR, on a GPU. A block takes a tile, reads its entries in
// their order with all loads in flight at once, and finds their rows in shared memory.
#pragma once

#include "native/primitives/gpu/row_reduction.cuh"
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

template <class T>
struct StoredValues {
  using Value = T;
  static constexpr int wanted_blocks = sizeof(T) > sizeof(double) ? 4 : 6;

  const T* values;

  __device__ ReducedItems<T> operator()(const LineTile& tile) const {
    ReducedItems<T> loaded;
#pragma unroll
    for (int k = 0; k < reduced_items(sizeof(T)); ++k)
      loaded[k] = values[tile.first + tile.slot_or_last(k)];
    return loaded;
  }
};

template <class R>
struct RowResults {
  typename R::Result* results;

  __device__ void operator()(Index /*member*/, Index row, Index /*column*/,
                             typename R::State state) const {
    results[row] = R::finish(state);
  }
};

// Reduces the values of each row by R, in the same order on every run.
template <class R, class T>
void reduce_rows(const Device& device, const Matrix& csr,
                 const RowReduction<typename R::State>& layout, typename R::Result* results) {
  layout.tiles.find(device);
  reduce_tiles_of_rows<R>(device, layout, StoredValues<T>{typed<T>(csr.values)},
                          RowResults<R>{results});
}

}  // namespace sparsebridge::impl
