// SpMM: a sparse matrix times a dense one. SpMV is the case of one column.
#pragma once

#include "core/coefficient.hpp"
#include "core/plan.hpp"
#include "ops/matrix_op.hpp"

namespace sparsebridge::impl {

// A strided batch: the elements from one member's arrays to the next one's. 0 shares an array.
struct StridedBatch {
  int count = 1;
  Index offsets = 0;
  Index entries = 0;
  Index input = 0;
  Index output = 0;

  bool operator==(const StridedBatch&) const = default;

  [[nodiscard]] bool shares_matrix() const { return offsets == 0 && entries == 0; }
};

// output = alpha * sparse * input + beta * output. The sparse matrix has entries, and is CSR, COO,
// any kind of ELL, or BSR with blocks above 1 x 1 that is not transposed. CSC comes as transposed
// CSR, so it can be conjugated without being transposed. One of alpha and beta may be on the host
// while the other is on the device. The output is of the compute type, except that a route gets
// half or bfloat16 wherever !needs_float_sums(), and the native one also with untransposed CSR.
struct SpMM {
  static constexpr bool runs_in_loops = true;

  ValueType compute_type;
  Coefficient alpha;
  MatrixOp sparse;
  MatrixOp input;
  Coefficient beta;
  Matrix output;
  bool is_vector;     // The input and the output are then each a dense_column().
  int algorithm = 0;  // A hipsparseSpMVAlg_t for a vector, or else a hipsparseSpMMAlg_t.
  StridedBatch batch{};
  bool skips_diagonal = false;  // Only where it is transposed.
  void* workspace = nullptr;
  bool has_ordered_rows = false;  // Whether COO is known to be in the order of its rows.
  bool analysis_may_wait = false;
  bool is_always_reproducible = false;  // The handle's mode, which holds for every format.

  // Whether the caller has asked for the same bits on every run.
  [[nodiscard]] bool is_reproducible() const {
    if (is_always_reproducible) return true;
    if (!is_vector) return algorithm == HIPSPARSE_SPMM_COO_ALG2;
    return algorithm == HIPSPARSE_SPMV_CSR_ALG2 || algorithm == HIPSPARSE_SPMV_COO_ALG2;
  }
  // Whether a GPU can only give those by sorting a copy of the matrix.
  [[nodiscard]] bool must_sort() const {
    const bool may_be_shuffled = sparse.stored.format == Format::coo && !has_ordered_rows;
    return is_always_reproducible && (sparse.is_transposed || may_be_shuffled);
  }
  // Whether the input's rows, and the bytes from one to the next, are numbers that an int holds.
  [[nodiscard]] bool input_fits_int() const {
    const Matrix view = input.view();
    return view.rows < int_max && view.place_of(1, 0) * view.values.type.width <= int_max;
  }
  // Whether a GPU had better make the transpose than add each term atomically. That costs a few
  // launches, and as much for each entry as adding to 112 bytes of a row-major result.
  [[nodiscard]] bool repays_transposing() const {
    constexpr Index cost = 112;
    constexpr Index least_saved = Index{1} << 28;
    const Index columns = output.columns * (batch.shares_matrix() ? batch.count : 1);
    const Index saved = columns * compute_type.width * (output.is_row_major() ? 1 : 2) - cost;
    return sparse.is_transposed && saved > 0 && sparse.stored.value_count() >= least_saved / saved;
  }
  [[nodiscard]] bool is_mixed() const { return sparse.stored.values.type != compute_type; }
  // Whether a kernel of ours or a vendor's would round partial sums to half or bfloat16.
  [[nodiscard]] bool needs_float_sums() const {
    const Format format = sparse.stored.format;
    return output.values.type.is_narrow_float() &&
           (sparse.is_transposed || format == Format::coo || (format == Format::csr && !is_vector));
  }
  [[nodiscard]] SpMM member(int number) const {
    SpMM one = *this;
    Matrix& matrix = one.sparse.stored;
    matrix.offsets = matrix.offsets.from(number * batch.offsets);
    matrix.row_indices = matrix.row_indices.from(number * batch.entries);
    matrix.indices = matrix.indices.from(number * batch.entries);
    matrix.values = matrix.values.from(number * batch.entries);
    one.input.stored.values = input.stored.values.from(number * batch.input);
    one.output.values = output.values.from(number * batch.output);
    one.batch = {};
    return one;
  }
};

std::size_t workspace_size(const Device& device, const SpMM& op);
void run(const Device& device, const SpMM& op);
// Null where nothing is worth keeping.
PlanFor<SpMM> analyse(const Device& device, const SpMM& op);

// dense *= factor, where a factor of 0 overwrites NaN too. For half and bfloat16 it is a float.
void scale(const Device& device, Coefficient factor, const Matrix& dense);
// output = alpha * sums + beta * output, for one member with a half or bfloat16 output. The sums
// are floats in the output's order, without padding.
void round_sums(const Device& device, const SpMM& op, const Matrix& sums);

}  // namespace sparsebridge::impl
