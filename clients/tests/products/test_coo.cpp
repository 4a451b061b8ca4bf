// SpMV and SpMM for COO whose entries come in any order.
#include "products/calls_spmm.hpp"

namespace clients::products {
namespace {

// The vendor route needs the order of the rows, so `auto` takes its place.
class CooProducts : public SpmmTest {
 protected:
  CooProducts() {
    if (GetParam() == SPARSEBRIDGE_ROUTE_VENDOR)
      check(sparsebridgeSetRoute(handle, SPARSEBRIDGE_ROUTE_AUTO));
  }

  using Reorder = std::function<void(std::vector<generic::Entry>&)>;

  void expect_reordered(const SpmmCase& params, const Csr<double>& pattern,
                        const Reorder& reorder) const {
    run_case(*this, name_of(params), [&] {
      SpmmProblem problem(params, pattern);
      const ReferenceSums expected = problem.expected();
      generic::Triplets list = generic::entries_of(problem.a);
      reorder(list.entries);
      problem.a = generic::stored_as(list, params.a);
      SpmmOperands operands(*this, problem);
      operands.prepare();
      check(operands.run());
      return operands.holds(expected);
    });
  }

  const Reorder shuffle = [this](std::vector<generic::Entry>& entries) {
    for (int k = 1; k < std::ssize(entries); ++k)
      std::swap(entries[k], entries[random.below(k + 1)]);
  };
};
RUN_ON_EACH_ROUTE(CooProducts);

TEST_P(CooProducts, OfFourEntriesInEveryOrder) {
  const std::array<Index, 4> rows{2, 0, 1, 0};
  const std::array<Index, 4> columns{0, 1, 1, 2};
  std::array order{0, 1, 2, 3};
  int variant = 0;
  do {
    SpmmCase params{variant % 2 == 0 ? SpmmCall::spmv : SpmmCall::spmm, precision_d, {Format::coo}};
    params.alpha = 1;
    params.beta = 0;
    params.preprocesses = variant % 4 < 2;
    check(sparsebridgeSetCheckedMode(handle, variant++ % 3 == 0 ? 1 : 0));
    SpmmProblem problem(params, random_matrix(3, 3, [](int row) { return row == 0 ? 2 : 1; }));
    Numbers values;
    for (int k = 0; k < 4; ++k) {
      problem.a.major[k] = rows[order[k]];
      problem.a.indices[k] = columns[order[k]];
      values.emplace_back(order[k] + 1);
    }
    problem.a.values = generic::unpack(precision_d.pack(values), generic::f64);
    problem.b.values = {1, 10, 100};
    SpmmOperands operands(*this, problem);
    operands.prepare();
    check(operands.run());
    EXPECT_EQ(operands.result(), (Numbers{420, 30, 1})) << testing::PrintToString(order);
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST_P(CooProducts, OfShuffledEntriesHoweverCalled) {
  for (const SpmmCall call : generic_calls) {
    for (const Format format : {Format::coo, Format::coo_aos}) {
      for (const Operation op : each_operation) {
        expect_reordered(random_case(call, format, op), default_pattern, shuffle);
        expect_reordered(random_case(call, format, op),
                         unsorted_with_duplicates(ragged_matrix(300, 41)), shuffle);
      }
    }
  }
}

// Two rows take turns, so a scan that compared rows at a distance would count terms twice.
TEST_P(CooProducts, OfRunsThatReturnToTheirRow) {
  for (const int run : {1, 3, 31, 64, 300}) {
    const auto interleave = [=](std::vector<generic::Entry>& entries) {
      std::stable_sort(entries.begin(), entries.end(), [=](const auto& a, const auto& b) {
        return a.column / run < b.column / run;
      });
    };
    for (const SpmmCall call : generic_calls)
      expect_reordered(random_case(call, Format::coo), uniform_matrix(2, 900, 900), interleave);
    SpmmCase reproducible = random_case(SpmmCall::spmm, Format::coo);
    reproducible.algorithm = HIPSPARSE_SPMM_COO_ALG2;
    expect_reordered(reproducible, uniform_matrix(2, 900, 900), interleave);
  }
}

// It has several threads on the host, and three rounds of carries on a GPU.
TEST_P(CooProducts, OfManyEntries) {
  const auto large = random_matrix(900, 9000, [](int row) { return row % 200 == 7 ? 9000 : 30; });
  const auto move_last_to_front = [](std::vector<generic::Entry>& entries) {
    std::rotate(entries.begin(), entries.end() - 1, entries.end());
  };
  SpmmCase params{SpmmCall::spmv, precision_d, {Format::coo, 1}};
  params.algorithm = HIPSPARSE_SPMV_COO_ALG2;
  expect_reordered(params, large, move_last_to_front);
  params.op_a = op_t;
  expect_reordered(params, large, shuffle);
}

// With this many terms, a GPU checks the order and gives the rows offsets.
TEST_P(CooProducts, OfManyColumnsInOrderOrNot) {
  const auto pattern = random_matrix(300, 900, [](int row) { return row % 9 == 0 ? 0 : row / 2; });
  for (const bool preprocesses : {false, true}) {
    SpmmCase params = random_case(SpmmCall::spmm, Format::coo);
    params.alpha = some_alpha;
    params.columns = 108;
    params.preprocesses = preprocesses;
    expect(params, pattern);
    expect_reordered(params, pattern, shuffle);
  }
}

// On NVIDIA they then go to our kernels for CSR.
TEST_P(CooProducts, GoToTheVendorOnlyOnceTheirOrderIsKnown) {
  const bool has_vendor = GetParam() == SPARSEBRIDGE_ROUTE_VENDOR &&
                          sparsebridgeGetBackend() == SPARSEBRIDGE_BACKEND_AMD;
  for (const bool preprocesses : {false, true}) {
    SpmmCase params{SpmmCall::spmv, precision_d, {Format::coo}};
    params.preprocesses = preprocesses;
    expect_reordered(params, default_pattern, shuffle);
    EXPECT_EQ(handle.last_route(), SPARSEBRIDGE_ROUTE_NATIVE);
    expect(params);
    EXPECT_EQ(handle.last_route(),
              has_vendor && preprocesses ? SPARSEBRIDGE_ROUTE_VENDOR : SPARSEBRIDGE_ROUTE_NATIVE);
  }
}

}  // namespace
}  // namespace clients::products
