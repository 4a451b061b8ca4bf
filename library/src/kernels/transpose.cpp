// A transpose is a stable sort by column. The first pass reads the caller's input and the last one
// writes the caller's output, which also serves as the second buffer in between.
#include "conversion/transpose.hpp"

#include <utility>

#include "conversion/coordinates.hpp"
#include "kernels/radix_pass.hpp"

namespace sparsebridge::impl {
namespace {

struct TransposeLayout {
  int* sorted_columns;
  Triplets spare;
  RadixPass pass;

  TransposeLayout(Carver& carver, const Transpose& op)
      : sorted_columns(carver.take<int>(op.entries)),
        spare(Triplets::take(carver, op.entries, op.type)),
        pass(carver, op.entries) {}
};

}  // namespace

std::size_t workspace_size(const Device&, const Transpose& op) {
  return size_of_layout<TransposeLayout>(op);
}

void run(const Device& device, const Transpose& op) {
  const Csr& input = op.input;
  const auto layout = carve<TransposeLayout>(op.workspace, op);
  const Digits digits(input.columns - 1 + input.base, RadixPass::most_bits);
  Triplets to{layout.sorted_columns, op.output.indices, op.output.values};
  Triplets other = layout.spare;
  if (digits.count() % 2 == 0) std::swap(to, other);

  run(device, ExpandRows{input.rows, op.entries, input.base, input.offsets, other.tags});
  TripletSource from{input.indices, other.tags, input.values};
  for (int i = 0; i < digits.count(); ++i) {
    layout.pass.run(device, from, to, op.type, digits[i]);
    from = source_of(to);
    std::swap(to, other);
  }
  run(device, CompressRows{input.columns, op.entries, input.base, layout.sorted_columns,
                           op.output.offsets});
}

}  // namespace sparsebridge::impl
