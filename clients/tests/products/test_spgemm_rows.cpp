// Sparse products whose rows reach each of a GPU's methods, and the memory that they take.
#include "products/calls_reuse.hpp"
#include "products/calls_spgemm.hpp"
#include "support/allocation_hook.hpp"

namespace clients::products {
namespace {

using Rows = std::vector<std::vector<int>>;

Csr<double> matrix_of(const Rows& rows, int columns) {
  Csr<double> csr{static_cast<int>(rows.size()), columns, 0, {0}, {}, {}};
  for (const std::vector<int>& row : rows) {
    csr.indices.insert(csr.indices.end(), row.begin(), row.end());
    csr.offsets.push_back(csr.entries());
  }
  csr.values.resize(csr.entries());
  return csr;
}

struct Factors {
  Csr<double> left;
  Csr<double> right;
};

// A row of the product for each length, from three rows of B that overlap. Its columns are
// `spacing` apart.
Factors with_row_lengths(const std::vector<int>& lengths, int spacing) {
  Rows left;
  Rows right;
  for (const int length : lengths) {
    const auto first = static_cast<int>(right.size());
    left.push_back({first, first + 1, first + 2});
    right.resize(first + 3);
    for (int k = 0; k < length; ++k) {
      right[first + k % 3].push_back(k * spacing + first);
      if (k % 2 == 0) right[first + (k + 1) % 3].push_back(k * spacing + first);
    }
  }
  const auto inner = static_cast<int>(right.size());
  return {matrix_of(left, inner), matrix_of(right, std::ranges::max(lengths) * spacing + inner)};
}

class SpgemmRows : public ProductTest {
 protected:
  // Through SpGEMM, csrgemm2 and SpGEMMreuse.
  void expect_each_call(const Factors& factors, Precision precision = precision_d) {
    const SparseCase params = with_random_layouts({SparseCall::spgemm, precision}, random);
    expect_product(*this, {params, factors.left, factors.right});
    expect_product(*this, {{SparseCall::csrgemm2, precision}, factors.left, factors.right});
    run_case(*this, "reuse of " + name_of(params), [&] {
      ReuseCalls calls(*this, {params, factors.left, factors.right});
      calls.prepare();
      const auto result = calls.computes(some_alpha, 0, random);
      return result ? calls.computes(1, some_beta, random) : result;
    });
  }
};
RUN_ON_EACH_ROUTE(SpgemmRows);

TEST_P(SpgemmRows, AroundTheSizeOfEachTable) {
  const std::vector lengths{0,   1,   16,  17,  32,  33,  96,  97,  128,  129,
                            256, 257, 384, 385, 512, 513, 768, 769, 1024, 1025};
  for (const Precision precision : each_precision)
    expect_each_call(with_row_lengths(lengths, precision.is_double ? 1 : 1024), precision);
}

// The first has more groups of 32 columns than one bitmap holds, and the second several windows.
TEST_P(SpgemmRows, ThatAreLongAndWide) {
  for (const int spacing : {40, 1500}) expect_each_call(with_row_lengths({4500, 5, 600}, spacing));
}

TEST_P(SpgemmRows, ThatAreScatteredOverAllColumnsOfAnInt) {
  const Factors factors = with_row_lengths({900, 40}, 2'386'000);
  expect_product(*this, {{SparseCall::spgemm}, factors.left, factors.right});
}

// A GPU tries a table, since so many terms are often far fewer entries.
TEST_P(SpgemmRows, WhoseTermsAllDiffer) {
  Rows right(20);
  for (int k = 0; k < 900; ++k) right[k % 20].push_back(3 * k);
  expect_each_call({matrix_of({host_identity(20), {1}}, 20), matrix_of(right, 2700)});
}

// The same in so wide a matrix that the rows which overflow are better sorted.
TEST_P(SpgemmRows, WhoseTermsAllDifferAndAreScattered) {
  Rows right(20);
  for (int k = 0; k < 900; ++k) right[k % 20].push_back(2'386'000 * k);
  expect_product(*this, {{SparseCall::spgemm},
                         matrix_of(Rows(30, host_identity(20)), 20),
                         matrix_of(right, 2'147'000'000)});
}

// A repeated product then keeps no record of its terms.
TEST_P(SpgemmRows, OfManyTermsInFewColumns) {
  expect_each_call(
      {matrix_of({{2, 3}, host_identity(1100), {}}, 1100), uniform_matrix(1100, 20, 5)});
}

// A GPU then sorts the terms instead, on the emulation in several bands of rows.
TEST_P(SpgemmRows, OfWhichOneWouldHoldUpTheRest) {
  expect_each_call(
      {matrix_of({{2}, host_identity(4000), {}, {5}}, 4000), uniform_matrix(4000, 90, 70)});
}

// cuSPARSE promises that too, in any mode.
TEST_P(SpgemmRows, HaveTheSameBitsOnEveryRun) {
  check(sparsebridgeSetRoute(handle, SPARSEBRIDGE_ROUTE_NATIVE));
  const auto left = random_matrix(6, 200, [](int row) { return 1 + row * 39; });
  const SparseProblem problem({SparseCall::spgemm, precision_s}, left,
                              uniform_matrix(200, 900, 60));
  const Csr<Number> first = sparse_result(*this, problem);
  for (int run = 0; run < 3; ++run) EXPECT_TRUE(same(sparse_result(*this, problem), first));
}

// There are 30 terms for each entry of the result.
TEST_P(SpgemmRows, TakeLittleMoreMemoryThanTheResult) {
  check(sparsebridgeSetRoute(handle, SPARSEBRIDGE_ROUTE_NATIVE));
  const int rows = 100;
  for (const SparseCall call : {SparseCall::spgemm, SparseCall::csrgemm}) {
    const SparseProblem problem({call}, uniform_matrix(rows, 80, 50), uniform_matrix(80, 100, 60));
    const AllocationHook hook(handle);
    const Csr<Number> result = sparse_result(*this, problem);
    const std::size_t held = call == SparseCall::spgemm ? 12 * result.entries() : 0;
    EXPECT_LE(hook.peak_bytes, held + 96 * rows + 8192) << name_of(problem.params);
  }
}

}  // namespace
}  // namespace clients::products
