// A block row's values fill the same range of the output as of the input, in another order. One
// thread per output element works out where its value lies, so every store is coalesced, and the
// strided loads of a block's other rows hit the cache.
#include "conversion/divisor.hpp"
#include "conversion/from_blocks.hpp"
#include "kernels/row_offsets.cuh"

namespace sparsebridge::impl {
namespace {

constexpr int batch_items = 4;
constexpr int expand_tile_size = 2 * tile_size;

struct BlockDivisors {
  Divisor size;
  Divisor height;
  Divisor width;
};

__device__ void write_offsets(const ExpandBlocks& op, const BlockDivisors& by) {
  const RowOffsets blocks = row_offsets(op.input);
  const int rows = op.input.rows * op.block.rows;
  for (std::int64_t row = block_index() * tile_threads + thread_index(); row <= rows;
       row += grid_blocks() * tile_threads) {
    const int block_row = by.height.divide(static_cast<int>(row));
    const int inner_row = static_cast<int>(row) - block_row * op.block.rows;
    const int start = blocks.start(block_row);
    const int length = inner_row == 0 ? 0 : blocks.end(block_row) - start;
    op.output.offsets[row] =
        start * by.size.value() + inner_row * length * op.block.columns + op.output.base;
  }
}

struct Origin {
  int block;
  int inner_column;
  int value;
};

__device__ Origin origin_of(const ExpandBlocks& op, const BlockDivisors& by, int block_row,
                            int position) {
  const RowOffsets blocks = row_offsets(op.input);
  const int start = blocks.start(block_row);
  const int length = blocks.end(block_row) - start;
  const int local = position - start * by.size.value();
  const int strip = by.width.divide(local);  // One row of one block.
  const int inner_row =
      static_cast<int>(static_cast<unsigned>(strip) / static_cast<unsigned>(length));
  const int block = start + (strip - inner_row * length);
  const int inner_column = local - strip * op.block.columns;
  return {block, inner_column,
          block * by.size.value() + inner_row * op.block.row_stride() +
              inner_column * op.block.column_stride()};
}

template <class Value>
__global__ void __launch_bounds__(tile_threads) expand_blocks(ExpandBlocks op, BlockDivisors by) {
  __shared__ std::array<int, expand_tile_size> block_row_of;
  const RowOffsets blocks = row_offsets(op.input);
  if (blocks.entries() > (largest_index - op.output.base) / op.block.size()) return;
  write_offsets(op, by);

  for_each_tile(expand_tile_size, blocks.entries() * by.size.value(), [&](Tile tile) {
    const int first_block = by.size.divide(tile.first);
    blocks.locate({first_block, by.size.divide(tile.first + (tile.count - 1)) - first_block + 1},
                  block_row_of.data());
    for (int done = 0; done < tile.count; done += batch_items * tile_threads) {
      std::array<Value, batch_items> values{};
      std::array<int, batch_items> columns{};
#pragma unroll
      for (int k = 0; k < batch_items; ++k) {
        if (done + slot_of(k) >= tile.count) continue;
        const int position = tile.first + done + slot_of(k);
        const Origin origin =
            origin_of(op, by, block_row_of[by.size.divide(position) - first_block], position);
        if (op.input.values != nullptr) {
          values[k] = static_cast<const Value*>(op.input.values)[origin.value];
        }
        columns[k] = (op.input.indices[origin.block] - op.input.base) * op.block.columns +
                     origin.inner_column;
      }
#pragma unroll
      for (int k = 0; k < batch_items; ++k) {
        if (done + slot_of(k) >= tile.count) continue;
        const int position = tile.first + done + slot_of(k);
        if (op.input.values != nullptr) static_cast<Value*>(op.output.values)[position] = values[k];
        op.output.indices[position] = columns[k] + op.output.base;
      }
    }
  });
}

}  // namespace

void run(const Device& device, const ExpandBlocks& op) {
  // A block too large for an int can only belong to a matrix that has none.
  const auto size = static_cast<int>(std::min<std::int64_t>(op.block.size(), largest_index));
  const BlockDivisors by{Divisor(size), Divisor(op.block.rows), Divisor(op.block.columns)};
  const std::int64_t cells = std::int64_t{op.input.rows} * op.input.columns * op.block.size();
  with_word<Word>(op.type, [&]<class Value>(Value) {
    launch(device, expand_blocks<Value>, looping_grid(device, divide_up(cells, expand_tile_size)),
           op, by);
  });
}

}  // namespace sparsebridge::impl
