// A block row's values fill the same range of the output as of the input, in another order. One
// thread per output element works out where its value lies, so every store is coalesced, and the
// strided loads of a block's other rows hit the cache.
#include "native/portable/block_widths.cuh"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/divisor.hpp"
#include "native/primitives/gpu/row_offsets.cuh"
#include "ops/blocks.hpp"

namespace sparsebridge::impl {
namespace {

constexpr int batch_items = 4;
constexpr int expand_tile_size = 2 * tile_size;

// Where a value lies in the input, and where it goes.
struct Element {
  int block_row;
  int block;
  int inner_row;
  int inner_column;
};

template <class I>
struct Expansion {
  CsrView<I> input;
  CsrView<I> output;
  RowOffsets<I> blocks;
  BlockShape block;
  Divisor size;  // A block too large for an int can only belong to a matrix that has none.
  Divisor height;
  Divisor width;
  BlockWidths widths;
  bool is_ragged;

  Expansion(const BsrToCsr& op, BlockWidths marked)
      : input(op.input),
        output(op.output),
        blocks(row_offsets(input)),
        block(op.input.block),
        size(static_cast<int>(std::min<Index>(block.size(), int_max))),
        height(block.rows),
        width(block.columns),
        widths(marked),
        is_ragged(op.input.is_ragged()) {}

  // Returns false, having written nothing, if the result does not fit its indices.
  [[nodiscard]] __device__ bool write_offsets() const {
    if (blocks.entries() > (int_max - output.base) / block.size()) return false;
    for (Index row = block_index() * tile_threads + thread_index(); row <= output.rows;
         row += grid_blocks() * tile_threads) {
      const int block_row = height.divide(static_cast<int>(row));
      const int inner_row = static_cast<int>(row) - block_row * block.rows;
      const Index first = widths.before(blocks.start(block_row));
      const Index length = inner_row == 0 ? 0 : widths.before(blocks.end(block_row)) - first;
      output.offsets[row] = static_cast<I>(first * block.rows + inner_row * length + output.base);
    }
    return true;
  }

  // The element at a position of the result, if that kept the padding.
  [[nodiscard]] __device__ Element at(int block_row, int position) const {
    const int start = blocks.start(block_row);
    const int length = blocks.end(block_row) - start;
    const int local = position - start * size.value();
    const int strip = width.divide(local);  // One row of one block.
    const auto inner_row =
        static_cast<int>(static_cast<unsigned>(strip) / static_cast<unsigned>(length));
    return {block_row, start + (strip - inner_row * length), inner_row,
            local - strip * block.columns};
  }

  [[nodiscard]] __device__ int column_of(Element element) const {
    return input.column(element.block) * block.columns + element.inner_column;
  }

  // The padding that precedes all of these block rows, or -1 if they hold narrow blocks themselves.
  [[nodiscard]] __device__ int padding_before(int first_row, int last_row) const {
    const Index missing = widths.missing_before(blocks.start(first_row));
    return missing == widths.missing_before(blocks.end(last_row))
               ? static_cast<int>(missing) * block.rows
               : -1;
  }

  // The same position without the padding, or -1 for an element that is padding.
  [[nodiscard]] __device__ int cropped(Element element, int position, int known_padding) const {
    if (element.block_row * block.rows + element.inner_row >= output.rows) return -1;
    if (known_padding >= 0) return position - known_padding;
    if (column_of(element) >= output.columns) return -1;
    const Index first = widths.missing_before(blocks.start(element.block_row));
    const Index in_row = widths.missing_before(blocks.end(element.block_row)) - first;
    return position - static_cast<int>(first * (block.rows - 1) + element.inner_row * in_row +
                                       widths.missing_before(element.block));
  }
};

// The launch bound lets nvcc use 40 registers, so that six thread blocks are resident, not eight.
// On an H100, eight are up to 8% faster on short block rows, but up to 19% slower on long ones.
template <class Value, class I, bool IsRagged>
__global__ void __launch_bounds__(tile_threads, resident_blocks(tile_threads, 6))
    expand_blocks(Expansion<I> op) {
  __shared__ std::array<int, expand_tile_size> block_row_of;
  if (!op.write_offsets()) return;
  const int elements = op.blocks.entries() * op.size.value();
  // A small matrix takes as long as one tile does, so its tiles are one batch.
  const int size = elements < 1 << 20 ? batch_items * tile_threads : expand_tile_size;
  for_each_tile(size, elements, [&](Tile tile) {
    const int first_block = op.size.divide(tile.first);
    const int last_slot = op.size.divide(tile.last()) - first_block;
    op.blocks.locate({first_block, last_slot + 1}, block_row_of.data());
    const int padding = IsRagged ? op.padding_before(block_row_of[0], block_row_of[last_slot]) : 0;
    for (int done = 0; done < tile.count; done += batch_items * tile_threads) {
      std::array<Value, batch_items> values{};
      std::array<int, batch_items> columns{};
      std::array<int, batch_items> targets{};
#pragma unroll
      for (int k = 0; k < batch_items; ++k) {
        if (done + slot_of(k) >= tile.count) continue;
        const int position = tile.first + done + slot_of(k);
        const Element element =
            op.at(block_row_of[op.size.divide(position) - first_block], position);
        if (op.input.values != nullptr) {
          values[k] = static_cast<const Value*>(
              op.input.values)[element.block * op.size.value() +
                               element.inner_row * op.block.row_stride() +
                               element.inner_column * op.block.column_stride()];
        }
        columns[k] = op.column_of(element);
        if (IsRagged) targets[k] = op.cropped(element, position, padding);
      }
#pragma unroll
      for (int k = 0; k < batch_items; ++k) {
        if (done + slot_of(k) >= tile.count || targets[k] < 0) continue;
        const int target = IsRagged ? targets[k] : tile.first + done + slot_of(k);
        if (op.input.values != nullptr) static_cast<Value*>(op.output.values)[target] = values[k];
        op.output.indices[target] = columns[k] + op.output.base;
      }
    }
  });
}

constexpr int turned_size = 4 * tile_threads;

// In a tall block that lies by columns, each value of a row is in another line of memory. So whole
// blocks are read as they lie, and turned in shared memory.
template <class Value, class I>
__global__ void __launch_bounds__(tile_threads) turn_blocks(Expansion<I> op) {
  constexpr int windows = 8;
  __shared__ std::array<int, tile_threads> block_row_of;
  __shared__ std::array<Value, turned_size + turned_size / 32> turned;
  const auto padded = [](int place) { return place + place / 32; };
  const RowOffsets<I>& blocks = op.blocks;
  if (!op.write_offsets()) return;
  const int size = op.size.value();
  const int window_blocks = op.size.divide(turned_size);
  for_each_tile(min(windows * window_blocks, tile_threads), blocks.entries(), [&](Tile tile) {
    const Value* const values = static_cast<const Value*>(op.input.values) + tile.first * size;
    blocks.locate(tile, block_row_of.data());
    const int padding = op.padding_before(block_row_of[0], block_row_of[tile.count - 1]);
    for (int done = 0; done < tile.count; done += window_blocks) {
      const int count = min(window_blocks, tile.count - done) * size;
      std::array<Value, turned_size / tile_threads> own;
#pragma unroll
      for (int k = 0; k < turned_size / tile_threads; ++k)
        own[k] = values[done * size + min(slot_of(k), count - 1)];
      __syncthreads();
#pragma unroll
      for (int k = 0; k < turned_size / tile_threads; ++k) turned[padded(slot_of(k))] = own[k];
      __syncthreads();
#pragma unroll
      for (int k = 0; k < turned_size / tile_threads; ++k) {
        if (slot_of(k) >= count) continue;
        const int in_window = op.size.divide(slot_of(k));
        const int inner_row = op.width.divide(slot_of(k) - in_window * size);
        const int inner_column = slot_of(k) - in_window * size - inner_row * op.block.columns;
        const Element element{block_row_of[done + in_window], tile.first + done + in_window,
                              inner_row, inner_column};
        const int start = blocks.start(element.block_row);
        const int length = blocks.end(element.block_row) - start;
        int position = start * size +
                       (inner_row * length + element.block - start) * op.block.columns +
                       inner_column;
        if (op.is_ragged) position = op.cropped(element, position, padding);
        if (position < 0) continue;
        static_cast<Value*>(op.output.values)[position] =
            turned[padded(in_window * size + inner_column * op.block.rows + inner_row)];
        op.output.indices[position] = op.column_of(element) + op.output.base;
      }
    }
  });
}

bool suits_turning(const Matrix& bsr) {
  constexpr int least_side = 16;
  return !bsr.block.row_major && bsr.values.data != nullptr && bsr.block.size() <= turned_size &&
         std::min(bsr.block.rows, bsr.block.columns) >= least_side;
}

void expand(const Device& device, const BsrToCsr& op) {
  const Matrix& bsr = op.input;
  const MarkedWidths widths(device, bsr);
  // A legacy call does not give the blocks. Many rows promise enough of them for a larger grid.
  const Index per_processor = std::clamp<Index>(bsr.rows / (16 * device.processors()), 32, 256);
  const Index grid =
      looping_grid(device, divide_up(bsr.rows * bsr.columns, expand_tile_size), per_processor);
  with_word_and_index<Word>(bsr, [&]<class Value, class I>(Value, I) {
    const auto by_position =
        bsr.is_ragged() ? expand_blocks<Value, I, true> : expand_blocks<Value, I, false>;
    launch(device, suits_turning(bsr) ? turn_blocks<Value, I> : by_position, grid,
           Expansion<I>(op, widths.view()));
  });
}

}  // namespace

void run(const Device& device, const BsrToCsr& op) {
  if (!has_tuned_expansion(op)) return run_portable(device, op);
  with_one_width(device, op, OutputOffsets::written,
                 [&](const BsrToCsr& same) { expand(device, same); });
}

}  // namespace sparsebridge::impl
