// Reproducible mode: every product gives the same bits on every run.
#include "products/calls_sddmm.hpp"
#include "products/calls_spgemm.hpp"
#include "products/calls_vectors.hpp"
#include "products/mixed_product.hpp"
#include "products/spmm_sequences.hpp"
#include "support/allocation_hook.hpp"
#include "support/argument_checker.hpp"
#include "support/environment.hpp"

namespace clients::products {
namespace {

int reproducible_mode(const Handle& handle) {
  int enabled = -1;
  check(sparsebridgeGetReproducibleMode(handle, &enabled));
  return enabled;
}

TEST(ReproducibleSetting, ComesFromTheEnvironmentUntilItIsSet) {
  for (const auto& [value, enabled] : {std::pair("", 0), std::pair("0", 0), std::pair("1", 1)}) {
    const TestContext context = created_with("SPARSEBRIDGE_REPRODUCIBLE", value);
    EXPECT_EQ(reproducible_mode(context.handle), enabled);
    check(sparsebridgeSetReproducibleMode(context.handle, 1 - enabled));
    EXPECT_EQ(reproducible_mode(context.handle), 1 - enabled);
  }
}

TEST(ReproducibleSetting, RefusesAnyOtherValue) {
  const Handle handle;
  ArgumentChecker checker;
  {
    const int enabled = 1;
    CHECK_ARGUMENTS(sparsebridgeSetReproducibleMode, handle, enabled);
  }
  int* const enabled = &checker.count;
  CHECK_ARGUMENTS(sparsebridgeGetReproducibleMode, handle, enabled);
  const Variable variable("SPARSEBRIDGE_REPRODUCIBLE", "yes");
  hipsparseHandle_t refused_handle = nullptr;
  EXPECT_TRUE(failed_with(hipsparseCreate(&refused_handle), HIPSPARSE_STATUS_INVALID_VALUE,
                          "SPARSEBRIDGE_REPRODUCIBLE is "));
}

class Reproducible : public SpmmTest {
 protected:
  Reproducible() { set_mode(1); }

  void set_mode(int enabled) const { check(sparsebridgeSetReproducibleMode(handle, enabled)); }

  // The mode is set only after the size query and the preprocessing.
  void expect_same_bits(const SpmmProblem& problem) const {
    SCOPED_TRACE(name_of(problem.params));
    SpmmOperands operands(*this, problem);
    set_mode(0);
    operands.prepare();
    set_mode(1);
    check(operands.run());
    EXPECT_EQ(handle.last_route(), SPARSEBRIDGE_ROUTE_NATIVE);
    EXPECT_TRUE(operands.holds(problem.expected()));
    expect_same_bits_again(operands);
  }

  static SpmmCase with_work(SpmmCase params) {
    params.alpha = some_alpha;
    return params;
  }

  // Many threads add to each row and each column.
  const Csr<double> crowded = uniform_matrix(150, 60, 40);
};
RUN_ON_EACH_ROUTE(Reproducible);

TEST_P(Reproducible, HoldsForEachCallFormatAndOperation) {
  for_each_call_and_format([&](const SpmmCase& params) {
    expect_same_bits(
        {with_work(params), params.a.format == Format::bsr ? default_pattern : crowded});
  });
}

TEST_P(Reproducible, HoldsForTransposesOfPaddedFormats) {
  for (const SpmmCall call : generic_calls) {
    for (const Layout layout : {generic::sliced_ell_layout(8), generic::blocked_ell_layout(2)}) {
      SpmmCase params = with_work(random_case(call, layout.format, op_h));
      params.a = layout;
      expect_same_bits({params, default_pattern});
    }
  }
}

TEST_P(Reproducible, HoldsForShuffledCoo) {
  for (const SpmmCall call : generic_calls) {
    SpmmProblem problem(with_work(random_case(call, Format::coo)), crowded);
    generic::Triplets list = generic::entries_of(problem.a);
    for (int k = 1; k < std::ssize(list.entries); ++k)
      std::swap(list.entries[k], list.entries[random.below(k + 1)]);
    problem.a = generic::stored_as(list, problem.params.a);
    problem.params.preprocesses = false;
    check(sparsebridgeSetCheckedMode(handle, call == SpmmCall::spmv ? 1 : 0));
    expect_same_bits(problem);
  }
}

TEST_P(Reproducible, HoldsForASymmetricMatrix) {
  Csr<double> lower = uniform_matrix(90, 90, 30);
  for (int row = 0; row < lower.rows; ++row) {
    for (int k = lower.start(row); k < lower.end(row); ++k) lower.indices[k] %= row + 1;
  }
  SpmmCase params = with_work(random_case(SpmmCall::csrmv));
  params.matrix_type = HIPSPARSE_MATRIX_TYPE_SYMMETRIC;
  expect_same_bits({params, lower});
}

TEST_P(Reproducible, TakesBatchesAndAwkwardPatterns) {
  for (const Format format : {Format::csc, Format::coo}) {
    for (const Sharing a : {Sharing::nothing, Sharing::by_count})
      expect_batch(*this, random_case(SpmmCall::spmm, format), a, Sharing::nothing);
    for (const NamedMatrix& each : product_patterns())
      expect(random_case(SpmmCall::spmv, format), each.matrix);
  }
}

// The float sums and the sorted copy then both lie in scratch memory.
TEST_P(Reproducible, TakesNarrowResultsWithoutAWorkspace) {
  for (const SpmmCall call : generic_calls) {
    for (const Format format : {Format::csc, Format::coo}) {
      SpmmCase params = with_work(random_case(call, format));
      params.uses_const_and_null = true;
      expect_mixed_product(*this, spmm_mixtures[4], params, crowded);
    }
  }
}

TEST_P(Reproducible, AllocatesOnlyTheFirstTime) {
  AllocationHook hook(handle);
  for (const Format format : formats) {
    const SpmmProblem problem(with_work(random_case(SpmmCall::spmv, format, op_t)), crowded);
    SpmmOperands operands(*this, problem);
    operands.prepare();
    check(operands.run());
    hook.countdown = 1;
    EXPECT_EQ(operands.run(), HIPSPARSE_STATUS_SUCCESS) << name_of(problem.params);
    EXPECT_EQ(std::exchange(hook.countdown, 0), 1) << name_of(problem.params);
  }
}

// The native code of these always adds in a fixed order.
TEST_P(Reproducible, TakesTheOtherProductsFromTheVendor) {
  queue.next_offset = [] { return 0; };
  sampled::expect_product(*this);
  EXPECT_EQ(handle.last_route(), SPARSEBRIDGE_ROUTE_NATIVE);
  expect_product(*this, default_case(VectorCall::spvv), 9, {1, 4, 7});
  EXPECT_EQ(handle.last_route(), SPARSEBRIDGE_ROUTE_NATIVE);
  expect_product(*this, default_problem({SparseCall::csrgemm}));
  EXPECT_EQ(handle.last_route(), SPARSEBRIDGE_ROUTE_NATIVE);
}

}  // namespace
}  // namespace clients::products
