// Counting and filling the block rows that fit a window. Each entry is read once, and the blocks
// are put together in shared memory, so that memory sees each value once and in whole lines.
#include "native/gpu/blocks/methods.cuh"
#include "native/gpu/blocks/window.cuh"

namespace sparsebridge::impl {
namespace {

template <class I>
__global__ void __launch_bounds__(tile_threads, resident_blocks(tile_threads, 4))
    count_windows(BlockRows<I> matrix, LongRows long_rows, int* counts, int* rows_from_unsorted,
                  Condition is_needed) {
  __shared__ WindowScratch scratch;
  if (block_index() == 0 && thread_index() == 0) counts[matrix.count()] = 0;
  if (!is_needed.holds()) return;
  const int height = matrix.height.value();
  for_each_window(matrix, scratch, [&](Window<I>& window) {
    int* const own_counts = counts + matrix.height.divide(window.top());
    if (window.entries().count == 0) {
      for (int i = thread_index(); i * height < max(window.rows(), 1); i += tile_threads)
        own_counts[i] = 0;
      if (window.rows() == 0 && thread_index() == 0)
        long_rows.add(matrix, matrix.height.divide(window.top()));
      return;
    }
    const Tile entries = window.entries();
    for_each_slot([&](int k, int slot) {
      const int earlier = matrix.column(entries.first + max(min(slot, entries.count) - 1, 0));
      if (earlier >= window.column(k) && slot > window.start_of(window.row(k)) &&
          slot < entries.count)
        atomicMax(rows_from_unsorted, matrix.csr.rows - window.top() - window.row(k));
    });
    window.merge();
    for (int i = thread_index(); i * height < window.rows(); i += tile_threads) {
      own_counts[i] = window.blocks_before(window.start_of((i + 1) * height)) -
                      window.blocks_before(window.start_of(i * height));
    }
  });
}

// The stage takes the place of the scratch memory.
constexpr int stage_bytes = 37 << 10;

// Writes `count` values, which are 0 but for those of the threads' entries, at `cells`.
template <class Value>
__device__ void write_values(const WindowItems<Value>& values, const WindowItems<int>& cells,
                             int count, Word<16>* stage, Value* output) {
  constexpr int capacity = stage_bytes / sizeof(Value);
  auto* const staged = reinterpret_cast<Value*>(stage);
  // The stage starts early, so that each warp stores whole lines.
  const auto early =
      static_cast<int>(reinterpret_cast<std::uintptr_t>(output) / sizeof(Value) % warp_size);
  for (int first = -early; first < count; first += capacity) {
    const int size = min(capacity, count - first);
    __syncthreads();
    for (int i = thread_index(); i * (16 / int{sizeof(Value)}) < size; i += tile_threads)
      stage[i] = {};
    __syncthreads();
    for_each_slot([&](int k, int) {
      if (static_cast<unsigned>(cells[k] - first) < capacity) staged[cells[k] - first] = values[k];
    });
    __syncthreads();
    const int skipped = first + thread_index() < 0 ? tile_threads : 0;
#pragma unroll 4
    for (int i = thread_index() + skipped; i < size; i += tile_threads)
      output[first + i] = staged[i];
  }
}

template <class Value, class I>
__global__ void __launch_bounds__(tile_threads, resident_blocks(tile_threads, 4))
    fill_windows(BlockFill<I> fill, const Value* __restrict__ values, Condition is_needed) {
  __shared__ std::array<Word<16>, stage_bytes / 16> stage;
  static_assert(sizeof(WindowScratch) <= stage_bytes);
  if (!is_needed.holds() || fill.entries() == 0) return;
  const BlockRows<I>& matrix = fill.matrix;
  const auto size = static_cast<int>(fill.block.size());
  for_each_window(matrix, *reinterpret_cast<WindowScratch*>(stage.data()), [&](Window<I>& window) {
    const Tile entries = window.entries();
    if (entries.count == 0) return;
    if (values != nullptr) prefetch(values + entries.first, entries.count);
    const int first_block = fill.blocks.start(matrix.height.divide(window.top()));
    WindowItems<int> cells = window.merge();
    window.for_each_block([&](int block, int column) {
      fill.output.indices[first_block + block] = column + fill.output.base;
    });
    if (values == nullptr) return;
    WindowItems<int> positions;
    for_each_slot(
        [&](int k, int slot) { positions[k] = entries.first + min(slot, entries.count - 1); });
    if (fill.source.lie_in_blocks()) {
      for_each_slot([&](int k, int slot) {
        if (slot < entries.count)
          positions[k] = fill.source.place_of(window.top() + window.row(k), positions[k]);
      });
    }
    WindowItems<Value> loaded;
    for_each_slot([&](int k, int) { loaded[k] = values[positions[k]]; });
    const int row_stride = static_cast<int>(fill.block.row_stride());
    const int column_stride = static_cast<int>(fill.block.column_stride());
    for_each_slot([&](int k, int slot) {
      const int row = window.row(k);
      const int column = window.column(k);
      const int cell = (window.blocks_through(cells[k]) - 1) * size +
                       (row - matrix.height.round_down(row)) * row_stride +
                       (column - matrix.width.round_down(column)) * column_stride;
      // Past the last entry it lies far outside the stage.
      cells[k] = cell | (slot < entries.count ? 0 : 1 << 30);
    });
    write_values(loaded, cells, window.blocks_before(entries.count) * size, stage.data(),
                 static_cast<Value*>(fill.output.values) + Index{first_block} * size);
  });
}

Index window_grid(const Device& device, const Matrix& input) {
  const Index most_entries = input.nnz == unknown_nnz ? input.rows * input.columns : input.nnz;
  return looping_grid(device, divide_up(most_entries + input.rows, tile_size / 2), 16);
}

}  // namespace

bool counts_in_windows(BlockShape block) { return block.rows <= window_rows; }

// Larger blocks would leave too much of the writing to each thread block.
bool fills_in_windows(BlockShape block) { return block.size() <= 1024; }

void count_in_windows(Condition is_needed, const Device& device, const CsrToBsrCount& op,
                      LongRows long_rows, int* counts, int* rows_from_unsorted) {
  with_index_type(op.input.indices, [&]<class I>(I) {
    launch(device, count_windows<I>, window_grid(device, op.input),
           BlockRows<I>(op.input, op.output.block), long_rows, counts, rows_from_unsorted,
           is_needed);
  });
}

void fill_in_windows(Condition is_needed, const Device& device, const CsrToBsrFill& op) {
  with_word_and_index<Word>(op.input, [&]<class Value, class I>(Value, I) {
    launch(device, fill_windows<Value, I>, window_grid(device, op.input), BlockFill<I>(op),
           static_cast<const Value*>(op.input.values.data), is_needed);
  });
}

}  // namespace sparsebridge::impl
