// SpMV and SpMM with rows and widths that take each way in which the work is split among threads.
#include "products/mixed_product.hpp"
#include "products/spmm_sequences.hpp"

namespace clients::products {
namespace {

// Stretches of empty and of short rows, rows for a warp and for a block, and some that cross tiles.
Csr<double> skewed(int longest) {
  return random_matrix(700, std::max(longest, 700), [=](int row) {
    if (row == 0 || row == 333 || row == 699) return longest;
    if (row % 100 == 50) return 90 + row;
    if (row % 25 == 7) return 20 + row % 60;
    return row > 400 && row < 600 ? 0 : row % 7;
  });
}

class Splits : public SpmmTest {
 protected:
  // On that route a GPU's preprocessing also learns whether any row crosses a tile.
  Splits() {
    if (GetParam() == SPARSEBRIDGE_ROUTE_VENDOR)
      check(sparsebridgeSetRoute(handle, SPARSEBRIDGE_ROUTE_AUTO));
  }

  // Rows without padding, which can be read in chunks if their width allows it.
  SpmmCase by_rows(int columns, Precision precision) {
    SpmmCase params = random_case(SpmmCall::spmm);
    params.precision = precision;
    params.columns = columns;
    params.op_b = op_n;
    params.alpha = some_alpha;
    params.b = params.c = dense_layout(true, 0);
    return params;
  }
};
RUN_ON_EACH_ROUTE(Splits);

TEST_P(Splits, OfEachWidthInEitherOrderOfTheResult) {
  const Csr<double> pattern = skewed(1500);
  for (const int columns : {1, 2, 3, 4, 8, 20, 32, 64, 76}) {
    for (const bool is_row_major : {true, false}) {
      SpmmCase params = by_rows(columns, random_choice(each_precision, random));
      params.c.block.row_major = is_row_major;
      expect(params, pattern);
    }
  }
}

TEST_P(Splits, OfRowsOfOneLength) {
  for (const int length : {1, 4, 7, 16, 33, 81, 600}) {
    const Csr<double> pattern = uniform_matrix(6000 / (length + 9), 640, length);
    expect(random_case(SpmmCall::spmv), pattern);
    for (const int columns : {4, 32, 128}) expect(by_rows(columns, precision_s), pattern);
  }
}

// Its parts are too many for one thread to join.
TEST_P(Splits, OfARowThatCrossesManyTiles) {
  const auto pattern = random_matrix(3000, 40'000, [](int row) { return row == 9 ? 40'000 : 1; });
  for (const Precision precision : {precision_s, precision_z}) {
    SpmmCase params = random_case(SpmmCall::spmv);
    params.precision = precision;
    expect(params, pattern);
    expect(by_rows(8, precision), pattern);
  }
}

// Sums of integers are exact, so a lost or repeated term shows.
TEST_P(Splits, OfNarrowTypes) {
  const Csr<double> pattern = skewed(900);
  for (const Types& types : spmm_mixtures) {
    expect_mixed_product(*this, types, random_case(SpmmCall::spmv), pattern);
    for (const int columns : {8, 72}) {
      SpmmCase params = by_rows(columns, precision_s);
      params.c.block.row_major = columns == 8 || random_bool(random);
      expect_mixed_product(*this, types, params, pattern);
    }
  }
}

TEST_P(Splits, OfBatches) {
  for (const Sharing a : {Sharing::nothing, Sharing::by_count, Sharing::offsets})
    expect_batch(*this, by_rows(16, precision_d), a, Sharing::nothing, skewed(900));
}

// These have enough terms that the input is first packed into rows.
TEST_P(Splits, OfAColumnMajorInput) {
  const Csr<double> pattern = uniform_matrix(150, 270, 200);
  for (const Precision precision : each_precision) {
    SpmmCase params = by_rows(35 + random.below(6), precision);
    params.b = dense_layout(false, random.below(3));
    params.c = dense_layout(random_bool(random), random.below(3));
    expect(params, pattern);
  }
  SpmmCase params = by_rows(37, precision_c);
  params.op_b = op_h;
  expect(params, pattern);
  params.columns = 13;
  for (const Sharing b : {Sharing::nothing, Sharing::by_count})
    expect_batch(*this, params, Sharing::nothing, b, pattern);
  params.columns = 37;
  for (const Types& types : {spmm_mixtures[0], spmm_mixtures[4]})
    expect_mixed_product(*this, types, params, pattern);
}

// This has enough terms that the transpose is made first.
TEST_P(Splits, OfAWideProductWithATranspose) {
  SpmmCase params = by_rows(1100, precision_z);
  params.op_a = op_h;
  params.b = params.c = dense_layout(false, 0);
  expect(params, uniform_matrix(100, 120, 80));
}

}  // namespace
}  // namespace clients::products
