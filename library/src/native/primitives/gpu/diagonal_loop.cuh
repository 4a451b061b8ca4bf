// A loop over the diagonal of CSR whose rows may be unsorted, on a GPU. Integer instructions would
// set the pace, so it never works out an entry's row: an entry of column c is on the diagonal if it
// lies between the offsets of row c. A block notes those entries in shared memory, and then a
// thread takes each row.
#pragma once

#include "native/primitives/gpu/line_tiles.cuh"
#include "native/primitives/lines.hpp"

namespace sparsebridge::impl {

// `length` is that of the diagonal.
template <class I, class Clear, class Load, class Store>
__global__ void __launch_bounds__(tile_threads, resident_blocks(tile_threads, 6))
    visit_diagonal_tiles(LineTiles tiles, const I* indices, int base, Index length, Clear clear,
                         Load load, Store store) {
  using Unsigned = std::make_unsigned_t<I>;
  __shared__ std::array<short, tile_size + 3> starts;  // Each row's first slot.
  __shared__ std::array<int, tile_size + 2> found;     // Its diagonal's slot, counted from 1.
  for (Index number = block_index(); number < tiles.count(); number += grid_blocks()) {
    const LineTile tile = tiles[number];
    if (tile.first_row >= length) return;
    const auto rows = static_cast<int>(std::min<Index>(tile.ended + 1, length - tile.first_row));
    const auto visit = [&](int row, int slot) {
      const Entry entry{tile.first_row + row, tile.first_row + row, tile.first + slot};
      store(entry, load(entry));
    };
    const I* const own = indices + tile.first;
    std::array<Unsigned, tile_items> columns;
#pragma unroll
    for (int k = 0; k < tile_items; ++k) columns[k] = slot_of(k) < tile.count ? own[slot_of(k)] : 0;
#pragma unroll 1
    for (int row = thread_index(); row <= rows; row += tile_threads) {
      const Index start = tiles.start(tile.first_row + row) - tile.first;
      starts[row] = static_cast<short>(std::clamp<Index>(start, 0, tile.count));
      found[row] = 0;
      if (row > 0 && row < min(rows, tile.ended)) clear(tile.first_row + row);
    }
    // Any other column is tested as the row after the tile's last, which is given no slots.
    if (thread_index() == 0) starts[rows + 1] = 0;
    __syncthreads();
    // No index reaches a row past the largest I.
    const auto lowest = static_cast<Unsigned>(std::min<std::uint64_t>(
        tile.first_row + base, Unsigned{std::numeric_limits<I>::max()} + 1));
    unsigned hits = 0;
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      const auto row = static_cast<unsigned>(std::min<Unsigned>(columns[k] - lowest, rows));
      const int first = starts[row];
      const int end = starts[row + 1];
      if (first <= slot_of(k) && slot_of(k) < end) hits |= 1U << k;
    }
    while (hits != 0) {
      const int k = 31 - __clz(static_cast<int>(hits));
      hits ^= 1U << k;
      const auto row = static_cast<int>(own[slot_of(k)] - lowest);
      const int duplicate = atomicMax(&found[row], slot_of(k) + 1);
      if (duplicate != 0) visit(row, min(duplicate - 1, slot_of(k)));
    }
    __syncthreads();
#pragma unroll 1
    for (int row = thread_index(); row < rows; row += tile_threads) {
      if (found[row] != 0) visit(row, found[row] - 1);
    }
  }
}

// A tile may share its first row with others, so an earlier kernel clears those.
template <class Clear>
struct ClearFirstRows {
  LineTiles tiles;
  Index length;
  Clear clear;

  __device__ void operator()(Index number) const {
    if (const Index row = tiles[number].first_row; row < length) clear(row);
  }
};

// Calls clear(row) for each row of the diagonal, and after that store(entry, load(entry)) once for
// each entry that the row has there. A row may be cleared more than once.
template <class Clear, class Load, class Store>
void visit_diagonal_of_rows(const Device& device, const Matrix& csr, const LineTiles& tiles,
                            const Clear& clear, const Load& load, const Store& store) {
  const Index length = std::min(csr.rows, csr.columns);
  tiles.find(device);
  for_each(device, tiles.count(), ClearFirstRows<Clear>{tiles, length, clear});
  with_index_type(csr.indices, [&]<class I>(I) {
    launch(device, visit_diagonal_tiles<I, Clear, Load, Store>, tiles.grid(), tiles,
           csr.indices.as<I>(), csr.base, length, clear, load, store);
  });
}

}  // namespace sparsebridge::impl
