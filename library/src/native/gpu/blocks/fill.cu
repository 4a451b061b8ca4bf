// The fill, and its kernels for long block rows: they mark the entries that open a block, rank them
// to get the block columns, then fill the values.
#include "core/workspace.hpp"
#include "native/gpu/blocks/methods.cuh"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/gpu/ranked_mask.cuh"

namespace sparsebridge::impl {
namespace {

// A legacy call does not give the nnz, and reading it would mean a wait. So the mask, a quarter of
// a byte an entry, borrows the output values, which are written last and are at least as many as
// the entries. It lives in the workspace only if it is tiny, or those values are too small for it.
struct FillLayout {
  int mask_words;
  int* span_starts;
  MaskWord* mask;
  int* is_not_banded;
  LongRowsLayout long_rows;

  FillLayout(Carver& carver, const Matrix& input)
      : mask_words(input.values.type.width < 4
                       ? static_cast<int>(divide_up(input.nnz, mask_word_bits))
                       : 2),
        span_starts(carver.take<int>(most_spans)),
        mask(carver.take<MaskWord>(mask_words)),
        is_not_banded(carver.take<int>(1)),
        long_rows(carver) {}
};

template <class I>
struct Fill : BlockFill<I> {
  FillLayout layout;
  LongRows long_rows;

  [[nodiscard]] __device__ RankedMask openers() const {
    const bool fits = this->entries() <= Index{layout.mask_words} * mask_word_bits;
    return {fits ? layout.mask : static_cast<MaskWord*>(this->output.values), layout.span_starts,
            this->entries()};
  }
};

template <class I>
__global__ void __launch_bounds__(tile_threads) find_long_rows(Fill<I> fill, Condition is_needed) {
  if (!is_needed.holds() || fill.entries() == 0) return;
  for_each_tile(tile_threads, fill.matrix.count(), [&](Tile tile) {
    const int block_row = tile.first + thread_index();
    if (thread_index() >= tile.count || !fill.long_rows.has(fill.matrix, block_row)) return;
    fill.long_rows.add(fill.matrix, block_row);
    fill.long_rows.blocks.add(fill.blocks.start(block_row), fill.blocks.end(block_row));
  });
}

template <class I>
__global__ void __launch_bounds__(tile_threads) mark_openers(Fill<I> fill) {
  __shared__ std::array<int, tile_size> row_of;
  if (!fill.long_rows.exist()) return;
  fill.openers().build_spans([&](Tile tile) {
    TileMarks marks{};
    if (!fill.long_rows.entries.holds(tile.first)) return marks;
    fill.matrix.locate(tile, row_of.data());
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      marks[k] = slot_of(k) < tile.count &&
                 fill.long_rows.has(fill.matrix, fill.matrix.height.divide(row_of[slot_of(k)])) &&
                 fill.matrix.opens_block(row_of[slot_of(k)], tile.first + slot_of(k));
    }
    return marks;
  });
}

template <class I>
__global__ void __launch_bounds__(span_scan_threads) scan_openers(Fill<I> fill) {
  if (fill.long_rows.exist()) fill.openers().scan_spans();
}

// The place of the block that an entry opens: after the openers to its left in each of its rows.
template <class I>
__device__ int block_opened_by(const Fill<I>& fill, const RankedMask& openers, int row,
                               int position) {
  const BlockRows<I>& matrix = fill.matrix;
  const int first_column = matrix.width.round_down(matrix.column(position));
  const int block_row = matrix.height.divide(row);
  const Tile rows =
      Tile::at(std::int64_t{block_row} * fill.block.rows, fill.block.rows, matrix.csr.rows);
  int block = fill.blocks.start(block_row);
  for (int other = rows.first; other < rows.first + rows.count; ++other) {
    const int left_end = other == row ? position : matrix.seek(other, first_column);
    block += openers.marked_before(left_end) - openers.marked_before(matrix.csr.start(other));
  }
  return block;
}

template <class I>
__global__ void __launch_bounds__(tile_threads) write_block_columns(Fill<I> fill) {
  if (!fill.long_rows.exist()) return;
  const RankedMask openers = fill.openers();
  if (openers.entries() == 0) return;
  fill.long_rows.for_each_located_tile(fill.matrix, [&](Tile tile, const auto& row_of) {
    for (int slot = thread_index(); slot < tile.count; slot += tile_threads) {
      const int position = tile.first + slot;
      if (!openers.is_marked(position)) continue;
      fill.output.indices[block_opened_by(fill, openers, row_of[slot], position)] =
          fill.matrix.width.divide(fill.matrix.column(position)) + fill.output.base;
    }
  });
}

// Copies the entries of one row of one block.
template <class Value, class I>
__device__ void copy_strip(const Fill<I>& fill, const Value* __restrict__ values, int block,
                           int block_row, int inner_row, Value* __restrict__ block_values) {
  const BlockRows<I>& matrix = fill.matrix;
  const int first_row = block_row * fill.block.rows;
  if (inner_row >= matrix.csr.rows - first_row) return;
  const int row = first_row + inner_row;
  const int first_column = fill.output.column(block) * fill.block.columns;
  Value* const strip = block_values + std::int64_t{inner_row} * fill.block.row_stride();
  for (int position = matrix.seek(row, first_column); matrix.in_block(row, position, first_column);
       ++position) {
    strip[std::int64_t{matrix.column(position) - first_column} * fill.block.column_stride()] =
        values[fill.source.place_of(row, position)];
  }
}

// Prefetches the entries of some block rows, unless they are far more than the tile can need.
template <class Value, class I>
__device__ void prefetch_rows(const Fill<I>& fill, const Value* values, Bounds block_rows) {
  const RowOffsets<I>& csr = fill.matrix.csr;
  const int first = csr.start(block_rows.low * fill.block.rows);
  const Tile last_rows = Tile::at(block_rows.high * fill.block.rows, fill.block.rows, csr.rows);
  const int count = csr.start(last_rows.end()) - first;
  if (count > 8 * tile_size) return;
  prefetch(fill.matrix.indices + first, count);
  prefetch(values + first, count);
}

// A batch of blocks is put together in shared memory, or in place if one block is larger than
// that, so memory sees each value once. Rows are located for several batches at a time.
constexpr int batches_per_tile = 4;
constexpr int batch_bytes = 20 << 10;

template <class Value, class I>
__global__ void __launch_bounds__(tile_threads)
    write_block_values(Fill<I> fill, const Value* values, int batch_size) {
  __shared__ std::array<int, tile_size> block_row_of;
  __shared__ std::array<Value, batch_bytes / sizeof(Value)> staged;
  if (!fill.long_rows.exist()) return;
  const bool is_staged = fill.block.size() <= static_cast<int>(staged.size());
  const int tile_blocks = min(batch_size * batches_per_tile, tile_size);
  for_each_tile(tile_blocks, fill.blocks.entries(), [&](Tile tile) {
    if (!fill.long_rows.blocks.holds(tile.first) && !fill.long_rows.blocks.holds(tile.last()))
      return;
    prefetch(fill.output.indices + tile.first, tile.count);
    const Bounds block_rows = fill.blocks.rows_of(tile);
    prefetch_rows(fill, values, block_rows);
    fill.blocks.locate(tile, block_rows, block_row_of.data());
    for (int done = 0; done < tile.count; done += batch_size) {
      const int blocks = min(batch_size, tile.count - done);
      bool has_long_row = false;
      for (int slot = thread_index(); slot < blocks; slot += tile_threads)
        has_long_row |= fill.long_rows.has(fill.matrix, block_row_of[done + slot]);
      if (__syncthreads_or(has_long_row) == 0) continue;
      const std::int64_t size = blocks * fill.block.size();
      Value* const output =
          static_cast<Value*>(fill.output.values) + (tile.first + done) * fill.block.size();
      Value* const batch = is_staged ? staged.data() : output;
      for (std::int64_t i = thread_index(); i < size; i += tile_threads) batch[i] = Value{};
      __syncthreads();
      for (std::int64_t strip = thread_index(); strip < blocks * fill.block.rows;
           strip += tile_threads) {
        const int slot = fill.matrix.height.divide(static_cast<int>(strip));
        copy_strip(fill, values, tile.first + done + slot, block_row_of[done + slot],
                   static_cast<int>(strip) - slot * fill.block.rows,
                   batch + slot * fill.block.size());
      }
      if (!is_staged) continue;
      __syncthreads();
      for (int i = thread_index(); i < size; i += tile_threads) output[i] = staged[i];
    }
  });
}

template <class Value, class I>
void fill_as(const Device& device, const CsrToBsrFill& op) {
  const auto layout = carve<FillLayout>(op.workspace, op.input);
  Fill<I> fill{BlockFill<I>(op), layout, {}};
  const bool has_windows = fills_in_windows(op.output.block);
  Condition not_banded;
  if (has_windows) {
    fill.long_rows = layout.long_rows.cleared_from(device, layout.is_not_banded);
    not_banded = attempt_banded_fill(device, op, layout.is_not_banded);
    launch(device, find_long_rows<I>,
           looping_grid(device, divide_up(op.output.lines(), tile_threads)), fill, not_banded);
  }
  const std::int64_t grid = entry_grid(device, op.input);
  launch(device, mark_openers<I>, grid, fill);
  launch<span_scan_threads>(device, scan_openers<I>, 1, fill);
  launch(device, write_block_columns<I>, grid, fill);
  // Not sooner, since it writes over the mask.
  if (has_windows) fill_in_windows(not_banded, device, op);
  if (op.input.values.data == nullptr) return;
  const auto batch_size =
      static_cast<int>(std::max<std::int64_t>(batch_bytes / sizeof(Value) / fill.block.size(), 1));
  launch(device, write_block_values<Value, I>,
         looping_grid(device, op.input.rows * op.input.columns / tile_size + 1), fill,
         static_cast<const Value*>(op.input.values.data), batch_size);
}

}  // namespace

std::size_t workspace_size(const Device&, const CsrToBsrFill& op) {
  return fits_int(op) ? size_of_layout<FillLayout>(op.input) : 0;
}

void run(const Device& device, const CsrToBsrFill& op) {
  if (!fits_int(op)) return run_portable(device, op);
  with_one_width(device, op, OutputOffsets::given, [&](const CsrToBsrFill& same) {
    with_word_and_index<Word>(
        same.input, [&]<class Value, class I>(Value, I) { fill_as<Value, I>(device, same); });
  });
}

}  // namespace sparsebridge::impl
