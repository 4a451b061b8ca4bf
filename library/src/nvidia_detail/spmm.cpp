// SpMV and SpMM.
#include <optional>

#include "blocks.hpp"
#include "descriptors.hpp"
#include "native/gpu/products/last_row.hpp"

namespace sparsebridge::impl {
namespace {

// CSR_ALG3 kills the context on padded dense rows, and drops rows that duplicates make longer than
// the matrix is wide. Callers choose it for the same bits on every run, which our kernel gives and
// cuSPARSE's default algorithm does not.
bool asks_for_csr_alg3(const SpMM& op) {
  return !op.is_vector && op.algorithm == HIPSPARSE_SPMM_CSR_ALG3 &&
         op.sparse.stored.format == Format::csr && !op.sparse.is_transposed;
}

bool suits_generic(const SpMM& op) {
  const Matrix& sparse = op.sparse.stored;
  const bool conjugates_one_row = op.input.is_conjugated && op.output.columns == 1;
  return (sparse.format == Format::csr || sparse.format == Format::coo) &&
         can_describe(MatchedOffsets::with_matching_type(sparse)) && has_usable_count(sparse) &&
         has_few_columns(op.output) && !op.skips_diagonal && !conjugates_one_row &&
         !asks_for_csr_alg3(op) && op.alpha.on_device == op.beta.on_device;
}

// cuSPARSE gives every member the first one's offsets, refuses members that interleave, and has no
// batch of CSC.
bool takes_whole_batch(const SpMM& op) {
  const auto is_apart = [](Index stride, const Matrix& dense) {
    return stride == 0 ||
           stride >= dense.leading * (dense.is_row_major() ? dense.rows : dense.columns);
  };
  const StridedBatch& batch = op.batch;
  return batch.count <= most_grid_rows && batch.offsets == 0 && !needs_csc_view(op.sparse) &&
         (batch.entries == 0 || batch.entries >= op.sparse.stored.nnz) &&
         is_apart(batch.input, op.input.stored) && is_apart(batch.output, op.output);
}

SparseMatrix describe_factor(const SpMM& op) {
  const Matrix& stored = op.sparse.stored;
  SparseMatrix sparse = describe_sparse(needs_csc_view(op.sparse) ? stored.transposed() : stored);
  if (op.batch.count > 1) {
    check(stored.format == Format::coo
              ? cusparseCooSetStridedBatch(sparse.get(), op.batch.count, op.batch.entries)
              : cusparseCsrSetStridedBatch(sparse.get(), op.batch.count, 0, op.batch.entries));
  }
  return sparse;
}

// The caller's choice, where cuSPARSE can follow it.
cusparseSpMVAlg_t vector_algorithm(const SpMM& op) {
  if (!op.is_reproducible()) return CUSPARSE_SPMV_ALG_DEFAULT;
  return op.sparse.stored.format == Format::coo ? CUSPARSE_SPMV_COO_ALG2 : CUSPARSE_SPMV_CSR_ALG2;
}

cusparseSpMMAlg_t matrix_algorithm(const SpMM& op) {
  const auto when = [](bool holds, cusparseSpMMAlg_t algorithm) {
    return holds ? algorithm : CUSPARSE_SPMM_ALG_DEFAULT;
  };
  const bool is_coo = op.sparse.stored.format == Format::coo;
  switch (op.algorithm) {
    case HIPSPARSE_SPMM_COO_ALG1: return when(is_coo, CUSPARSE_SPMM_COO_ALG1);
    case HIPSPARSE_SPMM_COO_ALG2: return when(is_coo, CUSPARSE_SPMM_COO_ALG2);
    case HIPSPARSE_SPMM_COO_ALG3: return when(is_coo, CUSPARSE_SPMM_COO_ALG3);
    case HIPSPARSE_SPMM_COO_ALG4: return when(is_coo, CUSPARSE_SPMM_COO_ALG4);
    case HIPSPARSE_SPMM_CSR_ALG1: return when(!is_coo, CUSPARSE_SPMM_CSR_ALG1);
    case HIPSPARSE_SPMM_CSR_ALG2: return when(!is_coo, CUSPARSE_SPMM_CSR_ALG2);
    default: return CUSPARSE_SPMM_ALG_DEFAULT;
  }
}

// The size query, the preprocessing and the product differ in their last argument alone.
template <class ForVector, class ForMatrix, class Last>
Outcome call(ForVector for_vector, ForMatrix for_matrix, Vendor& vendor, const SpMM& op,
             const SparseMatrix& sparse, Last last) {
  cusparseHandle_t handle = vendor.handle(op.alpha.on_device);
  if (op.is_vector) {
    return check(for_vector(handle, operation_of(op.sparse), op.alpha.address, sparse.get(),
                            describe_dense_vector(op.input.stored.values, op.input.rows()).get(),
                            op.beta.address,
                            describe_dense_vector(op.output.values, op.output.rows).get(),
                            data_type(op.compute_type), vector_algorithm(op), last));
  }
  const DenseMatrix input = describe_dense(op.input.stored);
  const DenseMatrix output = describe_dense(op.output);
  if (op.batch.count > 1) {
    check(cusparseDnMatSetStridedBatch(input.get(), op.batch.count, op.batch.input));
    check(cusparseDnMatSetStridedBatch(output.get(), op.batch.count, op.batch.output));
  }
  return check(for_matrix(handle, operation_of(op.sparse), operation_of(op.input), op.alpha.address,
                          sparse.get(), input.get(), op.beta.address, output.get(),
                          data_type(op.compute_type), matrix_algorithm(op), last));
}

// CSR_ALG1, which is the default for a column-major result, fills up the last row with zeros in
// column 0. So Inf in the input's first row becomes NaN there, which our own kernel mends.
class LastRowGuard {
 public:
  LastRowGuard(Carver& carver, const SpMM& op) {
    if (op.is_vector || op.sparse.stored.format != Format::csr || op.sparse.is_transposed ||
        (op.output.is_row_major() && op.algorithm != HIPSPARSE_SPMM_CSR_ALG1)) {
      return;
    }
    saved_ = carver.take_values(last_row_cells(op), op.compute_type);
  }

  void multiply(Vendor& vendor, const SpMM& op, const SparseMatrix& sparse, void* buffer) const {
    if (saved_) save_last_row(vendor.device(), op, *saved_);
    call(cusparseSpMV, cusparseSpMM, vendor, op, sparse, buffer);
    if (saved_) mend_last_row(vendor.device(), op, *saved_);
  }

 private:
  std::optional<Values> saved_;
};

#if CUSPARSE_VERSION >= 12300
constexpr auto preprocess_vector = cusparseSpMV_preprocess;
#else
constexpr auto preprocess_vector = [](auto...) { return CUSPARSE_STATUS_SUCCESS; };
#endif

// cuSPARSE keeps what it has learnt in the descriptor and the workspace.
class PreprocessedSpMM : public Plan<SpMM> {
 public:
  PreprocessedSpMM(Vendor& vendor, const SpMM& op) : sparse_(describe_factor(op)) {
    std::size_t bytes = 0;
    call(cusparseSpMV_bufferSize, cusparseSpMM_bufferSize, vendor, op, sparse_, &bytes);
    workspace_ = vendor.device().allocate(size_of_layout<LastRowGuard>(op) + bytes);
    Carver carver(workspace_.get());
    [[maybe_unused]] const LastRowGuard guard(carver, op);
    call(preprocess_vector, cusparseSpMM_preprocess, vendor, op, sparse_, carver.rest());
  }

  void run(Context& context, const SpMM& op) override {
    check(cusparseSpMatSetValues(sparse_.get(), op.sparse.stored.values.data));
    Carver carver(workspace_.get());
    const LastRowGuard guard(carver, op);
    guard.multiply(vendor_of(context), op, sparse_, carver.rest());
  }

 private:
  SparseMatrix sparse_;
  Device::Memory workspace_;
};

}  // namespace

// SpMV with CSR takes slices, though before CUDA 13 not as its result. So do the members of a batch
// of CSR, whose offsets seldom have an aligned stride.
bool accepts_addresses(const SpMM& op) {
  const bool is_csr = op.sparse.stored.format == Format::csr;
  if (is_csr && op.is_vector && !op.sparse.is_transposed && !op.sparse.is_conjugated)
    return CUSPARSE_VERSION >= 12603 || is_aligned(op.output);
  const SpMM second = op.member(op.batch.count > 1 ? 1 : 0);
  return is_aligned(op.sparse.stored) && is_aligned(op.input.stored) && is_aligned(op.output) &&
         (is_csr || is_aligned(second.sparse.stored)) && is_aligned(second.input.stored) &&
         is_aligned(second.output);
}

std::size_t workspace_size(Vendor& vendor, const SpMM& op) {
  if (!suits_generic(op)) return 0;
  SpMM query = takes_whole_batch(op) ? op : op.member(0);
  if (!accepts_addresses(op)) {
    for (Matrix* operand : {&query.sparse.stored, &query.input.stored, &query.output})
      *operand = as_if_aligned(*operand);
  }
  query.sparse.stored = MatchedOffsets::with_matching_type(query.sparse.stored);
  std::size_t bytes = 0;
  call(cusparseSpMV_bufferSize, cusparseSpMM_bufferSize, vendor, query, describe_factor(query),
       &bytes);
  Carver carver;
  [[maybe_unused]] const MatchedOffsets offsets(carver, op.sparse.stored);
  [[maybe_unused]] const LastRowGuard guard(carver, op);
  return carver.size() + bytes;
}

Outcome run(Vendor& vendor, const SpMM& op) {
  if (op.sparse.stored.format == Format::bsr) return multiply_blocks(vendor, op);
  if (!suits_generic(op)) return Outcome::declined;
  Carver carver(op.workspace);
  const MatchedOffsets offsets(carver, op.sparse.stored);
  const LastRowGuard guard(carver, op);
  const auto multiply = [&](SpMM part) {
    part.sparse.stored = offsets.written(vendor.device(), part.sparse.stored);
    guard.multiply(vendor, part, describe_factor(part), carver.rest());
    return Outcome::done;
  };
  if (takes_whole_batch(op)) return multiply(op);
  for (int number = 0; number < op.batch.count; ++number) multiply(op.member(number));
  return Outcome::done;
}

PlanFor<SpMM> analyse(Vendor& vendor, const SpMM& op) {
  if (!suits_generic(op) || op.batch.count > 1 || has_mixed_widths(op.sparse.stored))
    return nullptr;
  return std::make_unique<PreprocessedSpMM>(vendor, op);
}

}  // namespace sparsebridge::impl
