// CUDA 12 dropped dense2csr, csr2dense and their CSC forms for the generic routines used here.
#include "descriptors.hpp"
#include "native/portable/sort_with_values.hpp"

namespace sparsebridge::impl {
namespace {

bool is_declined(const Matrix& dense, const Matrix& sparse) {
  return !suits_vendors(dense) || !can_describe(sparse);
}

// The output without entries, for the analysis. A size query may also lack the offsets.
Matrix unfilled_output(const DenseToCsr& op) {
  Matrix csr = op.output;
  csr.nnz = 0;
  csr.indices.data = csr.values.data = nullptr;
  if (csr.offsets.data == nullptr) csr.offsets.data = op.input.values.data;
  return csr;
}

// The workspace grows with the nnz, and so cannot be sized before that is read.
struct CountedSparseToDense : SparseToDense {
  Device::Memory scratch;

  CountedSparseToDense(Vendor& vendor, const SparseToDense& op) : SparseToDense(op) {
    if (input.nnz != unknown_nnz) return;
    input.nnz = read_index(vendor.device(), input.offsets, input.lines()) - input.base;
    scratch = vendor.device().borrow(workspace_size(vendor, *this));
    workspace = scratch.get();
  }
};

}  // namespace

Outcome run(Vendor& vendor, const CountNonzeros& op) {
  const bool by_column = op.input.is_row_major();
  const Matrix dense = by_column ? op.input.transposed() : op.input;
  return check(CUSPARSE_ANY(dense.values.type, nnz)(
      vendor.handle(op.total.on_device), direction({1, 1, !by_column}),
      static_cast<int>(dense.rows), static_cast<int>(dense.columns), vendor.descriptor(0),
      Typed(dense.values.data), static_cast<int>(dense.leading), op.counts, op.total.address));
}

std::size_t workspace_size(Vendor& vendor, const DenseToCsr& op) {
  if (is_declined(op.input, op.output)) return 0;
  std::size_t bytes = 0;
  check(cusparseDenseToSparse_bufferSize(vendor.handle(),
                                         describe_dense(as_if_aligned(op.input)).get(),
                                         describe_sparse(as_if_aligned(unfilled_output(op))).get(),
                                         CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, &bytes));
  return aligned_size(bytes);
}

Outcome run(Vendor& vendor, const DenseToCsr& op) {
  if (is_declined(op.input, op.output)) return Outcome::declined;
  constexpr auto algorithm = CUSPARSE_DENSETOSPARSE_ALG_DEFAULT;
  const DenseMatrix dense = describe_dense(op.input);
  const SparseMatrix csr = describe_sparse(unfilled_output(op));
  check(cusparseDenseToSparse_analysis(vendor.handle(), dense.get(), csr.get(), algorithm,
                                       aligned(op.workspace)));
  Matrix found = op.output;
  check(cusparseSpMatGetSize(csr.get(), &found.rows, &found.columns, &found.nnz));
  if (op.output.indices.data == nullptr || found.nnz == 0) return Outcome::done;
  // The native route stops at the end of arrays that are too short.
  if (op.output.nnz != unknown_nnz && found.nnz > op.output.nnz) return Outcome::declined;
  check(cusparseCsrSetPointers(csr.get(), op.output.offsets.data, op.output.indices.data,
                               op.output.values.data));
  check(cusparseDenseToSparse_convert(vendor.handle(), dense.get(), csr.get(), algorithm,
                                      aligned(op.workspace)));
  // cuSPARSE writes a row in pieces of 32 columns or more, in no fixed order.
  sort_with_values(vendor.device(), found, [&](Indices permutation) {
    run_with_workspace(vendor.device(), vendor.device(), SortCsr{found, permutation});
  });
  return Outcome::done;
}

std::size_t workspace_size(Vendor& vendor, const SparseToDense& op) {
  if (is_declined(op.output, op.input) || !has_usable_count(op.input)) return 0;
  // The size does not depend on the result, so the input stands in if need be.
  SparseToDense query{as_if_aligned(op.input), as_if_aligned(op.output)};
  if (op.output.values.data == nullptr) query.output.values = query.input.values;
  std::size_t bytes = 0;
  check(cusparseSparseToDense_bufferSize(vendor.handle(), describe_sparse(query.input).get(),
                                         describe_dense(query.output).get(),
                                         CUSPARSE_SPARSETODENSE_ALG_DEFAULT, &bytes));
  return aligned_size(bytes);
}

Outcome run(Vendor& vendor, const SparseToDense& op) {
  if (is_declined(op.output, op.input)) return Outcome::declined;
  const CountedSparseToDense counted(vendor, op);
  if (!has_usable_count(counted.input)) return Outcome::declined;
  return check(cusparseSparseToDense(
      vendor.handle(), describe_sparse(counted.input).get(), describe_dense(op.output).get(),
      CUSPARSE_SPARSETODENSE_ALG_DEFAULT, aligned(counted.workspace)));
}

}  // namespace sparsebridge::impl
