// The operations that have a vendor route, by the names that a file of routes gives them. The names
// are public: one may be added, but none renamed or removed.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>
#include <type_traits>

#include "ops/all.hpp"

namespace sparsebridge::impl {

inline constexpr auto operation_names = std::to_array<std::string_view>({
    // clang-format off
    "csr2csc", "gebsr2gebsc", "csr2bsr", "bsr2csr", "gebsr2gebsr", "coosort", "csrsort", "coo2csr",
    "csr2coo", "identity", "csr2ell", "ell2csr", "dense2csr", "csr2dense", "prune", "prune-dense",
    "gather", "scatter", "spvv", "rot",
    "spmv", "spmv-transposed", "spmv-coo", "spmv-ell", "spmv-sliced-ell", "bsrmv",
    "bsrxmv", "gemvi",
    "spmm-row-major", "spmm-column-major", "spmm-transposed", "spmm-coo", "spmm-blocked-ell",
    "bsrmm",
    "sddmm", "sddmm-bsr",
    "spgeam", "spgemm", "spgemm-reuse",
    "spsv", "spsm", "bsrsv", "bsrsm", "csrilu0", "csric0", "bsrilu0", "bsric0",
    "gtsv", "gtsv-nopivot", "gtsv-strided", "gtsv-interleaved", "gpsv-interleaved",
    // clang-format on
});

template <class Op, class... Ops>
concept IsOneOf = (std::is_same_v<Op, Ops> || ...);

template <class Op>
concept IsProduct =
    IsOneOf<Op, SpMM, SDDMM, MaskedSpMV, Gemvi, Dot, SpGemmSymbolic, SpGemmNumeric, SpGemmRefresh>;

// The size of the list if the name is not in it.
constexpr std::size_t position_of_operation(std::string_view name) {
  return std::ranges::find(operation_names, name) - operation_names.begin();
}

// A name that the compiler has looked up. One that is not in the list does not compile.
struct OperationName {
  consteval OperationName(const char* name) : position(position_of_operation(name)) {
    (void)operation_names.at(position);
  }

  std::size_t position;
};

// The steps of one call share a name.
inline OperationName name_of(const Transpose&) { return "csr2csc"; }
inline OperationName name_of(const TransposeBsr&) { return "gebsr2gebsc"; }
inline OperationName name_of(const CsrToBsrCount&) { return "csr2bsr"; }
inline OperationName name_of(const CsrToBsrFill&) { return "csr2bsr"; }
inline OperationName name_of(const BsrToCsr&) { return "bsr2csr"; }
inline OperationName name_of(const BsrToBsrCount&) { return "gebsr2gebsr"; }
inline OperationName name_of(const BsrToBsrFill&) { return "gebsr2gebsr"; }
inline OperationName name_of(const SortCoo&) { return "coosort"; }
inline OperationName name_of(const SortCsr&) { return "csrsort"; }
inline OperationName name_of(const CooToCsr&) { return "coo2csr"; }
inline OperationName name_of(const CsrToCoo&) { return "csr2coo"; }
inline OperationName name_of(const Identity&) { return "identity"; }
inline OperationName name_of(const LongestRow&) { return "csr2ell"; }
inline OperationName name_of(const CsrToEll&) { return "csr2ell"; }
inline OperationName name_of(const EllToCsrCount&) { return "ell2csr"; }
inline OperationName name_of(const EllToCsrFill&) { return "ell2csr"; }
inline OperationName name_of(const CountNonzeros&) { return "dense2csr"; }
inline OperationName name_of(const DenseToCsr&) { return "dense2csr"; }
inline OperationName name_of(const SparseToDense&) { return "csr2dense"; }
inline OperationName name_of(const PruneCountByRow&) { return "prune"; }
inline OperationName name_of(const PruneCount&) { return "prune"; }
inline OperationName name_of(const PruneFill&) { return "prune"; }
inline OperationName name_of(const PruneDenseCount&) { return "prune-dense"; }
inline OperationName name_of(const PruneDenseFill&) { return "prune-dense"; }
inline OperationName name_of(const Gather&) { return "gather"; }
inline OperationName name_of(const Scatter&) { return "scatter"; }
inline OperationName name_of(const Dot&) { return "spvv"; }
inline OperationName name_of(const Rotate&) { return "rot"; }
inline OperationName name_of(const MaskedSpMV&) { return "bsrxmv"; }
inline OperationName name_of(const Gemvi&) { return "gemvi"; }
inline OperationName name_of(const SpGeamSymbolic&) { return "spgeam"; }
inline OperationName name_of(const SpGeamNumeric&) { return "spgeam"; }
inline OperationName name_of(const SpGemmSymbolic&) { return "spgemm"; }
inline OperationName name_of(const SpGemmNumeric&) { return "spgemm"; }
inline OperationName name_of(const SpGemmRefresh&) { return "spgemm-reuse"; }

// These structs have a name for each set of kernels, since the faster route differs among them.
inline OperationName name_of(const SpMM& op) {
  const Format format = op.sparse.stored.format;
  if (op.is_vector) {
    if (format == Format::bsr) return "bsrmv";
    if (format == Format::coo) return "spmv-coo";
    if (format == Format::ell) return "spmv-ell";
    if (format == Format::sliced_ell) return "spmv-sliced-ell";
    if (op.sparse.is_transposed) return "spmv-transposed";
    return "spmv";
  }
  if (format == Format::bsr) return "bsrmm";
  if (format == Format::coo) return "spmm-coo";
  if (format == Format::blocked_ell) return "spmm-blocked-ell";
  if (op.sparse.is_transposed) return "spmm-transposed";
  if (op.output.is_row_major()) return "spmm-row-major";
  return "spmm-column-major";
}

inline OperationName name_of(const SDDMM& op) {
  if (op.sparse.format == Format::bsr) return "sddmm-bsr";
  return "sddmm";
}

inline OperationName name_of(const SpSM& op) {
  if (op.matrix.stored.format == Format::bsr) {
    if (op.is_vector) return "bsrsv";
    return "bsrsm";
  }
  if (op.is_vector) return "spsv";
  return "spsm";
}

inline OperationName name_of(const BandedSolve& op) {
  if (op.kind == BandedKind::gtsv) return "gtsv";
  if (op.kind == BandedKind::gtsv_no_pivot) return "gtsv-nopivot";
  if (op.kind == BandedKind::gtsv_strided) return "gtsv-strided";
  if (op.kind == BandedKind::gtsv_interleaved) return "gtsv-interleaved";
  return "gpsv-interleaved";
}

inline OperationName name_of(const Factorise& op) {
  if (op.matrix.format == Format::bsr) {
    if (op.is_cholesky) return "bsric0";
    return "bsrilu0";
  }
  if (op.is_cholesky) return "csric0";
  return "csrilu0";
}

}  // namespace sparsebridge::impl
