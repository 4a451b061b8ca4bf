// BSR to CSR, written in order: one row of a block row after another.
#include <algorithm>

#include "native/portable/block_widths.cuh"
#include "native/portable/fallbacks.hpp"

namespace sparsebridge::impl {
namespace {

template <class Value, class I>
void expand_block_rows(const CsrView<I> input, const BlockShape block, const CsrView<I> output,
                       Range block_rows, Index position) {
  for (int block_row = block_rows.first; block_row < block_rows.last; ++block_row) {
    const Range blocks{input.start(block_row), input.start(block_row + 1)};
    const int top = block_row * block.rows;
    for (int inner_row = 0; inner_row < std::min(block.rows, output.rows - top); ++inner_row) {
      output.offsets[top + inner_row] = static_cast<I>(position + output.base);
      for (int k = blocks.first; k < blocks.last; ++k) {
        const int left = input.column(k) * block.columns;
        const Index strip = k * block.size() + Index{inner_row} * block.row_stride();
        const auto copy_strip = [&](int width) {
          for (int j = 0; j < width; ++j, ++position) {
            output.indices[position] = left + j + output.base;
            if (input.values == nullptr) continue;
            static_cast<Value*>(output.values)[position] =
                static_cast<const Value*>(input.values)[strip + Index{j} * block.column_stride()];
          }
        };
        // Whole blocks get a loop of their own, which is set up once since their width is fixed.
        output.columns - left >= block.columns ? copy_strip(block.columns)
                                               : copy_strip(output.columns - left);
      }
    }
  }
  if (block_rows.first < block_rows.last && block_rows.last == input.rows)
    output.offsets[output.rows] = static_cast<I>(position + output.base);
}

}  // namespace

void run(const Device& device, const BsrToCsr& op) {
  if (!has_tuned_expansion(op)) return run_portable(device, op);
  const MarkedWidths widths(device, op.input);
  const BlockShape block = op.input.block;
  with_one_width(device, op, OutputOffsets::written, [&](const BsrToCsr& same) {
    with_word_and_index<Word>(same.input, [&]<class Value, class I>(Value, I) {
      const CsrView<I> input(same.input);
      for_each_row_range(input.offsets, input.rows, block.size(), [&](Range block_rows) {
        expand_block_rows<Value>(input, block, CsrView<I>(same.output), block_rows,
                                 widths.view().before(input.start(block_rows.first)) * block.rows);
      });
    });
  });
}

}  // namespace sparsebridge::impl
