// What SpGEMM_compute fixes, and what becomes of a C that holds a matrix already.
#include "products/calls_spgemm.hpp"
#include "support/call_checks.hpp"

namespace clients::products {
namespace {

const Csr<Number> two_three{2, 2, 0, {0, 1, 2}, {0, 1}, {2, 3}};
const Csr<Number> four_nine{2, 2, 0, {0, 1, 2}, {0, 1}, {4, 9}};
const Csr<Number> off_diagonal{2, 2, 0, {0, 1, 2}, {1, 0}, {5, 7}};

SparseProblem square_of(const Csr<Number>& matrix) {
  const Csr<double> pattern = with_values(matrix, [](Number) { return 0.0; });
  SparseProblem problem({SparseCall::spgemm}, pattern, pattern);
  problem.a = problem.b = matrix;
  problem.params.alpha = 1;
  return problem;
}

// A product with a beta of 1, whose C starts as `old`.
struct SumWithOld : SpgemmOperands {
  SumWithOld(const TestContext& context, const SparseProblem& problem, const Csr<Number>& old)
      : SpgemmOperands(context, problem), sum(context.queue, as_matrix(old, problem.params.c)) {
    mat_c = sum;
    beta = 1;
  }

  [[nodiscard]] Csr<Number> summed() const { return as_csr(sum.get()); }

  generic::OutputMatrix sum;
};

class SpgemmSteps : public ProductTest {};
RUN_ON_EACH_ROUTE(SpgemmSteps);

TEST_P(SpgemmSteps, TheComputeFixesTheResultAndAlpha) {
  for_each_pointer_mode(*this, [&] {
    SparseProblem problem = square_of(two_three);
    SpgemmOperands operands(*this, problem);
    const generic::OutputMatrix a(queue, operands.as_matrix(two_three, {}));
    operands.mat_a = operands.mat_b = a;
    check(operands.count());
    a.write(operands.as_matrix({2, 2, 0, {0, 0, 2}, {1, 1}, {0, 0}}, {}));
    problem.params.alpha = 5;
    for (int copy = 0; copy < 2; ++copy) {
      operands.c.allocate();
      check(operands.copy());
      EXPECT_TRUE(same(operands.result(), four_nine));
    }
  });
}

// cuSPARSE's result waits in the second buffer. Its copy must need nothing else.
TEST_P(SpgemmSteps, TheCopyNeedsNeitherTheFactorsNorTheFirstBuffer) {
  for (const Precision precision : each_precision) {
    const SparseProblem problem({SparseCall::spgemm, precision}, ragged_matrix(900, 700),
                                ragged_matrix(700, 800));
    SpgemmOperands operands(*this, problem);
    const generic::OutputMatrix a(queue, operands.as_matrix(problem.a, {}));
    const generic::OutputMatrix b(queue, operands.as_matrix(problem.b, {}));
    operands.mat_a = a;
    operands.mat_b = b;
    check(operands.count());
    const auto zeros_like = [&](Csr<Number> csr) {
      std::fill(csr.offsets.begin(), csr.offsets.end(), 0);
      std::fill(csr.indices.begin(), csr.indices.end(), 0);
      std::fill(csr.values.begin(), csr.values.end(), 0);
      return operands.as_matrix(csr, {});
    };
    a.write(zeros_like(problem.a));
    b.write(zeros_like(problem.b));
    operands.clear_first_buffer();
    operands.c.allocate();
    check(operands.copy());
    EXPECT_TRUE(close(precision, operands.result(), problem.expected()));
  }
}

TEST_P(SpgemmSteps, AddAnotherPatternOnTheUnion) {
  for_each_pointer_mode(*this, [&] {
    const SparseProblem problem = square_of(two_three);
    SumWithOld operands(*this, problem, off_diagonal);
    check(operands.count());
    check(operands.compute());
    EXPECT_TRUE(invalid(operands.copy(), "larger arrays"));
    operands.sum.allocate();
    check(operands.copy());
    EXPECT_TRUE(same(operands.summed(), {2, 2, 0, {0, 2, 4}, {0, 1, 0, 1}, {4, 5, 7, 9}}));
  });
}

TEST_P(SpgemmSteps, AddInPlaceWhereTheOldPatternHoldsTheProducts) {
  const SparseProblem problem = square_of(two_three);
  SumWithOld operands(*this, problem, {2, 2, 0, {0, 2, 3}, {1, 0, 1}, {5, 10, 20}});
  for (const double times : {1, 2}) {
    check(operands.count());
    check(operands.copy());
    EXPECT_TRUE(same(operands.summed(),
                     {2, 2, 0, {0, 2, 3}, {0, 1, 1}, {10 + times * 4, 5, 20 + times * 9}}));
  }
}

TEST_P(SpgemmSteps, AnEmptyProductKeepsTheOldMatrix) {
  for (const Csr<Number>& factor :
       {Csr<Number>{2, 2, 0, {0, 0, 0}, {}, {}}, Csr<Number>{2, 2, 0, {0, 1, 1}, {1}, {6}}}) {
    const SparseProblem problem = square_of(factor);
    SumWithOld operands(*this, problem, off_diagonal);
    operands.beta = 2;
    check(operands.count());
    check(operands.copy());
    EXPECT_TRUE(same(operands.summed(), {2, 2, 0, {0, 1, 2}, {1, 0}, {10, 14}}));
  }
}

TEST_P(SpgemmSteps, AddAnUnsortedOldMatrixInEachPrecisionAndWidth) {
  for (int k = 0; k < 4; ++k) {
    SparseCase params{SparseCall::spgemm, each_precision[k]};
    std::tie(params.c.offset_bytes, params.c.index_bytes) = each_width[k];
    params.c.base = k % 2;
    set_scalars_on_device(k / 2 == 1);
    const SparseProblem problem = default_problem(params);
    run_case(*this, name_of(params), [&] {
      const Csr<Number> old = params.precision.random_values(
          unsorted_with_duplicates(ragged_matrix(problem.a.rows, problem.b.columns)), params.c.base,
          random);
      SumWithOld operands(*this, problem, old);
      operands.beta = params.precision.round(some_beta);
      check(operands.count());
      operands.sum.allocate();
      check(operands.copy());
      return close(params.precision, operands.summed(),
                   host_csrgemm2(problem.params.alpha, problem.a, problem.b, operands.beta, old,
                                 params.c.base));
    });
  }
}

// As cuSPARSE has it, C gets its arrays and its values after the compute.
TEST_P(SpgemmSteps, AddValuesThatCameAfterTheCompute) {
  const SparseProblem problem = square_of(two_three);
  SpgemmOperands operands(*this, problem);
  operands.beta = 1;
  check(operands.count());
  operands.c.allocate();
  operands.c.write(operands.as_matrix({2, 2, 0, {-1, -1, -1}, {-1, -1}, {10, 20}}, {}));
  check(operands.copy());
  EXPECT_TRUE(same(operands.result(), {2, 2, 0, {0, 1, 2}, {0, 1}, {14, 29}}));

  operands.c.write(operands.as_matrix(off_diagonal, {}));
  EXPECT_TRUE(invalid(operands.copy(), "the product's pattern"));
  EXPECT_TRUE(same(operands.result(), off_diagonal));
}

TEST_P(SpgemmSteps, RefuseAnotherMatrixThatCameAfterTheCompute) {
  const Csr<Number> fewer{2, 2, 0, {0, 1, 1}, {1}, {5}};
  const Csr<Number> more{2, 2, 0, {0, 2, 3}, {0, 1, 1}, {5, 6, 7}};
  const Csr<Number> unsorted{2, 2, 0, {0, 2, 2}, {1, 0}, {5, 6}};
  for (const Csr<Number>& factor : {two_three, fewer}) {  // The square of the second is empty.
    for (const Csr<Number>& late : {fewer, more, unsorted}) {
      const SparseProblem problem = square_of(factor);
      SpgemmOperands operands(*this, problem);
      operands.beta = 1;
      check(operands.count());
      Csr<Number> padded = late;
      padded.indices.resize(3);
      padded.values.resize(3);
      const generic::OutputMatrix other(queue, operands.as_matrix(padded, {}));
      const generic::Pointers arrays = other.pointers();
      check(hipsparseCsrSetPointers(operands.mat_c, const_cast<void*>(arrays.major),
                                    const_cast<void*>(arrays.indices),
                                    const_cast<void*>(arrays.values)));
      EXPECT_TRUE(invalid(operands.copy(), "the product's pattern"));
      EXPECT_TRUE(same(operands.as_csr(other.get()), padded));
    }
  }
}

TEST_P(SpgemmSteps, AddZerosWhateverTheIndexArraysHold) {
  const SparseProblem problem = square_of(two_three);
  SpgemmOperands operands(*this, problem);
  operands.beta = 1;
  check(operands.count());
  operands.c.allocate();
  operands.c.write(operands.as_matrix({2, 2, 0, {0, 1, 2}, {1, 0}, {0, 0}}, {}));
  check(operands.copy());
  EXPECT_TRUE(same(operands.result(), four_nine));
}

TEST_P(SpgemmSteps, RefuseToAddAnOldMatrixThatIsLost) {
  const SparseProblem problem = square_of(two_three);
  SumWithOld replaced(*this, problem, four_nine);
  check(replaced.count());
  replaced.sum.allocate();
  EXPECT_TRUE(invalid(replaced.copy(), "the product's pattern"));

  SumWithOld late_beta(*this, problem, off_diagonal);
  late_beta.beta = 0;
  check(late_beta.count());
  late_beta.beta = 1;
  EXPECT_TRUE(invalid(late_beta.copy(), "the product's pattern"));
  EXPECT_TRUE(same(late_beta.summed(), off_diagonal));
}

TEST_P(SpgemmSteps, Csrgemm2TakesANullDWithoutEntries) {
  const InputCsr a = upload(queue, precision_d, two_three);
  const Owned<csrgemm2Info_t, hipsparseDestroyCsrgemm2Info> info(hipsparseCreateCsrgemm2Info);
  const double one = 1;
  const double beta = 3;
  std::size_t bytes = 0;
  check(hipsparseDcsrgemm2_bufferSizeExt(handle, 2, 2, 2, &one, a.descriptor, 2, a.offsets,
                                         a.indices, a.descriptor, 2, a.offsets, a.indices, &beta,
                                         nullptr, 0, nullptr, nullptr, info, &bytes));
  const GuardedMemory buffer(queue, bytes);
  const Output<int> offsets(queue, 3);
  const Output<int> indices(queue, 2);
  const Output<double> values(queue, 2);
  int nnz = -1;
  check(hipsparseXcsrgemm2Nnz(handle, 2, 2, 2, a.descriptor, 2, a.offsets, a.indices, a.descriptor,
                              2, a.offsets, a.indices, nullptr, 0, nullptr, nullptr, a.descriptor,
                              offsets, &nnz, info, buffer));
  ASSERT_EQ(nnz, 2);
  check(hipsparseDcsrgemm2(handle, 2, 2, 2, &one, a.descriptor, 2, a.values, a.offsets, a.indices,
                           a.descriptor, 2, a.values, a.offsets, a.indices, &beta, nullptr, 0,
                           nullptr, nullptr, nullptr, a.descriptor, values, offsets, indices, info,
                           buffer));
  EXPECT_TRUE(same(Csr<double>{2, 2, 0, offsets.get(), indices.get(), values.get()},
                   {2, 2, 0, {0, 1, 2}, {0, 1}, {4, 9}}));
}

}  // namespace
}  // namespace clients::products
