// What holds for all products: the references, the handle's settings, and device memory.
#include "products/every_product.hpp"

#include "products/calls_vectors.hpp"
#include "products/refusals.hpp"
#include "products/spmm_sequences.hpp"
#include "support/allocation_failures.hpp"
#include "support/allocation_hook.hpp"
#include "support/call_checks.hpp"

namespace clients {
namespace products {
namespace {

void expect_vector_products(const TestContext& context) {
  std::vector<int> positions = random_positions(50, 20);
  std::sort(positions.begin(), positions.end());
  for (const VectorCall call : each_vector_call) {
    expect_product(context, default_case(call), 50, positions);
  }
}

void expect_dense_products(const TestContext& context, const Csr<double>& pattern) {
  for (const SpmmCall call : each_spmm_call) {
    SpmmCase params = default_case(call);
    params.preprocesses = params.is_generic();
    if (params.takes_blocks()) params.a.block = {3, 3};  // rocSPARSE is not given blocks of 2.
    expect_product(context, params, pattern);
  }
}

void expect_sparse_products(const TestContext& context, const Csr<double>& pattern) {
  for (const SparseCall call : each_sparse_call) {
    const SparseCase params{call};
    const int rows = params.is_sum() ? pattern.rows : pattern.columns;
    expect_product(context, {params, pattern, uniform_matrix(rows, pattern.columns, 2)});
  }
}

// A is [1 2i; 0 3].
TEST(ProductReferences, OfDenseResults) {
  constexpr Number i{0, 1};
  const generic::Matrix a = stored({2, 2, 1, {1, 3, 4}, {2, 1, 2}, {2.0 * i, 1, 3}},
                                   {{Format::csr, 1}, generic::c64, 2, 2, 3}, precision_z);
  const generic::Matrix blocked =
      stored({1, 1, 1, {1, 2}, {1}, {1, 0, 2.0 * i, 3}},
             {{Format::bsr, 1, 4, 4, {2, 2, false}}, generic::c64, 2, 2, 1}, precision_z);
  const DenseNumbers x{{dense_layout(false, 0), generic::c64, 2, 1}, {1, 10}};
  const DenseNumbers y{{dense_layout(false, 0), generic::c64, 2, 1}, {100, 200}};
  const Numbers product{102.0 + 40.0 * i, 260};
  EXPECT_EQ(values_of(host_spmm(op_n, op_n, 2, a, x, 1, y)), product);
  EXPECT_EQ(values_of(host_spmm(op_n, op_n, 2, blocked, x, 1, y)), product);
  EXPECT_EQ(values_of(host_spmm(op_n, op_n, 2, host_convert(a, {Format::ell}), x, 1, y)), product);
  EXPECT_EQ(values_of(host_spmm(op_h, op_n, 1, a, x, 0, y)), (Numbers{1, 30.0 - 2.0 * i}));
  EXPECT_EQ(values_of(host_spmm(op_n, op_n, 1, a, x, 0, y, /*is_symmetric=*/true)),
            (Numbers{1.0 + 20.0 * i, 30.0 + 2.0 * i}));

  // B is [1 i; 10 0] by row, and C is all ones by column, padded with 7.
  const DenseNumbers b{{dense_layout(true, 0), generic::c64, 2, 2}, {1, i, 10, 0}};
  const DenseNumbers c{{dense_layout(false, 1), generic::c64, 2, 2}, {1, 1, 7, 1, 1, 7}};
  const Numbers sum{3.0 + 20.0 * i, 32, 7, 2.0 + i, 2, 7};
  EXPECT_EQ(values_of(host_spmm(op_n, op_n, 1, a, b, 2, c)), sum);
  EXPECT_EQ(values_of(host_spmm(op_n, op_n, 1, blocked, b, 2, c)), sum);
  EXPECT_EQ(values_of(host_spmm(op_t, op_h, 1, a, b, 0, c)), (Numbers{1, -i, 7, 10, 20.0 * i, 7}));
}

ON_EACH_ROUTE(EveryProduct);

TEST_P(EveryProduct, OfVectorsHoweverCalled) {
  expect_in_every_setting(*this, GetParam(),
                          [&](const Csr<double>&) { expect_vector_products(*this); });
}

TEST_P(EveryProduct, WithADenseResultHoweverCalled) {
  expect_in_every_setting(*this, GetParam(), [&](const Csr<double>& csr) {
    expect_dense_products(*this, host_prune(csr, 0.8, 0));
  });
}

TEST_P(EveryProduct, WithASparseResultHoweverCalled) {
  expect_in_every_setting(*this, GetParam(), [&](const Csr<double>& csr) {
    expect_sparse_products(*this, host_prune(csr, 0.9, 0));
  });
}

TEST_P(EveryProduct, InCheckedMode) {
  check(sparsebridgeSetCheckedMode(handle, 1));
  call_every_product(*this);
  const Csr<double> unsorted = unsorted_with_duplicates(ragged_matrix(20, 30));
  expect_dense_products(*this, unsorted);
  expect_sparse_products(*this, unsorted);
}

TEST_P(EveryProduct, InCheckedModeNamesABadPosition) {
  check(sparsebridgeSetCheckedMode(handle, 1));
  const auto status = HIPSPARSE_STATUS_INVALID_VALUE;
  const Csr<double> pattern = uniform_matrix(4, 4, 2);
  const auto corrupt = [&](const SpmmCase& params, std::vector<Index> generic::Matrix::*array,
                           Index value) {
    SpmmProblem problem(params, pattern);
    (problem.a.*array)[3] = value;
    expect_refused(*this, problem, status, "position 3");
  };
  for (const SpmmCall call : each_spmm_call) {
    SpmmCase params = default_case(call);
    if (call == SpmmCall::hybmv) continue;  // Its arrays were checked when it was filled.
    corrupt(params, &generic::Matrix::major, 1);
    corrupt(params, &generic::Matrix::indices, 4);
    if (!params.is_generic()) continue;
    for (const Format format : {Format::csc, Format::coo_aos, Format::ell, Format::coo}) {
      params.a.format = format;
      corrupt(params, &generic::Matrix::indices, 4);
    }
    check(sparsebridgeSetRoute(handle, SPARSEBRIDGE_ROUTE_VENDOR));
    corrupt(params, &generic::Matrix::major, 0);  // Only this route needs COO in row order.
    check(sparsebridgeSetRoute(handle, GetParam()));
  }
  for (const SparseCall call : each_sparse_call) {
    for (const auto matrix : {&SparseProblem::a, &SparseProblem::b, &SparseProblem::d}) {
      if (matrix == &SparseProblem::d && call != SparseCall::csrgemm2) continue;
      for (const auto array : {&Csr<Number>::offsets, &Csr<Number>::indices}) {
        SparseProblem problem({call}, pattern, pattern);
        (problem.*matrix.*array)[3] = -1;
        expect_refused(*this, problem, status, "position 3");
      }
    }
  }
}

TEST_P(EveryProduct, ThatASolverRepeatsAllocatesOnlyTheFirstTime) {
  AllocationHook hook(handle);
  const auto expect_no_allocation = [&](const std::string& name, const generic::Call& call) {
    check(call());
    hook.countdown = 1;
    EXPECT_EQ(call(), HIPSPARSE_STATUS_SUCCESS) << name;
    EXPECT_EQ(std::exchange(hook.countdown, 0), 1) << name;
  };
  for_each_pointer_mode(*this, [&] {
    for (const VectorCall call : each_vector_call) {
      VectorOperands operands(*this, default_case(call), 3000, random_positions(3000, 2000));
      expect_no_allocation(name_of(default_case(call)), [&] { return operands.run(); });
    }
    for (const SpmmCall call : each_spmm_call) {
      for (const Operation op : {op_n, op_t}) {
        SpmmCase params = default_case(call);
        if (!params.takes_blocks()) params.op_a = op;
        const SpmmProblem problem(params, ragged_matrix(90, 70));
        SpmmOperands operands(*this, problem);
        operands.prepare();
        expect_no_allocation(name_of(params), [&] { return operands.run(); });
      }
    }
  });
}

TEST_P(EveryProduct, ThatWasPreprocessedFollowsWhatChanges) {
  for (const Format format : {Format::csr, Format::csc, Format::coo}) {
    for (const Operation op : {op_n, op_t}) {
      for (const auto& [call, algorithm] : {std::pair<SpmmCall, int>{SpmmCall::spmv, 0},
                                            {SpmmCall::spmv, HIPSPARSE_SPMV_CSR_ALG2},
                                            {SpmmCall::spmm, 0},
                                            {SpmmCall::spmm, HIPSPARSE_SPMM_CSR_ALG1},
                                            {SpmmCall::spmm, HIPSPARSE_SPMM_CSR_ALG3}}) {
        SpmmCase params = default_case(call);
        params.a.format = format;
        params.op_a = op;
        params.algorithm = algorithm;
        expect_changes_after_preprocessing(*this, params);
      }
    }
  }
}

TEST_P(EveryProduct, WithASparseResultSurvivesEachFailedAllocation) {
  AllocationHook hook(handle);  // Its destructor checks for leaks.
  const Csr<double> pattern = unsorted_with_duplicates(ragged_matrix(20, 20));
  for (const SparseCall call : each_sparse_call) {
    const SparseProblem problem({call}, pattern, pattern);
    SCOPED_TRACE(name_of(problem.params));
    if (call == SparseCall::spgemm) {
      SpgemmOperands operands(*this, problem);
      generic::fail_each_allocation(hook.countdown, [&] { return operands.estimate(); });
      generic::fail_each_allocation(hook.countdown, [&] { return operands.compute(); });
      operands.c.allocate();
      generic::fail_each_allocation(hook.countdown, [&] { return operands.copy(); });
      EXPECT_TRUE(close(precision_d, operands.result(), problem.expected()));
    } else {
      LegacySparseOperands operands(*this, problem);
      generic::fail_each_allocation(hook.countdown, [&] { return operands.count(); });
      generic::fail_each_allocation(hook.countdown, [&] { return operands.fill(); });
      EXPECT_TRUE(close(precision_d, operands.result(), problem.expected()));
    }
  }
}

TEST_P(EveryProduct, ReportedCases) {
  const auto product = [&](SpmmCall call, const Csr<Number>& a, const Numbers& x, Number beta,
                           const Numbers& y) {
    SpmmCase params{call};
    params.alpha = 1;
    params.beta = beta;
    SpmmProblem problem(params, with_values(a, [](Number) { return 0.0; }));
    problem.a = stored(a, problem.a, params.precision);
    problem.b.values = x;
    problem.c.values = y;
    SpmmOperands operands(*this, problem);
    operands.prepare();
    check(operands.run());
    return operands.result();
  };
  for (const SpmmCall call :
       {SpmmCall::spmv, SpmmCall::spmm, SpmmCall::csrmv, SpmmCall::csrmm, SpmmCall::hybmv}) {
    SCOPED_TRACE(name_of(SpmmCase{call}));
    EXPECT_EQ(product(call, {1, 2, 0, {0, 3}, {0, 0, 1}, {1, 2, 4}}, {10, 1}, 0, {7}), Numbers{34});
    EXPECT_EQ(product(call, {2, 2, 0, {0, 0, 0}, {}, {}}, {1, 1}, 0.5, {4, 6}), (Numbers{2, 3}));
  }
}

}  // namespace
}  // namespace products

void call_every_product(const TestContext& context) {
  const Csr<double> pattern = products::ragged_matrix(20, 30);
  products::expect_vector_products(context);
  products::expect_dense_products(context, pattern);
  products::expect_sparse_products(context, pattern);
}

}  // namespace clients
