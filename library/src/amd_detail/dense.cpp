// To and from dense. The generic routines are not used, since even a size query would wait for the
// device when it destroyed its descriptor.
#include "versions.hpp"

namespace sparsebridge::impl {
namespace {

bool is_declined(const Vendor& vendor, const Matrix& dense, const Matrix& sparse) {
  return misplaces_dense_barriers(vendor) || !suits_vendors(dense) || !sparse.is_int32() ||
         sparse.indices.data == nullptr || sparse.values.data == nullptr ||
         sparse.indices.stride != 1 || (sparse.is_compressed() && !fits_grid(sparse.lines()));
}

// The routines take column-major matrices, which a row-major one is as its transpose.
struct ColumnMajor {
  Matrix dense;
  Matrix sparse;

  ColumnMajor(const Matrix& any_dense, const Matrix& any_sparse)
      : dense(any_dense.is_row_major() ? any_dense.transposed() : any_dense),
        sparse(any_dense.is_row_major() ? any_sparse.transposed() : any_sparse) {}
};

}  // namespace

Outcome run(Vendor& vendor, const CountNonzeros& op) {
  const bool by_column = op.input.is_row_major();
  if (!fits_grid(op.input.rows, by_column ? 256 : 16)) return Outcome::declined;
  const Matrix dense = by_column ? op.input.transposed() : op.input;
  return check(ROCSPARSE_ANY(dense.values.type, nnz)(
      vendor.handle(op.total.on_device), direction({1, 1, !by_column}),
      static_cast<int>(dense.rows), static_cast<int>(dense.columns), vendor.descriptor(0),
      Typed(dense.values.data), static_cast<int>(dense.leading), op.counts, op.total.address));
}

std::size_t workspace_size(Vendor& vendor, const DenseToCsr& op) {
  return misplaces_dense_barriers(vendor) ? 0 : aligned_size(sizeof(int) * op.input.rows);
}

Outcome run(Vendor& vendor, const DenseToCsr& op) {
  if (is_declined(vendor, op.input, op.output)) return Outcome::declined;
  auto* const counts = static_cast<int*>(aligned(op.workspace));
  int nnz = 0;
  if (run(vendor, CountNonzeros{op.input, counts, {&nnz, false}}) == Outcome::declined)
    return Outcome::declined;
  // The native route stops at the end of arrays that are too short.
  if (op.output.nnz != unknown_nnz && nnz > op.output.nnz) return Outcome::declined;
  const ColumnMajor sides(op.input, op.output);
  const Matrix& dense = sides.dense;
  const auto call = [&](auto routine) {
    const Csr csr(op.output);
    return check(routine(vendor.handle(), static_cast<int>(dense.rows),
                         static_cast<int>(dense.columns), vendor.descriptor(csr.base),
                         Typed(dense.values.data), static_cast<int>(dense.leading), counts,
                         Typed(csr.values), csr.offsets, csr.indices));
  };
  const ValueType type = dense.values.type;
  return sides.sparse.format == Format::csr ? call(ROCSPARSE_ANY(type, dense2csr))
                                            : call(ROCSPARSE_ANY(type, dense2csc));
}

std::size_t workspace_size(Vendor&, const SparseToDense&) { return 0; }

Outcome run(Vendor& vendor, const SparseToDense& op) {
  if (is_declined(vendor, op.output, op.input) || op.input.nnz == 0) return Outcome::declined;
  const ColumnMajor sides(op.output, op.input);
  const Matrix& dense = sides.dense;
  const Matrix& sparse = sides.sparse;
  const auto call = [&](auto routine, Indices first, auto... nnz) {
    return check(routine(vendor.handle(), static_cast<int>(dense.rows),
                         static_cast<int>(dense.columns), nnz..., vendor.descriptor(sparse.base),
                         Typed(sparse.values.data), first.as<int>(), sparse.indices.as<int>(),
                         Typed(dense.values.data), static_cast<int>(dense.leading)));
  };
  const ValueType type = dense.values.type;
  if (sparse.format == Format::coo)
    return call(ROCSPARSE_ANY(type, coo2dense), sparse.row_indices, static_cast<int>(sparse.nnz));
  return sparse.format == Format::csr ? call(ROCSPARSE_ANY(type, csr2dense), sparse.offsets)
                                      : call(ROCSPARSE_ANY(type, csc2dense), sparse.offsets);
}

}  // namespace sparsebridge::impl
