// A transpose is a stable sort by column, unless the matrix turns out to be banded. The first pass
// reads the caller's input and the last one writes the caller's output, which also serves as the
// second buffer in between.
#include "native/gpu/sort/sort_by_key.hpp"
#include "native/gpu/transpose/banded.hpp"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/views.hpp"

namespace sparsebridge::impl {
namespace {

struct TransposeLayout {
  TileRows tiles;
  SortByKey sort;
  Triplets spare;
  Indices more_columns;
  BandedTranspose banded;

  TransposeLayout(Carver& carver, const Device& device, const Transpose& op)
      : tiles(carver, op.input.nnz, RadixPass::tile_entries),
        sort(carver, device, static_cast<int>(op.input.nnz), static_cast<int>(op.input.columns)),
        spare(Triplets::take(carver, op.input.nnz, op.input.values.type)),
        more_columns(carver.take_indices(
            sort.passes() > 2 || !sort.has_buckets() ? op.input.nnz : 0, false)),
        banded(carver, device, op) {}
};

void transpose(const Device& device, const Transpose& op) {
  const Matrix& input = op.input;
  const Matrix& output = op.output;
  const auto layout = carve<TransposeLayout>(op.workspace, device, op);
  layout.tiles.find(device, input);
  const Condition not_banded =
      layout.banded.attempt(device, op, layout.tiles, layout.spare.keys.as<int>());
  const Triplets in_output{layout.more_columns, output.indices, output.values.data};
  const Triplets result{layout.sort.has_buckets() ? Indices{} : in_output.keys, in_output.tags,
                        in_output.values, output.base};
  layout.sort.run(
      device,
      {.from = {input.indices, {}, input.values.data, -input.base},
       .to = {},
       .type = input.values.type,
       .rows = {input.offsets, static_cast<int>(input.rows), input.base, layout.tiles.rows},
       .key_offsets = {output.offsets, static_cast<int>(output.rows), output.base}},
      {result, layout.spare, in_output.as_scratch()}, not_banded);
}

}  // namespace

std::size_t workspace_size(const Device& device, const Transpose& op) {
  return fits_int(op) ? size_of_layout<TransposeLayout>(device, op) : 0;
}

void run(const Device& device, const Transpose& op) {
  if (!fits_int(op)) return run_portable(device, op);
  with_one_width(device, op, OutputOffsets::written,
                 [&](const Transpose& same) { transpose(device, same); });
}

}  // namespace sparsebridge::impl
