// Products whose sizes pass the limits of an int, or of a GPU's grid.
#include "products/refusals.hpp"
#include "support/large_arrays.hpp"

namespace clients::products {
namespace {

class LargeProducts : public generic::LargeTest {};
RUN_ON_EACH_ROUTE(LargeProducts);

TEST_P(LargeProducts, RefuseMoreEntriesThanAnIntCounts) {
  if (is_dry_run()) GTEST_SKIP() << "a smaller product would fit";
  constexpr int side = 46341;
  const SparseProblem problem({SparseCall::csrgemm}, uniform_matrix(side, 1, 1),
                              uniform_matrix(1, side, side));
  const auto status = HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES;
  expect_refused(*this, problem, status, "entries");
  SparseProblem through_descriptors = problem;
  through_descriptors.params.call = SparseCall::spgemm;
  expect_refused(*this, through_descriptors, status, "entries");
}

// A column times a row, with 64-bit indices.
TEST_P(LargeProducts, OfMoreEntriesThanAnIntCounts) {
  const auto side = static_cast<int>(scaled(47000));
  const Index entries = Index{side} * side;
  const Layout wide{Format::csr, 0, 8, 8};
  SparseProblem problem({SparseCall::spgemm, precision_s, wide, wide, wide, 0, 1},
                        uniform_matrix(side, 1, 1), uniform_matrix(1, side, side));
  for (int k = 0; k < side; ++k) {
    problem.a.values[k] = k % 7;
    problem.b.values[k] = k % 11;
  }
  check(sparsebridgeSetRoute(handle, SPARSEBRIDGE_ROUTE_NATIVE));
  SpgemmOperands operands(*this, problem);
  check(operands.count());
  const generic::LargeArray<Index> offsets(queue, side + 1);
  const generic::LargeArray<Index> columns(queue, entries);
  const generic::LargeArray<float> values(queue, entries);
  check(hipsparseCsrSetPointers(operands.c, offsets.at(0), columns.at(0), values.at(0)));
  check(operands.copy());
  EXPECT_TRUE(offsets.follows([&](Index row) { return row * side; }));
  EXPECT_TRUE(columns.follows([&](Index entry) { return entry % side; }));
  EXPECT_TRUE(values.follows([&](Index entry) { return entry / side % 7 * (entry % side % 11); }));
}

TEST_P(LargeProducts, OfMoreColumnsThanAGridHasRows) {
  for (const double columns : {70001.0, 2200001.0}) {
    for (const Operation op : {op_n, op_h}) {
      for (const bool by_row : {false, true}) {
        for (const Format format : {Format::csr, Format::coo}) {
          SpmmCase params{SpmmCall::spmm, precision_d, {format}, op};
          params.b = params.c = dense_layout(by_row, 0);
          params.columns = static_cast<int>(scaled(columns));
          expect_product(*this, params, uniform_matrix(2, 2, 1));
        }
      }
    }
    SpmmCase blocked = default_case(SpmmCall::bsrmm);
    blocked.columns = static_cast<int>(scaled(columns));
    expect_product(*this, blocked, uniform_matrix(1, 1, 1));
  }
}

}  // namespace
}  // namespace clients::products
