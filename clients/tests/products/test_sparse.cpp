// Sums and products of CSR matrices against their references.
#include "products/calls_spgemm.hpp"
#include "support/call_checks.hpp"

namespace clients::products {
namespace {

// A is [1 2; 0 3], and B is [0 -2; 5 1].
TEST(ProductReferences, OfSparseResults) {
  const Csr<Number> a{2, 2, 1, {1, 3, 4}, {2, 1, 2}, {2, 1, 3}};
  const Csr<Number> b{2, 2, 0, {0, 1, 3}, {1, 0, 1}, {-2, 5, 1}};
  const auto params = [](const Csr<ReferenceSum>& actual, const Csr<Number>& expected) {
    return same(with_values(actual, [](const ReferenceSum& sum) { return sum.value + 0.0; }),
                expected);
  };
  EXPECT_TRUE(
      params(host_csrgeam(2, a, 2, b, 0), {2, 2, 0, {0, 2, 4}, {0, 1, 0, 1}, {2, 0, 10, 8}}));
  EXPECT_TRUE(params(host_csrgemm(a, b, 1), {2, 2, 1, {1, 3, 5}, {1, 2, 1, 2}, {10, 0, 15, 3}}));
  EXPECT_TRUE(
      params(host_csrgemm2(2, a, a, 1, b, 0), {2, 2, 0, {0, 2, 4}, {0, 1, 0, 1}, {2, 14, 5, 19}}));
  EXPECT_TRUE(
      params(host_csrgemm2({}, a, a, 3, b, 0), {2, 2, 0, {0, 1, 3}, {1, 0, 1}, {-6, 15, 3}}));
}

class SparseProducts : public ProductTest {
 protected:
  // It also sets a random pointer mode.
  SparseCase random_case(SparseCall call) {
    SparseCase params{call, random_choice(each_precision, random)};
    for (Layout* layout : {&params.a, &params.b, &params.c}) layout->base = random.below(2);
    params.d_base = random.below(2);
    set_scalars_on_device(random_bool(random));
    return params;
  }

  void expect(const SparseProblem& problem) const { expect_product(*this, problem); }
};
RUN_ON_EACH_ROUTE(SparseProducts);

TEST_P(SparseProducts, InEachPrecisionAndBase) {
  for (const SparseCall call : each_sparse_call) {
    for (int bits = 0; bits < 12; ++bits) {
      SparseCase params = random_case(call);
      // The last four have one base throughout, which is all that some vendors take.
      const int bases = bits < 8 ? bits : bits % 2 * 7;
      params.precision = each_precision[bits % 4];
      params.a.base = bases & 1;
      params.b.base = bases >> 1 & 1;
      params.c.base = bases >> 2;
      if (bits >= 8) params.d_base = params.c.base;
      expect(default_problem(params));
    }
  }
}

TEST_P(SparseProducts, OfAwkwardPatterns) {
  const auto unsorted = [](int rows, int columns) {
    return unsorted_with_duplicates(ragged_matrix(rows, columns));
  };
  for (const auto& [name, pattern] : product_patterns()) {
    SCOPED_TRACE(name);
    for (const SparseCall call : each_sparse_call) {
      const bool is_sum = SparseCase{call}.is_sum();
      const auto left =
          unsorted(is_sum ? pattern.rows : 5, is_sum ? pattern.columns : pattern.rows);
      expect({random_case(call), left, pattern, true});
      SCOPED_TRACE("as A");
      expect({random_case(call), pattern, is_sum ? pattern : unsorted(pattern.columns, 6), true});
    }
  }
}

TEST_P(SparseProducts, WithResultRowsOfManyLengths) {
  const auto left = random_matrix(8, 150, [](int row) { return 1 << row; });
  for (const int columns : {40, 1000000}) {
    SCOPED_TRACE(std::to_string(columns) + " columns");
    const auto right = uniform_matrix(150, columns, 35);
    for (const auto call : {SparseCall::csrgemm2, SparseCall::spgemm})
      expect({{call}, left, right});
    const auto rows = [&](int shift) {
      return random_matrix(12, columns, [=](int row) { return 1 << (row + shift) % 12; });
    };
    expect({{SparseCall::csrgeam2}, rows(0), rows(1)});
  }
}

TEST_P(SparseProducts, LargeEnoughForSeveralThreads) {
  const auto large = random_matrix(3000, 2500, [](int row) { return 40 + row % 60; });
  expect({{SparseCall::csrgeam2}, large, ragged_matrix(3000, 2500)});
  expect({{SparseCall::spgemm}, large, uniform_matrix(2500, 300, 1)});
}

TEST_P(SparseProducts, OfManyTerms) {
  const auto left = random_matrix(40, 120, [](int row) { return row % 7 == 3 ? 0 : 90; });
  expect({{SparseCall::csrgemm2}, left, uniform_matrix(120, 130, 100)});
}

TEST_P(SparseProducts, SumsOfLongUnsortedRows) {
  const auto rows = [](int shift) {
    return random_matrix(4, 3000, [=](int row) { return (row + shift) % 4 * 450; });
  };
  expect({{SparseCall::csrgeam2}, unsorted_with_duplicates(rows(0)), rows(1), true});
}

// The vendors take only sorted rows, so the one flaw has to be found wherever it is.
TEST_P(SparseProducts, WithOneDuplicateAnywhere) {
  const auto sorted = random_matrix(8, 8, [](int row) { return row % 3 * 2; });
  for (int row = 0; row < sorted.rows; ++row) {
    for (int entry = sorted.start(row) + 1; entry < sorted.end(row); ++entry) {
      SCOPED_TRACE("at " + std::to_string(entry));
      auto flawed = sorted;
      flawed.indices[entry] = flawed.indices[entry - 1];
      for (const auto call : {SparseCall::csrgeam2, SparseCall::spgemm}) {
        expect({{call}, flawed, sorted, true});
        EXPECT_EQ(handle.last_route(), SPARSEBRIDGE_ROUTE_NATIVE);
        expect({{call}, sorted, flawed, true});
        EXPECT_EQ(handle.last_route(), SPARSEBRIDGE_ROUTE_NATIVE);
      }
    }
  }
}

TEST_P(SparseProducts, KeepEntriesThatComeToZero) {
  for (const SparseCall call : each_sparse_call) {
    SparseCase params = random_case(call);
    params.alpha = params.beta = 1;
    SparseProblem problem(params, uniform_matrix(2, 2, 2), uniform_matrix(2, 2, 2));
    problem.a.values = {1, 1, 0, 2};
    problem.b.values = {-1, 3, 1, -3};
    std::fill(problem.d.values.begin(), problem.d.values.end(), 0);
    EXPECT_EQ(problem.expected().values.at(0).value, 0.0);
    expect(problem);
    params.alpha = params.beta = 0;
    expect(default_problem(params));
  }
}

TEST_P(SparseProducts, Csrgemm2LeavesOutATermWithoutItsScalar) {
  for (const auto scalar : {&SparseCase::alpha, &SparseCase::beta}) {
    for (const Precision precision : each_precision) {
      SparseCase params = random_case(SparseCall::csrgemm2);
      params.precision = precision;
      (params.*scalar).reset();
      expect({params, ragged_matrix(21, 17), ragged_matrix(17, 29), precision.is_double});
    }
  }
}

TEST_P(SparseProducts, MayBeFilledAgainWithOtherValues) {
  for (const SparseCall call :
       {SparseCall::csrgeam, SparseCall::csrgeam2, SparseCall::csrgemm, SparseCall::csrgemm2}) {
    SparseProblem problem = default_problem({call});
    SCOPED_TRACE(name_of(problem.params));
    LegacySparseOperands operands(*this, problem);
    check(operands.count());
    check(operands.fill());
    problem.a.values = precision_d.random_numbers(problem.a.values.size(), random);
    problem.params.beta = 3;
    const OutputNumbers values(queue, precision_d, problem.a.values);
    operands.a.values = {values.data()};
    check(operands.fill());
    EXPECT_TRUE(close(precision_d, operands.result(), problem.expected()));
  }
}

TEST_P(SparseProducts, SpgemmOfEachWidthAndAlgorithm) {
  for (const auto& widths : each_width) {
    for (int which = 0; which < 4; ++which) {
      SparseCase params = random_case(SparseCall::spgemm);
      const std::array layouts{&params.a, &params.b, &params.c};
      for (int k = 0; k < 3; ++k) {
        if (which == k || which == 3)
          std::tie(layouts[k]->offset_bytes, layouts[k]->index_bytes) = widths;
      }
      expect(default_problem(params));
    }
  }
  for (int algorithm = HIPSPARSE_SPGEMM_DEFAULT; algorithm <= HIPSPARSE_SPGEMM_ALG3; ++algorithm) {
    SparseCase params{SparseCall::spgemm};
    params.algorithm = static_cast<hipsparseSpGEMMAlg_t>(algorithm);
    expect(default_problem(params));
  }
}

TEST_P(SparseProducts, SpgemmMayBeRepeatedForNewValues) {
  for_each_pointer_mode(*this, [&] {
    SparseProblem problem = default_problem({SparseCall::spgemm});
    SpgemmOperands operands(*this, problem);
    const generic::OutputMatrix a(queue, operands.as_matrix(problem.a, {}));
    const OutputNumbers values(queue, precision_d, problem.a.values);
    check(hipsparseSpMatSetValues(a, values));
    operands.mat_a = a;
    check(operands.estimate());
    for (int run = 0; run < 3; ++run) {
      check(operands.compute());
      operands.c.allocate();
      check(operands.copy());
      EXPECT_TRUE(close(precision_d, operands.result(), problem.expected())) << "in run " << run;
      problem.a.values = precision_d.random_numbers(problem.a.values.size(), random);
      problem.params.alpha = run + 2;
      values.set(problem.a.values);
    }
  });
}

TEST_P(SparseProducts, SpgemmReadsTheOldValuesUnlessBetaIsZero) {
  for (const Precision precision : each_precision) {
    for (const Number beta : {Number{0}, precision.round(some_beta)}) {
      set_scalars_on_device(random_bool(random));
      const SparseProblem problem = default_problem({SparseCall::spgemm, precision});
      run_case(*this, name_of(problem.params) + ", beta " + testing::PrintToString(beta), [&] {
        Csr<Number> old =
            with_values(problem.expected(), [](ReferenceSum) { return not_a_number; });
        if (beta != 0.0) old.values = precision.random_numbers(old.values.size(), random);
        SpgemmOperands operands(*this, problem);
        const generic::OutputMatrix c(queue, operands.as_matrix(old, {}));
        const generic::Matrix before = c.get();
        operands.mat_c = c;
        operands.beta = beta;
        check(operands.estimate());
        check(operands.compute());
        EXPECT_TRUE(same(c.get(), before));
        check(operands.copy());
        const auto expected =
            beta == 0.0 ? problem.expected()
                        : host_csrgemm2(problem.params.alpha, problem.a, problem.b, beta, old, 0);
        return close(precision, operands.as_csr(c.get()), expected);
      });
    }
  }
}

TEST_P(SparseProducts, SpgemmSurvivesANewRouteAtAnyCall) {
  const SparseProblem problem = default_problem({SparseCall::spgemm});
  for (const bool changes_back : {false, true}) {
    check(sparsebridgeSetRoute(handle, GetParam()));
    SpgemmOperands operands(*this, problem);
    check(operands.estimate());
    check(sparsebridgeSetRoute(handle, other_route(GetParam())));
    check(operands.compute());
    if (changes_back) check(sparsebridgeSetRoute(handle, GetParam()));
    operands.c.allocate();
    check(operands.copy());
    EXPECT_TRUE(close(precision_d, operands.result(), problem.expected()))
        << "changes back: " << changes_back;
  }
}

}  // namespace
}  // namespace clients::products
