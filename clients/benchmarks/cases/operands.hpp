// The operands of the products and solvers, and their cases.
#pragma once

#include "test_matrix.hpp"

namespace clients::bench {

// A matrix as a routine gets it, and as CSR for checking the result.
struct SparseOperand {
  HostMatrix given;
  Shared<Csr<double>> csr;
};

struct DenseOperand {
  int rows;
  int columns;
  bool row_major;
  Shared<std::vector<double>> values;

  [[nodiscard]] HostMatrix given() const {
    return {rows, columns, 0, {}, {}, values, Format::dense, {1, 1, row_major}};
  }
  // Room for a result with as many columns, in the same order.
  [[nodiscard]] HostMatrix result(int result_rows) const {
    const auto room = HostArray::unwritten<double>(std::size_t{1} * result_rows * columns);
    return {result_rows, columns, 0, {}, {}, room, Format::dense, {1, 1, row_major}};
  }
};

// Each throws Unsuitable if the test matrix has no entries, or one too large for a bound on
// rounding.
using MakeOperand = SparseOperand(const Request&);
MakeOperand in_csr, in_coo, square_csr, transposed;
// Given as it is, and checked as its transpose.
MakeOperand to_transpose;
// The lower triangle and its mirror image, with 1 more than twice a row's other magnitudes on the
// diagonal.
MakeOperand symmetric;
// Their CSR stores the zeros of the blocks.
MakeOperand in_blocks, symmetric_in_blocks;

// Values that lie in blocks, in the order of the operand's CSR.
std::unique_ptr<double[]> unblocked(const SparseOperand& a, const double* values);

// Uniform in (-1, 1).
DenseOperand random_dense(const TestMatrix& matrix, int rows, int columns, bool row_major = false);

// In products.cpp, partial_products.cpp, solvers.cpp and colouring.cpp.
namespace cases {
enum Order { column_major, row_major };
enum Placement { out_of_place, in_place };
enum Factors { lu, cholesky };

Case times_dense(const Request& request, MakeOperand* make, int columns = 1,
                 Order order = column_major);
Case solve(const Request& request, MakeOperand* make, int columns = 1,
           Placement placement = out_of_place);
Case factorise(const Request& request, MakeOperand* make, Factors kind);
// A matrix times itself, or only some of its rows times the whole of it.
enum LeftFactor { whole, thinned };
Case spgemm(const Request& request, LeftFactor left);
Case spgemm_reuse(const Request& request, LeftFactor left);
MakeCase csrgeam2, spvv, axpby, axpyi, bsrxmv, gemvi, csrcolor;
}  // namespace cases

}  // namespace clients::bench
