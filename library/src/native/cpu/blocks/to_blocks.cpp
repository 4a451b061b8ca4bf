// The sorted rows of a block row are merged, with one cursor each and no array over the columns.
#include "ops/blocks.hpp"

#include <utility>
#include <vector>

#include "native/portable/fallbacks.hpp"
#include "native/portable/source_values.hpp"
#include "native/primitives/cpu/scan.hpp"
#include "native/primitives/divisor.hpp"

namespace sparsebridge::impl {
namespace {

template <class I>
class BlockRowMerge {
 public:
  BlockRowMerge(const CsrView<I>& input, BlockShape block)
      : input_(input),
        height_(block.rows),
        width_(block.columns),
        cursors_(std::min(block.rows, input.rows)) {}

  // Calls open(block_column) for each block from left to right, and then visit(inner_row,
  // inner_column, position) for each of its entries.
  template <class Open, class Visit>
  void merge(int block_row, const Open& open, const Visit& visit) {
    const auto index_at = [indices = input_.indices](int position) {
      return static_cast<int>(indices[position]);
    };
    const int base = input_.base;
    const int width = width_.value();
    const int first_row = block_row * height_;
    const int rows = std::min(height_, input_.rows - first_row);
    Range* const cursors = cursors_.data();
    int leftmost = none;
    for (int i = 0; i < rows; ++i) {
      cursors[i] = {input_.start(first_row + i), input_.start(first_row + i + 1)};
      if (cursors[i].first < cursors[i].last) {
        leftmost = std::min(leftmost, index_at(cursors[i].first) - base);
      }
    }
    while (leftmost != none) {
      const int block_column = width_.divide(leftmost);
      const int first_index = block_column * width + base;
      open(block_column);
      leftmost = none;
      for (int i = 0; i < rows; ++i) {
        auto [position, end] = cursors[i];
        // Unsigned, so that an entry out of order ends the block instead of landing before it.
        for (; position < end && static_cast<unsigned>(index_at(position) - first_index) <
                                     static_cast<unsigned>(width);
             ++position) {
          visit(i, index_at(position) - first_index, position);
        }
        cursors[i].first = position;
        if (position < end) leftmost = std::min(leftmost, index_at(position) - base);
      }
    }
  }

 private:
  static constexpr int none = int_max;

  CsrView<I> input_;
  int height_;
  Divisor width_;
  std::vector<Range> cursors_;
};

// Calls body(merge, block_row) for every block row.
template <class I, class Body>
void for_each_block_row(const CsrView<I>& input, BlockShape block, const Body& body) {
  const auto work_before = [&](std::int64_t block_row) {
    const std::int64_t row = std::min<std::int64_t>(block_row * block.rows, input.rows);
    return row + input.start(row);
  };
  for_each_balanced_range(
      static_cast<int>(divide_up(input.rows, block.rows)), work_before, [&](Range block_rows) {
        BlockRowMerge<I> merge(input, block);
        for (int block_row = block_rows.first; block_row < block_rows.last; ++block_row) {
          body(merge, block_row);
        }
      });
}

template <class I>
void count(const Device& device, const CsrToBsrCount& op) {
  const CsrView<I> output(op.output);
  for_each_block_row(CsrView<I>(op.input), op.output.block,
                     [&](BlockRowMerge<I>& merge, int block_row) {
                       int blocks = 0;
                       merge.merge(
                           block_row, [&](int) { ++blocks; }, [](int, int, int) {});
                       output.offsets[block_row + 1] = blocks;
                     });
  output.offsets[0] = output.base;
  lengths_to_ends(device, output.offsets + 1, output.rows, I{output.base});
  if (op.total.address != nullptr) *op.total.address = output.start(output.rows);
}

// It takes copies, which the compiler knows that no store changes.
template <class Value, class I, class ValueAt>
void fill_block_row(const ValueAt value_at, const BlockShape shape, const CsrView<I> output,
                    BlockRowMerge<I>& merge, int block_row) {
  const int top = block_row * shape.rows;
  const Index size = shape.size();
  const Index row_stride = shape.row_stride();
  const Index column_stride = shape.column_stride();
  I* index = output.indices + output.start(block_row);
  Value* next = static_cast<Value*>(output.values) + output.start(block_row) * size;
  std::fill(next, static_cast<Value*>(output.values) + output.start(block_row + 1) * size, Value{});
  Value* block = nullptr;
  merge.merge(
      block_row,
      [&](int block_column) {
        *index++ = block_column + output.base;
        block = std::exchange(next, next + size);
      },
      [&](int inner_row, int inner_column, int position) {
        block[inner_row * row_stride + inner_column * column_stride] =
            value_at(top + inner_row, position);
      });
}

template <class I>
void fill_pattern(const CsrToBsrFill& op) {
  const CsrView<I> output(op.output);
  for_each_block_row(
      CsrView<I>(op.input), op.output.block, [&](BlockRowMerge<I>& merge, int block_row) {
        I* index = output.indices + output.start(block_row);
        merge.merge(
            block_row, [&](int block_column) { *index++ = block_column + output.base; },
            [](int, int, int) {});
      });
}

template <class Value, class I>
void fill(const CsrToBsrFill& op) {
  const auto* const values = static_cast<const Value*>(op.input.values.data);
  if (values == nullptr) return fill_pattern<I>(op);
  const CsrView<I> output(op.output);
  const auto fill_from = [&](const auto& value_at) {
    for_each_block_row(CsrView<I>(op.input), op.output.block,
                       [&](BlockRowMerge<I>& merge, int block_row) {
                         fill_block_row<Value>(value_at, op.output.block, output, merge, block_row);
                       });
  };
  // A CSR source gets a loop of its own, which is faster without the index arithmetic of BSR.
  if (op.source_block.rows == 1)
    return fill_from([values](int, int position) { return values[position]; });
  fill_from([values, source = SourceValues<I>(op)](int row, int position) {
    return values[source.place_of(row, position)];
  });
}

}  // namespace

std::size_t workspace_size(const Device&, const CsrToBsrCount&) { return 0; }
std::size_t workspace_size(const Device&, const CsrToBsrFill&) { return 0; }

void run(const Device& device, const CsrToBsrCount& op) {
  CsrToBsrCount counted = op;
  // There are at most as many blocks as entries.
  counted.input.nnz = counted.output.nnz = op.input.start(op.input.rows);
  if (!fits_int(counted)) return run_portable(device, counted);
  Index faults = 0;
  check_order_for_blocks(device, counted, &faults);
  if (faults > 0) return mark_if_unsorted(device, op, &faults);
  with_one_width(device, counted, OutputOffsets::written, [&](const CsrToBsrCount& same) {
    with_index_type(same.input.indices, [&]<class I>(I) { count<I>(device, same); });
  });
}

void run(const Device& device, const CsrToBsrFill& op) {
  if (!fits_int(op)) return run_portable(device, op);
  // A count that was refused has left no room for any block.
  if (op.output.start(op.output.lines()) == 0) return;
  with_one_width(device, op, OutputOffsets::given, [&](const CsrToBsrFill& same) {
    with_word_and_index<Word>(same.input,
                              [&]<class Value, class I>(Value, I) { fill<Value, I>(same); });
  });
}

}  // namespace sparsebridge::impl
