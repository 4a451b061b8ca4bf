// Which route `auto` takes. A file of routes may replace any of the built-in rules.
#pragma once

#include <limits>

#include "routing/operations.hpp"
#include "vendor.hpp"

namespace sparsebridge::impl {

// One route from a size on, and the other route below it.
struct RouteRule {
  bool is_vendor = false;
  Index from = 0;
  // Whether the native route takes only the cases that it is tuned for.
  bool only_if_tuned = false;

  [[nodiscard]] bool takes_vendor(Index size) const { return (size >= from) == is_vendor; }
};

struct Policy {
  std::array<RouteRule, operation_names.size()> rules{};  // In the order of the names.
};

// For NVIDIA it follows docs/performance.md. AMD has not been measured, so it takes the vendor.
inline constexpr Policy built_in_policy = [] {
  constexpr auto vendors_on_nvidia = std::to_array<OperationName>({
      // clang-format off
      "scatter", "spvv", "rot",
      "spmv-transposed", "spmv-ell", "spmv-sliced-ell", "bsrmv",
      "bsrxmv", "gemvi",
      "spmm-blocked-ell", "bsrmm", "sddmm-bsr",
      "bsrsv", "bsrsm", "csrilu0", "csric0", "bsrilu0", "bsric0",
      // clang-format on
  });
  Policy policy;
  policy.rules.fill({.is_vendor = backend == SPARSEBRIDGE_BACKEND_AMD, .only_if_tuned = true});
  for (const OperationName name : vendors_on_nvidia) policy.rules[name.position].is_vendor = true;
  return policy;
}();

// The matrix that the policy looks at.
inline Matrix stored(const Matrix& matrix) { return matrix; }
inline Matrix stored(const MatrixOp& matrix) { return matrix.stored; }
template <class Op>
Matrix main_operand(const Op& op) {
  if constexpr (requires { op.sparse; }) {
    return stored(op.sparse);
  } else if constexpr (requires { op.matrix; }) {
    return stored(op.matrix);
  } else if constexpr (requires { op.operands; }) {
    return op.operands.a;
  } else if constexpr (requires { op.a; }) {
    return op.a;
  } else {
    return op.input;
  }
}

// Reading an nnz that the call does not give would wait, so such a matrix counts as large.
inline Index size_for_policy(const Matrix& matrix) {
  if (matrix.format == Format::dense) return matrix.rows * matrix.columns;
  return matrix.nnz == unknown_nnz ? std::numeric_limits<Index>::max() : matrix.nnz;
}

// A case that our tuned kernels cannot take, or take no faster, is left to the vendor.
template <class Op>
bool is_tuned_for(const Op&) {
  return true;
}
// cuSPARSE is at its best on long rows of CSR, where we keep up only on whole cache lines, and
// only if there are enough of them to fill the device several times.
inline bool is_tuned_for(const SDDMM& op) {
  constexpr Index line_bytes = 128;
  constexpr Index least_entries = 1 << 22;
  const Index width = op.left.dense.values.type.width;
  const bool suits_vendor = has_long_rows(op.sparse) && op.members == 1 &&
                            op.left.dense.is_row_major() && op.right.dense.is_row_major();
  const bool keeps_up =
      width >= 4 && op.depth() * width % line_bytes == 0 && op.sparse.nnz >= least_entries;
  return op.fits_int() && (!suits_vendor || keeps_up);
}
// cuSPARSE's SpMV is a tenth faster where most rows of a large CSR matrix are empty.
inline bool is_tuned_for(const SpMM& op) {
  constexpr Index many_rows = 1 << 20;
  const Matrix& sparse = op.sparse.stored;
  const bool is_mostly_empty = op.is_vector && sparse.format == Format::csr &&
                               sparse.rows >= many_rows && sparse.nnz < sparse.rows;
  return op.input_fits_int() && !is_mostly_empty &&
         (!op.sparse.is_transposed || op.repays_transposing());
}

template <class Op>
bool auto_takes_vendor(const Policy& policy, const Op& op) {
  static_assert(
      requires { name_of(op); }, "an operation with a vendor route needs a name in operations.hpp");
  const RouteRule& rule = policy.rules[name_of(op).position];
  return rule.takes_vendor(size_for_policy(main_operand(op))) ||
         (rule.only_if_tuned && !is_tuned_for(op));
}

// The vendors lose entries of COO that is not in the order of its rows, so no rule can choose them.
inline bool auto_takes_vendor(const Policy& policy, const SpMM& op) {
  return (op.sparse.stored.format != Format::coo || op.has_ordered_rows) &&
         auto_takes_vendor<SpMM>(policy, op);
}

}  // namespace sparsebridge::impl
