// In a banded matrix, the block columns of a block row span few enough to have a bit each in shared
// memory. Setting those bits counts the blocks, and counting the bits before one gives its place,
// so nothing is searched or sorted, however tall the blocks. A small thread block takes a block
// row, and its threads share out the rows.
#include "native/gpu/blocks/methods.cuh"
#include "native/primitives/gpu/flag.cuh"

namespace sparsebridge::impl {
namespace {

constexpr int band_threads = 64;
constexpr int most_words = 512;
// With more entries than this for one thread, the rest of the GPU would wait for it.
constexpr int most_turns = 256;
// On lower or shorter block rows, merging in windows is quicker.
constexpr int least_height = 4;
constexpr int least_average_entries = 128;
constexpr int staged_values = 1024;

// A thread's entries: every `step`-th of one row.
struct Share {
  int inner_row;
  int row;
  int row_start;
  int first;
  int count;
  int step;

  template <class I>
  __device__ Share(const BlockRows<I>& matrix, int block_row)
      : step(matrix.height.divide(band_threads)) {
    inner_row = thread_index() / step;
    const int top = block_row * matrix.height.value();
    const bool has_row = inner_row < min(matrix.height.value(), matrix.csr.rows - top);
    row = has_row ? top + inner_row : top;
    row_start = matrix.csr.start(row);
    const int skipped = thread_index() - inner_row * step;
    const int left = has_row ? matrix.csr.end(row) - row_start - skipped : 0;
    first = left > 0 ? row_start + skipped : row_start;
    count = left > 0 ? (left - 1) / step + 1 : 0;
  }

  [[nodiscard]] __device__ int operator[](int turn) const { return first + turn * step; }
};

struct BlockColumns {
  std::array<unsigned, most_words> bits;
  int leftmost;
  int rightmost;

  // Returns false if the block row is unsorted, too wide or too long. The whole block calls it,
  // after a barrier.
  template <class I>
  __device__ bool collect(const BlockRows<I>& matrix, const Share& share) {
    if (thread_index() == 0) {
      leftmost = int_max;
      rightmost = 0;
    }
    if (__syncthreads_or(share.count > most_turns) != 0) return false;
    if (share.count > 0) {
      atomicMin(&leftmost, matrix.width.divide(matrix.column(share[0])));
      atomicMax(&rightmost, matrix.width.divide(matrix.column(share[share.count - 1])));
    }
    __syncthreads();
    if (words() > most_words) return false;
    for (int word = thread_index(); word < words(); word += band_threads) bits[word] = 0;
    __syncthreads();
    bool is_unsorted = false;
#pragma unroll 4
    for (int turn = 0; turn < share.count; ++turn) {
      const int position = share[turn];
      const int before = position == share.row_start ? -1 : matrix.column(position - 1);
      const int column = matrix.column(position);
      const int block = matrix.width.divide(column);
      if (before >= column || block < leftmost || block > rightmost) {
        is_unsorted = true;
      } else if (before < block * matrix.width.value()) {
        atomicOr(&bits[(block - leftmost) / 32], 1U << (block - leftmost) % 32);
      }
    }
    return __syncthreads_or(is_unsorted) == 0;
  }

  [[nodiscard]] __device__ int words() const {
    return rightmost < leftmost ? 0 : (rightmost - leftmost) / 32 + 1;
  }

  // A run of the words for each thread, of an odd length that spreads the threads over the banks.
  [[nodiscard]] __device__ Tile own_words() const {
    const int length = (words() + band_threads - 1) / band_threads | 1;
    return Tile::at(thread_index() * length, length, words());
  }

  [[nodiscard]] __device__ PrefixSum count_blocks() const {
    const Tile own = own_words();
    int sum = 0;
    for (int word = own.first; word < own.end(); ++word) sum += count_lanes(bits[word]);
    return block_prefix_sum<band_threads>(sum);
  }
};

// Calls body(block_row, share, columns) for this thread block's block rows, until any has failed.
template <class I, class Body>
__device__ void for_each_block_row(const BlockRows<I>& matrix, int* gave_up, const Body& body) {
  __shared__ BlockColumns columns;
  const int block_rows = matrix.count();
  if (matrix.csr.entries() / least_average_entries < block_rows) {
    if (block_index() == 0) raise_flag(gave_up);
    return;
  }
  for (std::int64_t row = block_index(); row < block_rows; row += grid_blocks()) {
    const Share share(matrix, static_cast<int>(row));
    if (is_raised(gave_up)) return;
    if (!columns.collect(matrix, share)) return raise_flag(gave_up);
    body(static_cast<int>(row), share, columns);
  }
}

template <class I>
__global__ void __launch_bounds__(band_threads)
    count_banded(BlockRows<I> matrix, int* counts, int* gave_up) {
  for_each_block_row(matrix, gave_up,
                     [&](int block_row, const Share&, const BlockColumns& columns) {
                       const int blocks = columns.count_blocks().total;
                       if (thread_index() == 0) counts[block_row] = blocks;
                     });
}

// The blocks are put together in shared memory, a few at a time and from left to right, so each
// thread goes through its entries once.
template <class Value, class I>
__global__ void __launch_bounds__(band_threads)
    fill_banded(BlockFill<I> fill, const Value* values, int* gave_up) {
  __shared__ std::array<Value, staged_values> staged;
  __shared__ std::array<std::uint16_t, most_words> blocks_before;
  if (fill.entries() == 0) return;
  const BlockRows<I>& matrix = fill.matrix;
  const int size = static_cast<int>(fill.block.size());
  for_each_block_row(
      matrix, gave_up, [&](int block_row, const Share& share, const BlockColumns& columns) {
        const Tile rows =
            Tile::at(std::int64_t{block_row} * fill.block.rows, fill.block.rows, matrix.csr.rows);
        if (values != nullptr) {
          prefetch<band_threads>(values + matrix.csr.start(rows.first),
                                 matrix.csr.start(rows.end()) - matrix.csr.start(rows.first));
        }
        const int first_block = fill.blocks.start(block_row);
        const PrefixSum blocks = columns.count_blocks();
        const Tile own = columns.own_words();
        for (int word = own.first, block = blocks.before; word < own.end(); ++word) {
          blocks_before[word] = static_cast<std::uint16_t>(block);
          for (unsigned bits = columns.bits[word]; bits != 0; bits &= bits - 1) {
            fill.output.indices[first_block + block++] =
                columns.leftmost + 32 * word + count_lanes(~bits & (bits - 1)) + fill.output.base;
          }
        }

        if (values == nullptr) return;
        int turn = 0;
        for (int done = 0; done < blocks.total; done += staged_values / size) {
          const int count = min(staged_values / size, blocks.total - done);
          for (int i = thread_index(); i < count * size; i += band_threads) staged[i] = Value{};
          __syncthreads();
          for (; turn < share.count; ++turn) {
            const int column = matrix.column(share[turn]);
            const int block_column = matrix.width.divide(column);
            const int bit = block_column - columns.leftmost;
            const int block = blocks_before[bit / 32] - done +
                              count_lanes(columns.bits[bit / 32] & ((1U << bit % 32) - 1));
            if (block >= count) break;
            staged[block * size + share.inner_row * fill.block.row_stride() +
                   (column - block_column * fill.block.columns) * fill.block.column_stride()] =
                values[fill.source.place_of(share.row, share[turn])];
          }
          __syncthreads();
          Value* const output =
              static_cast<Value*>(fill.output.values) + (std::int64_t{first_block} + done) * size;
          for (int i = thread_index(); i < count * size; i += band_threads) output[i] = staged[i];
        }
      });
}

}  // namespace

Condition attempt_banded_count(const Device& device, const CsrToBsrCount& op, int* counts,
                               int* flag) {
  if (op.output.block.rows < least_height || op.output.block.rows > band_threads) return {};
  with_index_type(op.input.indices, [&]<class I>(I) {
    launch<band_threads>(device, count_banded<I>, looping_grid(device, op.output.lines(), 64),
                         BlockRows<I>(op.input, op.output.block), counts, flag);
  });
  return {flag};
}

Condition attempt_banded_fill(const Device& device, const CsrToBsrFill& op, int* flag) {
  if (op.output.block.rows < least_height || op.output.block.rows > band_threads ||
      op.output.block.size() > staged_values)
    return {};
  with_word_and_index<Word>(op.input, [&]<class Value, class I>(Value, I) {
    launch<band_threads>(device, fill_banded<Value, I>, looping_grid(device, op.output.lines(), 64),
                         BlockFill<I>(op), static_cast<const Value*>(op.input.values.data), flag);
  });
  return {flag};
}

}  // namespace sparsebridge::impl
