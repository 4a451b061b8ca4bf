// SpMM with CSR, in either order. Reading along a row of a column-major input would waste most of
// each cache line. So such an input is first packed into rows, a panel of columns at a time.
#include "native/gpu/products/spmm_csr.cuh"

#include "native/gpu/products/pack_rows.hpp"
#include "native/gpu/products/result_writer.cuh"
#include "native/gpu/products/spmm_tile.cuh"
#include "native/primitives/reducers.cuh"

namespace sparsebridge::impl {
namespace {

// 0 if the input is not packed: it is row-major, or too little of it is read to repay that.
int packed_copies(const SpMM& op) {
  const Matrix input = op.input.view();
  constexpr Index least_terms = 1 << 20;
  const int members = op.batch.input == 0 ? 1 : op.batch.count;
  const Index uses = op.sparse.stored.nnz * (op.batch.count / members);
  const bool repays = input.columns > 1 && 2 * uses >= input.rows &&
                      op.sparse.stored.nnz * op.batch.count >= least_terms / input.columns;
  return !input.is_row_major() && repays ? members : 0;
}

// A panel is whole cache lines wide. Its packed rows, and its sums of the cut rows, have a budget.
// Each panel reads the matrix again, so one that needs no packing is wider.
Index panel_columns(const SpMM& op) {
  constexpr Index budget = Index{1} << 28;
  constexpr Index widest = Index{1} << 24;
  constexpr Index entries_per_cut = 128;
  const Index packed_rows = packed_copies(op) * op.input.rows();
  const Index cut_rows = (op.sparse.stored.nnz / entries_per_cut + 1) * op.batch.count;
  const Index narrowest = Index{line_bytes} * (packed_rows > 0 ? 1 : 8);
  const auto fitting =
      static_cast<Index>(std::bit_floor<std::uint64_t>(budget / std::max(packed_rows, cut_rows)));
  return std::min(op.output.columns,
                  std::clamp(fitting, narrowest, widest) / op.input.stored.values.type.width);
}

Matrix columns_of(Matrix dense, Index first, Index count) {
  dense.values = dense.values.from(dense.place_of(0, first));
  dense.columns = count;
  return dense;
}

SpMM panel_of(SpMM op, Index first) {
  const Index count = std::min(panel_columns(op), op.output.columns - first);
  op.input = {columns_of(op.input.view(), first, count), false, op.input.is_conjugated};
  op.output = columns_of(op.output, first, count);
  return op;
}

bool has_whole_chunks(const Matrix& dense, Index stride, const SpMM& op) {
  return has_aligned_rows(dense, stride) &&
         dense.columns % load_length(StripKind::chunk, op.input.stored.values.type.width) == 0;
}

template <class T>
struct PanelLayout {
  PackedRows packed;
  CutRows<T> cut;

  PanelLayout(Carver& carver, const SpMM& panel, int copies, const LineTiles& tiles)
      : packed(carver, panel.input.stored, copies),
        cut(carver, tiles.count(), panel.output.columns, panel.batch.count) {}
};

template <class P>
auto kernel_for(StripKind kind) {
  if constexpr (sizeof(typename P::Dense) >= 4) {
    if (kind == StripKind::two_chunks) return multiply_tiles<P, StripKind::two_chunks>;
  }
  return kind == StripKind::chunk ? multiply_tiles<P, StripKind::chunk>
                                  : multiply_tiles<P, StripKind::elements>;
}

template <class P>
void multiply_panel(const Device& device, SpMM op, int copies, const LineTiles& tiles) {
  using T = typename P::Sum;
  const auto [packed, cut] = carve<PanelLayout<T>>(op.workspace, op, copies, tiles);
  if (copies > 0) {
    pack_rows(device, op.input.stored, op.batch.input, packed);
    op.input.stored = packed.dense;
    op.batch.input = packed.stride;
  }
  const Matrix& input = op.input.stored;
  const SpmmSplit split =
      split_of(device, op, copies > 0 || has_whole_chunks(input, op.batch.input, op));
  const double row = average_row(op.sparse.stored);
  const int spacing = tiles.shape().spacing;
  const int usual_row = static_cast<int>(std::min(1.5 * row, 2.0 * spacing / split.block_teams()));
  const int longest_team_row = std::max(least_team_row << split.share_bits, usual_row);
  const StripProduct<P> product{
      .op = SpmmOperands<P>(op),
      .batch = op.batch,
      .split = split,
      .input_row_bytes = static_cast<unsigned>(input.place_of(1, 0) * input.values.type.width),
      .longest_team_row = longest_team_row,
      .longest_warp_row = std::max(longest_team_row, spacing / 4),
      .prefetches =
          !has_long_rows(op.sparse.stored) || input.columns * input.values.type.width >= line_bytes,
      .writes_chunks = has_whole_chunks(op.output, op.batch.output, op)};
  launch_in_slices<spmm_threads>(device, kernel_for<P>(split.kind),
                                 tiles.count() * split.passes * op.batch.count, product, tiles,
                                 cut);
  if (tiles.may_cut_rows()) join_cut_rows<SumReducer<T>>(device, cut, ResultWriter<P>(op));
}

}  // namespace

TileShape dense_tile_shape(const Device& device, const SpMM& op) {
  const SpMM panel = panel_of(op, 0);
  const SpmmSplit split = split_of(device, panel, /*reads_chunks=*/true);
  const int spacing = tile_spacing(device, panel, split);
  return {spacing, spacing - 1, split.block_teams(), row_items};
}

std::size_t dense_scratch_size(const SpMM& op, const LineTiles& tiles) {
  std::size_t bytes = 0;
  with_precision(op, [&]<class P>(P) {
    bytes = size_of_layout<PanelLayout<typename P::Sum>>(panel_of(op, 0), packed_copies(op), tiles);
  });
  return bytes;
}

void multiply_dense(const Device& device, const SpMM& op, const LineTiles& tiles) {
  with_precision(op.sparse.stored.values.type, op.compute_type, [&]<class P>(P) {
    for (Index first = 0; first < op.output.columns; first += panel_columns(op))
      multiply_panel<P>(device, panel_of(op, first), packed_copies(op), tiles);
  });
}

}  // namespace sparsebridge::impl
