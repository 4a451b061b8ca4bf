// A sparse matrix times a dense vector or matrix on the host: the choices, operands and result.
#pragma once

#include "products/cases.hpp"
#include "support/reference_generic.hpp"

namespace clients::products {

enum class SpmmCall { spmv, spmm, csrmv, csrmm, csrmm2, bsrmv, bsrmm, hybmv };

inline constexpr std::array each_spmm_call{SpmmCall::spmv,  SpmmCall::spmm,   SpmmCall::csrmv,
                                           SpmmCall::csrmm, SpmmCall::csrmm2, SpmmCall::bsrmv,
                                           SpmmCall::bsrmm, SpmmCall::hybmv};
inline constexpr std::array generic_calls{SpmmCall::spmv, SpmmCall::spmm};

// A vector is a matrix of one column.
struct SpmmCase {
  SpmmCall call;
  Precision precision = precision_d;
  Layout a{};
  Operation op_a = op_n;
  Operation op_b = op_n;
  Layout b = dense_layout(false, 0);
  Layout c = dense_layout(false, 0);
  int columns = 1;
  Number alpha = some_alpha;
  Number beta = some_beta;
  int algorithm = 0;
  bool preprocesses = false;
  // Const descriptors, and null for whatever may be null.
  bool uses_const_and_null = false;
  // Whether the last blocks reach past the matrix.
  bool is_ragged = false;
  bool has_infinite_first_row = false;  // In B, as it is stored.
  hipsparseMatrixType_t matrix_type = HIPSPARSE_MATRIX_TYPE_GENERAL;
  hipsparseHybPartition_t partition = HIPSPARSE_HYB_PARTITION_AUTO;
  int user_width = 0;

  [[nodiscard]] bool is_generic() const { return call <= SpmmCall::spmm; }
  [[nodiscard]] bool takes_blocks() const {
    return call == SpmmCall::bsrmv || call == SpmmCall::bsrmm;
  }
  [[nodiscard]] bool takes_vectors() const {
    return call == SpmmCall::spmv || call == SpmmCall::csrmv || call == SpmmCall::bsrmv ||
           call == SpmmCall::hybmv;
  }
};

// CSR, or blocks of 2.
inline SpmmCase default_case(SpmmCall call) {
  SpmmCase params{call};
  if (params.takes_blocks()) params.a = {Format::bsr, 0, 4, 4, {2, 2}};
  if (!params.takes_vectors()) params.columns = 3;
  return params;
}

inline std::string name_of(const SpmmCase& params) {
  constexpr std::array names{"SpMV", "SpMM", "csrmv", "csrmm", "csrmm2", "bsrmv", "bsrmm", "hybmv"};
  const auto order = [](Layout dense) {
    return (dense.block.row_major ? "row+" : "col+") + std::to_string(dense.padding);
  };
  std::ostringstream name;
  name << params.precision.letter << ' ' << names[static_cast<int>(params.call)] << ' '
       << letter_of(params.op_a) << letter_of(params.op_b) << (params.is_ragged ? " ragged " : " ")
       << generic::name_of(params.a);
  if (!params.takes_vectors())
    name << ", B " << order(params.b) << ", C " << order(params.c) << ", n " << params.columns;
  if (params.is_generic())
    name << ", alg " << params.algorithm << (params.preprocesses ? " preprocessed" : "");
  if (params.call == SpmmCall::csrmv) name << ", matrix type " << params.matrix_type;
  if (params.call == SpmmCall::hybmv)
    name << ", partition " << params.partition << '/' << params.user_width;
  name << ", scalars " << params.alpha << params.beta
       << (params.uses_const_and_null ? ", const and null" : "");
  return name.str();
}

struct SpmmProblem {
  // For BSR, `pattern` is that of the blocks. Whatever must not be read is NaN.
  SpmmProblem(const SpmmCase& given, const Csr<double>& pattern, std::uint64_t seed = 23)
      : params(given), random(seed) {
    const Csr<Number> csr = params.precision.random_values(pattern, params.a.base, random);
    params.alpha = params.precision.round(params.alpha);
    params.beta = params.precision.round(params.beta);
    a = params.a.format == Format::bsr ? store_blocks(csr) : store_entries(csr);
    if (params.uses_const_and_null && (a.rows == 0 || a.columns == 0)) a.major.clear();
    const Index outer = params.op_a == op_n ? a.rows : a.columns;
    const Index inner = params.op_a == op_n ? a.columns : a.rows;
    b = params.op_b == op_n ? dense(params.b, inner, params.columns)
                            : dense(params.b, params.columns, inner);
    c = dense(params.c, outer, params.columns);
    const Numbers cells = std::exchange(b.values, Numbers(b.values.size(), not_a_number));
    for_each_cell(b, [&](Index k) { b.values[k] = cells[k]; });
    for (Index column = 0; params.has_infinite_first_row && column < b.columns; ++column)
      b.values[b.cell(0, column)] = std::numeric_limits<double>::infinity();
    if (params.beta == 0.0) for_each_cell(c, [&](Index k) { c.values[k] = not_a_number; });
  }

  [[nodiscard]] ReferenceSums expected() const {
    return host_spmm(params.op_a, params.op_b, params.alpha, a, b, params.beta, c,
                     params.matrix_type == HIPSPARSE_MATRIX_TYPE_SYMMETRIC);
  }

  SpmmCase params;
  Random random;
  generic::Matrix a;
  DenseNumbers b;
  DenseNumbers c;

 private:
  static void for_each_cell(const generic::Shape& shape, const std::function<void(Index)>& visit) {
    for (Index i = 0; i < shape.rows; ++i) {
      for (Index j = 0; j < shape.columns; ++j) visit(shape.cell(i, j));
    }
  }

  DenseNumbers dense(Layout layout, Index rows, Index columns) {
    const generic::Shape shape{layout, value_type(params.precision), rows, columns};
    return {shape, params.precision.random_numbers(shape.value_count(), random)};
  }

  [[nodiscard]] generic::Matrix store_entries(const Csr<Number>& csr) const {
    const generic::Shape shape{{Format::csr, csr.base},
                               value_type(params.precision),
                               csr.rows,
                               csr.columns,
                               csr.entries()};
    return generic::stored_as(generic::entries_of(stored(csr, shape, params.precision)), params.a);
  }

  generic::Matrix store_blocks(Csr<Number> blocks) {
    const Block block = params.a.block;
    const auto length = [&](int count, int each) {
      return count * each - (params.is_ragged && count > 0 ? each / 2 : 0);
    };
    const generic::Shape shape{params.a, value_type(params.precision),
                               length(blocks.rows, block.rows),
                               length(blocks.columns, block.columns), blocks.entries()};
    blocks.values = params.precision.random_numbers(shape.value_count(), random);
    generic::Matrix matrix = stored(blocks, shape, params.precision);
    generic::fill_block_padding(
        matrix, shape.type.truncate({shape.type.quiet_nan(), shape.type.quiet_nan()}));
    return matrix;
  }
};

}  // namespace clients::products
