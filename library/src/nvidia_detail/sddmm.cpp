// SDDMM. cuSPARSE's preprocessing is optional, and is not used.
#include <bit>

#include "descriptors.hpp"

namespace sparsebridge::impl {
namespace {

// Its kernels index a dense matrix with an int.
bool is_indexed_by_int(const Matrix& dense) {
  return dense.leading < int_max / (dense.is_row_major() ? dense.rows : dense.columns);
}

// It has kernels for square blocks whose side is a power of two, and divides the depth.
bool takes_blocks(const Matrix& bsr, Index depth) {
  constexpr int largest_side = 128;
  return CUSPARSE_DESCRIBES_SLICES_AND_BLOCKS && is_plain_bsr(bsr) && bsr.block.is_square() &&
         bsr.block.rows <= largest_side && depth % bsr.block.rows == 0 &&
         std::has_single_bit(static_cast<unsigned>(bsr.block.rows));
}

// cuSPARSE gives every member the first one's offsets.
bool takes_whole_batch(const SDDMM& op) {
  const auto is_apart = [](const SampledFactor& side) {
    const Matrix& dense = side.dense;
    return side.stride >= dense.leading * (dense.is_row_major() ? dense.rows : dense.columns);
  };
  return op.members <= most_grid_rows && op.sparse.format == Format::csr &&
         op.offsets_stride == 0 && is_apart(op.left) && is_apart(op.right);
}

// The size query and the product differ in their last argument alone.
template <class Routine, class Last>
Outcome call(Routine routine, Vendor& vendor, const SDDMM& op, Last last) {
  const DenseMatrix a = describe_dense(op.left.dense);
  const DenseMatrix b = describe_dense(op.right.dense.transposed());
  const SparseMatrix c = describe_sparse(op.sparse);
  if (op.members > 1) {
    check(cusparseCsrSetStridedBatch(c.get(), op.members, 0, op.entries_stride));
    check(cusparseDnMatSetStridedBatch(a.get(), op.members, op.left.stride));
    check(cusparseDnMatSetStridedBatch(b.get(), op.members, op.right.stride));
  }
  return check_unless_unsupported(
      routine(vendor.handle(op.alpha.on_device), CUSPARSE_OPERATION_NON_TRANSPOSE,
              CUSPARSE_OPERATION_NON_TRANSPOSE, op.alpha.address, a.get(), b.get(), op.beta.address,
              c.get(), data_type(op.compute_type), CUSPARSE_SDDMM_ALG_DEFAULT, last));
}

}  // namespace

// It has no compute type of half, and bfloat16 only with blocks.
bool accepts(const SDDMM& op) {
  const Matrix& sparse = op.sparse;
  const bool takes_format = sparse.format == Format::csr
                                ? op.left.dense.values.type.encoding != Encoding::bfloat
                                : sparse.format == Format::bsr && takes_blocks(sparse, op.depth());
  return takes_format && op.compute_type.is_blas() && op.depth() > 0 && !op.conjugates() &&
         can_describe_pattern(sparse) && sparse.fits_int() &&
         has_usable_count(csr_of_lines(sparse)) && is_indexed_by_int(op.left.dense) &&
         is_indexed_by_int(op.right.dense);
}

// The later members of a batch, which is always of CSR, may be slices.
bool accepts_addresses(const SDDMM& op) {
  return is_aligned(op.sparse) && is_aligned(op.left.dense) && is_aligned(op.right.dense);
}

std::size_t workspace_size(Vendor& vendor, const SDDMM& op) {
  SDDMM query = takes_whole_batch(op) ? op : op.member(0);
  if (!accepts_addresses(op)) {
    for (Matrix* operand : {&query.left.dense, &query.right.dense, &query.sparse})
      *operand = as_if_aligned(*operand);
  }
  std::size_t bytes = 0;
  call(cusparseSDDMM_bufferSize, vendor, query, &bytes);
  return aligned_size(bytes);
}

Outcome run(Vendor& vendor, const SDDMM& op) {
  void* const buffer = aligned(op.workspace);
  if (takes_whole_batch(op)) return call(cusparseSDDMM, vendor, op, buffer);
  if (call(cusparseSDDMM, vendor, op.member(0), buffer) == Outcome::declined)
    return Outcome::declined;
  for (int number = 1; number < op.members; ++number)
    require_done(call(cusparseSDDMM, vendor, op.member(number), buffer));
  return Outcome::done;
}

}  // namespace sparsebridge::impl
