#include "native/gpu/sort/conditional.hpp"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/gpu/row_offsets.cuh"

namespace sparsebridge::impl {
namespace {

constexpr int most_tile_rows = 2 * tile_size;
// Up to this many entries a row, reading them all is quicker than a search for each row.
constexpr int longest_counted_row = 16;

// An offset is a lower bound among the row indices. The block first narrows the range for its rows.
template <class I>
__global__ void __launch_bounds__(tile_threads)
    compress_rows(const I* row_indices, int nnz, int base, Indices offsets, int rows,
                  int output_base, int tile_rows, Condition condition) {
  __shared__ std::array<int, most_tile_rows> counted;
  if (!condition.holds()) return;
  for_each_tile(tile_rows, rows, [&](Tile tile) {
    const Tile keys{tile.first + base, tile.count};
    const Bounds bounds = block_bounds(row_indices, nnz, keys.first, keys.last());
    const bool counts = bounds.high - bounds.low <= longest_counted_row * tile.count;
    if (counts) count_lower_bounds(row_indices, bounds, keys, counted.data());
    specialised(offsets, [&](Indices to) {
      for (int slot = thread_index(); slot < tile.count; slot += tile_threads) {
        to.set(tile.first + slot,
               output_base +
                   (counts ? counted[slot]
                           : lower_bound(row_indices, bounds.low, bounds.high, keys.first + slot)));
      }
    });
  });
  if (block_index() == 0 && thread_index() == 0) offsets.set(rows, nnz + output_base);
}

constexpr int expand_tile_size = 2 * tile_size;

template <class I>
__global__ void __launch_bounds__(tile_threads)
    expand_rows(CsrView<I> csr, Indices row_indices, int base) {
  __shared__ std::array<int, expand_tile_size> row_of;
  for_each_tile(expand_tile_size, csr.nnz, [&](Tile tile) {
    row_offsets(csr).locate(tile, row_of.data());
    specialised(row_indices, [&](Indices to) {
      for (int slot = thread_index(); slot < tile.count; slot += tile_threads)
        to.set(tile.first + slot, row_of[slot] + base);
    });
  });
}

}  // namespace

void run_if(Condition condition, const Device& device, const CooToCsr& op) {
  const auto rows = static_cast<int>(op.input.rows);
  const auto nnz = static_cast<int>(op.input.nnz);
  // More rows for each thread only once every processor has its share.
  const int most_items = nnz / rows <= 2 ? most_tile_rows / tile_threads : 4;
  const int items = std::clamp(rows / tile_threads / (4 * device.processors()), 1, most_items);
  const int tile_rows = items * tile_threads;
  Indices row_indices = op.input.row_indices;
  IndexCopies copies(device, row_indices.is_int64);
  copies.read(row_indices, nnz);
  with_index_type(row_indices, [&]<class I>(I) {
    launch(device, compress_rows<I>, looping_grid(device, divide_up(rows, tile_rows), 64),
           row_indices.as<I>(), nnz, op.input.base, op.output.offsets, rows, op.output.base,
           tile_rows, condition);
  });
}

void run(const Device& device, const CooToCsr& op) {
  fits_int(op) ? run_if({}, device, op) : run_portable(device, op);
}

void run(const Device& device, const CsrToCoo& op) {
  if (!fits_int(op)) return run_portable(device, op);
  with_index_type(op.input.offsets, [&]<class I>(I) {
    launch(device, expand_rows<I>, looping_grid(device, divide_up(op.input.nnz, expand_tile_size)),
           CsrView<I>(op.input), op.output.row_indices, op.output.base);
  });
}

}  // namespace sparsebridge::impl
