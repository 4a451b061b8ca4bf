// Counts the blocks of each block row, and checks the order of the rows on the way. In a long block
// row, each entry finds out for itself whether it opens a block.
#include "native/gpu/blocks/methods.cuh"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/gpu/scan.hpp"

namespace sparsebridge::impl {
namespace {

// What a count brings to the host, in one copy.
struct BlockTally {
  int blocks;
  int rows_from_unsorted;  // From the first unsorted row to the last row, so 0 if all are sorted.
  int is_not_banded;
};

template <class I>
__global__ void __launch_bounds__(tile_threads)
    count_openers(BlockRows<I> matrix, LongRows long_rows, int* counts, BlockTally* tally) {
  if (!long_rows.exist()) return;
  long_rows.for_each_located_tile(matrix, [&](Tile tile, const auto& row_of) {
    for (int done = 0; done < tile.count; done += tile_threads) {
      const int slot = done + thread_index();
      const int row = slot < tile.count ? row_of[slot] : 0;
      const int block_row = matrix.height.divide(row);
      const bool counts_here = slot < tile.count && long_rows.has(matrix, block_row);
      if (counts_here && matrix.is_out_of_order(row, tile.first + slot)) {
        atomicMax(&tally->rows_from_unsorted, matrix.csr.rows - row);
      }
      count_votes_by_row(block_row, counts_here && matrix.opens_block(row, tile.first + slot),
                         counts);
    }
  });
}

// Writes the scanned counts, or what stands for an unsorted matrix.
__global__ void publish(const int* starts, int block_rows, BlockTally* tally, Indices offsets,
                        int base, Total total) {
  const bool sorted = tally->rows_from_unsorted == 0;
  const std::int64_t block_row = block_index() * tile_threads + thread_index();
  if (block_row > block_rows || (!sorted && !total.on_device)) return;
  offsets.set(block_row, Index{sorted ? starts[block_row] : 0} + base);
  if (block_row == block_rows) {
    *(total.on_device && total.address != nullptr ? total.address : &tally->blocks) =
        sorted ? starts[block_row] : count_of_unsorted;
  }
}

struct CountLayout {
  ScannedArray<int> counts;
  BlockTally* tally;
  LongRowsLayout long_rows;

  CountLayout(Carver& carver, const CsrToBsrCount& op)
      : counts(carver, op.output.lines() + 1),
        tally(carver.take<BlockTally>(1)),
        long_rows(carver) {}
};

template <class I>
void count_blocks(const Device& device, const CsrToBsrCount& op, const CountLayout& layout) {
  const BlockRows<I> matrix(op.input, op.output.block);
  int* const counts = layout.counts.data();
  LongRows long_rows{};
  if (counts_in_windows(op.output.block)) {
    long_rows = layout.long_rows.cleared_from(device, layout.tally);
    const Condition not_banded =
        attempt_banded_count(device, op, counts, &layout.tally->is_not_banded);
    count_in_windows(not_banded, device, op, long_rows, counts, &layout.tally->rows_from_unsorted);
  } else {
    device.zero(layout.tally, sizeof(BlockTally));
    device.zero(counts, (op.output.lines() + 1) * sizeof(int));
  }
  launch(device, count_openers<I>, entry_grid(device, op.input), matrix, long_rows, counts,
         layout.tally);
}

}  // namespace

std::size_t workspace_size(const Device&, const CsrToBsrCount& op) {
  return fits_int(op) ? size_of_layout<CountLayout>(op) : 0;
}

void run(const Device& device, const CsrToBsrCount& op) {
  if (!fits_int(op)) return run_portable(device, op);
  CsrToBsrCount same = op;
  IndexCopies copies(device, op.input.indices.is_int64);
  copies.read(same.input.offsets, op.input.rows + 1);

  const auto layout = carve<CountLayout>(op.workspace, op);
  const auto block_rows = static_cast<int>(op.output.lines());
  with_index_type(op.input.indices, [&]<class I>(I) { count_blocks<I>(device, same, layout); });
  layout.counts.scan(device, op.output.lines() + 1);
  launch(device, publish, block_rows / tile_threads + 1, layout.counts.data(), block_rows,
         layout.tally, op.output.offsets, op.output.base, op.total);
  if (op.total.on_device) return;

  const BlockTally tally = device.read(layout.tally);
  if (tally.rows_from_unsorted > 0) {
    refuse_unsorted_row((op.input.rows - tally.rows_from_unsorted) / op.source_block_rows +
                        op.input.base);
  }
  *op.total.address = tally.blocks;
}

}  // namespace sparsebridge::impl
