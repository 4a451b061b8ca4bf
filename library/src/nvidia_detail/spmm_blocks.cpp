#include "blocks.hpp"

namespace sparsebridge::impl {
namespace {

bool covers_exactly(const Matrix& bsr) {
  return bsr.block.is_square() && bsr.rows % bsr.block.rows == 0 &&
         bsr.columns % bsr.block.columns == 0;
}

}  // namespace

Outcome multiply_blocks([[maybe_unused]] Vendor& vendor, const SpMM& op) {
  const Matrix& matrix = op.sparse.stored;
  if (!matrix.is_int32() || !covers_exactly(matrix)) return Outcome::declined;
#if CUSPARSE_HAS_BSRMV
  if (op.is_vector) {
    const Csr bsr(matrix);
    return check(CUSPARSE_ANY(op.compute_type, bsrmv)(
        vendor.handle(op.alpha.on_device), direction(matrix.block),
        CUSPARSE_OPERATION_NON_TRANSPOSE, bsr.rows, bsr.columns, static_cast<int>(matrix.nnz),
        Typed(op.alpha.address), vendor.descriptor(bsr.base), Typed(bsr.values), bsr.offsets,
        bsr.indices, matrix.block.rows, Typed(op.input.stored.values.data), Typed(op.beta.address),
        Typed(op.output.values.data)));
  }
#endif
#if CUSPARSE_HAS_BSRMM
  const Matrix input = op.input.view();
  if (!op.is_vector && op.batch.count == 1 && has_few_columns(op.output) &&
      !op.input.is_conjugated && !op.output.is_row_major() && suits_vendors(input) &&
      suits_vendors(op.output)) {
    const Csr bsr(matrix);
    return check(CUSPARSE_ANY(op.compute_type, bsrmm)(
        vendor.handle(op.alpha.on_device), direction(matrix.block),
        CUSPARSE_OPERATION_NON_TRANSPOSE, as_column_major(input), bsr.rows,
        static_cast<int>(op.output.columns), bsr.columns, static_cast<int>(matrix.nnz),
        Typed(op.alpha.address), vendor.descriptor(bsr.base), Typed(bsr.values), bsr.offsets,
        bsr.indices, matrix.block.rows, Typed(input.values.data), static_cast<int>(input.leading),
        Typed(op.beta.address), Typed(op.output.values.data), static_cast<int>(op.output.leading)));
  }
#endif
  return Outcome::declined;
}

}  // namespace sparsebridge::impl
