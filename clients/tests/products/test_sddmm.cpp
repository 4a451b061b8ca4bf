// The results of SDDMM.
#include "products/calls_sddmm.hpp"
#include "products/reference_sddmm.hpp"
#include "support/arithmetic.hpp"

namespace clients::sampled {
namespace {

using generic::dense_layout;
using generic::Layout;

ON_EACH_ROUTE(Sddmm);

generic::Matrix by_rows(generic::ValueType type, int rows, const std::vector<double>& numbers) {
  const generic::Index columns = std::ssize(numbers) / rows;
  return {{dense_layout(true, 0), type, rows, columns}, {}, {}, values_of(type, numbers)};
}

// C's values after C = alpha A B + beta C, with scalars of float.
std::vector<generic::Value> sampled_values(const TestContext& context, float alpha,
                                           const generic::Matrix& a, const generic::Matrix& b,
                                           float beta, const generic::Matrix& c) {
  const generic::InputMatrix left(context.queue, a);
  const generic::InputMatrix right(context.queue, b);
  const generic::OutputMatrix result(context.queue, c);
  check(hipsparseSDDMM(context.handle, op_n, op_n, &alpha, left, right, &beta, result, HIP_R_32F,
                       HIPSPARSE_SDDMM_ALG_DEFAULT, null));
  return result.get().values;
}

TEST_P(Sddmm, MatchesALiteralExample) {
  using generic::f32;
  const auto a = by_rows(f32, 2, {1, 2, 3, 4});
  const auto b = by_rows(f32, 2, {5, 6, 7, 8, 9, 10});
  const generic::Matrix c{{{}, f32, 2, 3, 3}, {0, 2, 3}, {2, 0, 1}, values_of(f32, {1, 2, 3})};
  const auto expected = values_of(f32, {53, 40, 105});
  EXPECT_EQ(host_sddmm(2, {a, op_n}, {b, op_n}, -1, c), expected);
  EXPECT_EQ(sampled_values(*this, 2, a, b, -1, c), expected);
}

TEST(SddmmReference, TransposesAndConjugates) {
  using generic::c64;
  const generic::Matrix column{
      {dense_layout(false, 0), c64, 2, 1}, {}, {}, {value_of(c64, {1, 2}), value_of(c64, {0, 3})}};
  const generic::Matrix c{{{}, c64, 1, 1, 1}, {0, 1}, {0}, {value_of(c64, NAN)}};
  EXPECT_EQ(number_of(c64, host_sddmm(1, {column, op_h}, {column, op_n}, 0, c)[0]), Number(14));
  EXPECT_EQ(number_of(c64, host_sddmm(1, {column, op_t}, {column, op_n}, 0, c)[0]), Number(-12, 4));
}

// In either narrow type, 2048 + 1 is 2048.
TEST_P(Sddmm, AddsNarrowProductsInFloat) {
  std::vector<double> row(257, 1);
  row[0] = 2048;
  for (const generic::ValueType type : {generic::f16, generic::bf16}) {
    const generic::Matrix c{{{}, type, 1, 1, 1}, {0, 1}, {0}, values_of(type, {0})};
    EXPECT_EQ(sampled_values(*this, 1, by_rows(type, 1, row),
                             by_rows(type, 257, std::vector<double>(257, 1)), 0, c),
              values_of(type, {2304}))
        << type.name;
  }
}

TEST_P(Sddmm, KeepsInfinityToTheEntriesThatMeetIt) {
  using generic::f32;
  const auto a = by_rows(f32, 2, {INFINITY, 1, 1, 1, 1, 1, 2, 3, 4, 5});
  const auto b = by_rows(f32, 5, {INFINITY, 1, 1, 1, 1, 1, 1, 1, 1, 1});
  const generic::Matrix c{{{}, f32, 2, 2, 2}, {0, 1, 2}, {1, 1}, values_of(f32, {0, 0})};
  EXPECT_EQ(sampled_values(*this, 1, a, b, 0, c), values_of(f32, {INFINITY, 15}));
}

TEST_P(Sddmm, TakesEveryFormatAndType) {
  Random random(1);
  std::vector<Layout> layouts(generic::each_layout.begin(), generic::each_layout.end());
  std::erase_if(layouts, [](const Layout& layout) { return layout.format > generic::Format::ell; });
  layouts.push_back({generic::Format::bsr, 0, 4, 4, {1, 1, false}});
  for (const Layout& layout : layouts) {
    for (const Types& types : each_combination) {
      const auto factor = [&] {
        return Factor{random_choice(each_operation, random),
                      dense_layout(random_bool(random), random.below(2) * 3)};
      };
      set_scalars_on_device(random_bool(random));
      expect_product(*this, {.types = types,
                             .layout = with_random_indexing(layout, random),
                             .a = factor(),
                             .b = factor(),
                             .rows = 19,
                             .columns = 28,
                             .depth = 1 + random.below(40),
                             .beta = random.below(3) == 0 ? 0 : Number(-3, 2),
                             .preprocesses = random_bool(random),
                             .has_buffer = random_bool(random)});
    }
  }
}

TEST_P(Sddmm, TakesEveryOrderAndOperation) {
  std::vector<Factor> factors;
  for (const auto operation : each_operation) {
    for (const bool row_major : {false, true})
      factors.push_back({operation, dense_layout(row_major, 2)});
  }
  for (const Factor& a : factors) {
    for (const Factor& b : factors) {
      expect_product(*this, {.types = each_combination[2], .a = a, .b = b});
      expect_product(*this, {.layout = {generic::Format::csc, 1}, .a = a, .b = b});
    }
  }
}

TEST_P(Sddmm, TakesEveryIndexing) {
  for (const generic::Indexing indexing :
       {generic::Indexing{1, 4, 4}, {0, 4, 8}, {1, 8, 4}, {0, 8, 8}, {1, 8, 8}}) {
    expect_product(*this, {.layout = with_indexing(Layout{}, indexing)});
  }
}

// Each number of lanes, with and without a rest after the wide loads.
TEST_P(Sddmm, TakesEveryDepth) {
  for (const int depth : {0, 1, 2, 3, 4, 7, 8, 16, 33, 64, 136, 520, 1100}) {
    for (const int combination : {0, 3, 6}) {
      for (const bool row_major : {false, true}) {
        expect_product(*this, {.types = each_combination[combination],
                               .a = {op_n, dense_layout(true, -depth & 7)},
                               .b = {op_n, dense_layout(row_major, -depth & 7)},
                               .rows = 5,
                               .columns = 9,
                               .depth = depth,
                               .entries = 22});
      }
    }
  }
}

TEST_P(Sddmm, TakesEmptyAndOddShapes) {
  for (const auto& [name, matrix] : edge_case_matrices()) {
    SCOPED_TRACE(name);
    expect_product(*this, {.types = each_combination[0], .depth = 3, .pattern = matrix});
    if (matrix.entries() < 1000)
      expect_product(*this, {.layout = {generic::Format::coo}, .pattern = matrix});
  }
}

// Too few of the rows are used for a transposed copy to pay.
TEST_P(Sddmm, ReadsAFewRowsOfLargeFactorsWhereTheyLie) {
  const Case params{.a = {op_n, dense_layout(false, 0)}, .rows = 700, .columns = 900, .entries = 9};
  expect_product(*this, params);
  if (GetParam() == SPARSEBRIDGE_ROUTE_NATIVE) {
    EXPECT_LT(Problem(*this, params).buffer_size(), sizeof(double) * params.rows * params.depth);
  }
}

TEST_P(Sddmm, TakesManyTilesAndThreads) {
  for (const auto format : {generic::Format::csr, generic::Format::ell}) {
    expect_product(*this, {.types = each_combination[0],
                           .layout = {format},
                           .rows = 2100,
                           .columns = 1900,
                           .depth = 36,
                           .entries = format == generic::Format::csr ? 20000 : 3000});
  }
}

// A GPU gives deep products more lanes, and finds the rows of many tiles beforehand.
TEST_P(Sddmm, TakesDeepProductsAndUnevenRows) {
  const auto uneven = [](int rows) {
    return random_matrix(rows, 3000, [](int row) { return row == 5 ? 3000 : row % 5 * (row % 3); });
  };
  for (const int depth : {128, 260})
    expect_product(*this, {.types = each_combination[0], .depth = depth, .pattern = uneven(60)});
  expect_product(*this, {.depth = 2, .pattern = uneven(20'000)});
}

TEST_P(Sddmm, TakesARowThatDuplicatesMakeLongerThanTheMatrixIsWide) {
  Csr<double> csr{100, 3, 0, std::vector<int>(101, 200), {}, std::vector<double>(200)};
  csr.offsets[0] = 0;
  for (int k = 0; k < 200; ++k) csr.indices.push_back(k % 3);
  expect_product(*this, {.pattern = csr});
}

// A vendor's grid may not reach that far. Ours is split by entries.
TEST_P(Sddmm, TakesVeryTallAndVeryWideMatrices) {
  const int many = GetParam() == SPARSEBRIDGE_ROUTE_VENDOR ? 2'200'000 : 70'000;
  expect_product(*this, {.types = each_combination[0], .rows = many, .columns = 2, .depth = 1});
  expect_product(*this, {.types = each_combination[0], .rows = 2, .columns = many, .depth = 1});
}

TEST_P(Sddmm, TakesBlocksOfEachPowerOfTwo) {
  for (int side = 2; side <= 128; side *= 2) {
    const int by_columns = side < 32 ? 6 + side % 3 % 2 : 1;  // Half, bfloat16 and double.
    // cuSPARSE takes only a depth that is a multiple of the side.
    for (const auto& [row_major, depth] : {std::pair{false, 8}, {true, 5}, {true, side}}) {
      expect_product(*this,
                     {.types = each_combination[row_major ? 0 : by_columns],
                      .layout = {generic::Format::bsr, side % 3 % 2, 4, 4, {side, side, row_major}},
                      .b = {op_n, dense_layout(side % 3 == 1, 0)},
                      .rows = 2 * side,
                      .columns = 3 * side,
                      .depth = depth,
                      .entries = side < 64 ? 4 : 1,
                      .beta = row_major ? 0 : 2});
    }
  }
}

TEST_P(Sddmm, OverwritesNaNAtABetaOfZeroAndScalesAtAnAlphaOfZero) {
  for (const bool on_device : {false, true}) {
    set_scalars_on_device(on_device);
    for (const Types& types : each_combination) {
      expect_product(*this, {.types = types, .beta = 0});
      expect_product(*this, {.types = types, .alpha = 0});
    }
    expect_product(*this, {.layout = {generic::Format::coo}, .beta = 0});
    expect_product(*this, {.depth = 0, .beta = 0});
  }
}

TEST_P(Sddmm, TakesBatches) {
  using generic::Format;
  constexpr std::array sharings{Sharing::each_has_one, Sharing::count_of_1, Sharing::stride_of_0};
  Random random(2);
  for (const auto& [format, shares_offsets] : {std::pair{Format::csr, true},
                                               {Format::csr, false},
                                               {Format::csc, true},
                                               {Format::coo, false},
                                               {Format::coo_aos, false}}) {
    for (const Sharing a : sharings) {
      for (const Sharing b : sharings) {
        set_scalars_on_device(random_bool(random));
        expect_product(*this, {.types = random_choice(each_combination, random),
                               .layout = {format, random.below(2)},
                               .a = {op_n, dense_layout(random_bool(random), 0), a},
                               .b = {op_t, dense_layout(random_bool(random), 0), b},
                               .depth = 8,
                               .entries = 77,
                               .beta = 2 * random.below(2),
                               .members = 3,
                               .shares_offsets = shares_offsets,
                               .gap = random.below(2) * 3});
      }
    }
  }
  expect_product(*this, {.entries = 77, .members = 2, .shares_offsets = true});
  expect_product(*this, {.rows = 300, .entries = 5000, .members = 3});
}

TEST_P(Sddmm, RunsAgainOnEitherRouteWithOneBuffer) {
  const Problem problem(*this, {});
  const GuardedMemory buffer(queue, problem.buffer_size());
  for (const auto route : {GetParam(), other_route(GetParam()), GetParam()}) {
    check(problem.preprocess(buffer));
    check(sparsebridgeSetRoute(handle, route));
    problem.restore_values();
    check(problem.multiply(buffer));
    EXPECT_TRUE(problem.has_result()) << sparsebridgeGetRouteName(route);
  }
}

TEST_P(Sddmm, FollowsNewPointersAfterPreprocessing) {
  using generic::f32;
  const generic::InputMatrix a(queue, by_rows(f32, 2, {1, 2}));
  const generic::InputMatrix b(queue, by_rows(f32, 1, {3, 5}));
  const generic::Shape shape{{generic::Format::coo}, f32, 2, 2, 1};
  const generic::OutputMatrix first(queue, generic::Matrix{shape, {0}, {0}, values_of(f32, {7})});
  const generic::OutputMatrix second(queue, generic::Matrix{shape, {1}, {1}, values_of(f32, {8})});
  generic::MatrixDescriptor c(shape, first.pointers());
  const float one = 1;
  check(hipsparseSDDMM_preprocess(handle, op_n, op_n, &one, a, b, &one, c, HIP_R_32F,
                                  HIPSPARSE_SDDMM_ALG_DEFAULT, null));
  c.set_pointers(second.pointers());
  check(hipsparseSDDMM(handle, op_n, op_n, &one, a, b, &one, c, HIP_R_32F,
                       HIPSPARSE_SDDMM_ALG_DEFAULT, null));
  EXPECT_EQ(first.get().values, values_of(f32, {7}));
  EXPECT_EQ(second.get().values, values_of(f32, {18}));
}

}  // namespace
}  // namespace clients::sampled
