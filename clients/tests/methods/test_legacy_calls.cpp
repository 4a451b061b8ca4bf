// The legacy calls, on matrices that are shaped to reach each kernel.
#include "conversion/calls_dense.hpp"
#include "conversion/calls_ell.hpp"
#include "conversion/calls_sort_rows.hpp"
#include "methods/sorting_matrices.hpp"
#include "support/call_checks.hpp"

namespace clients {
namespace {

ON_EACH_ROUTE(Methods);

TEST_P(Methods, TransposeMatricesThatAreBandedOrNearlyOrHaveUnevenBuckets) {
  int base = 0;
  for (const auto make : {banded_matrices, nearly_banded_matrices, matrices_of_uneven_buckets}) {
    for (const NamedMatrix& each : make()) {
      const Csr<double> csr = rebased(each.matrix, base ^= 1);
      EXPECT_TRUE(same(csr2csc(csr), host_csr_to_csc(csr))) << each.name;
    }
  }
}

TEST_P(Methods, TransposeABandWithOneFarCorner) {
  const Csr<double> csr = band_with_one_far_corner();
  EXPECT_TRUE(same(csr2csc(csr), host_csr_to_csc(csr)));
}

TEST_P(Methods, TransposeManyBucketsOfNearColumnsOrScatteredOnes) {
  for (const int near : {50000, 1 << 30}) {
    const Csr<double> csr = rebased(matrix_of_many_buckets(near), 1);
    EXPECT_TRUE(same(csr2csc(csr), host_csr_to_csc(csr))) << near;
  }
}

TEST_P(Methods, SortCoordinatesOfManyBucketsInPlace) {
  const Csr<double> csr = matrix_of_many_buckets(1 << 30);
  const Coo coo{csr.rows, csr.columns, host_csr_to_coo(csr.offsets, 0), csr.indices,
                host_identity(csr.entries())};
  EXPECT_TRUE(same(sort(coo, false), host_coo_sort(coo, false)));
}

TEST_P(Methods, SortRowsOfAnyLengthAndColumns) {
  for (const NamedMatrix& each : rows_to_sort()) {
    const auto csr = with_values(each.matrix, [](double value) { return static_cast<int>(value); });
    EXPECT_TRUE(same(sort_indices(*this, csr, true), host_csr_sort(csr))) << each.name;
  }
}

// A GPU's sample takes one value from each of 4,096 stretches, at these places.
std::vector<double> with_sampled_places_set(std::vector<double> values, double sampled) {
  for (unsigned stretch = 0; stretch < 4096; ++stretch) {
    const unsigned hash = stretch * 0x9E3779B9U;
    const double place = stretch + ((hash ^ hash >> 15) * 0x85EBCA6BU) * 0x1p-32;
    values.at(static_cast<std::size_t>(place / 4096 * static_cast<double>(values.size()))) =
        sampled;
  }
  return values;
}

TEST_P(Methods, PruneByPercentageWhateverASampleSays) {
  Random random(14);
  std::vector<double> any(50000);
  for (double& value : any) value = std::ldexp(random.value(), random.below(600) - 300);
  std::vector<double> rising = any;
  std::ranges::sort(rising, {}, [](double value) { return std::abs(value); });
  std::vector<double> two_values(any.size());
  for (double& value : two_values) value = random.below(2) == 0 ? 0.1 : -0.3;
  std::vector<double> half_zeros = any;
  for (std::size_t i = 0; i < any.size(); i += 2) half_zeros[i] = 0;
  int number = 0;
  for (const auto& values : {any, rising, two_values, half_zeros, with_sampled_places_set(any, 0),
                             with_sampled_places_set(any, 1e200)}) {
    SCOPED_TRACE("values " + std::to_string(number++));
    const Csr<double> csr = row_of(values);
    for (const double percentage : {1.0, 50.0, 50.003, 90.0}) {
      EXPECT_TRUE(same(prune_by_percentage(csr, percentage, 0),
                       host_prune_by_percentage(csr, percentage, 0)))
          << percentage;
    }
  }
}

TEST_P(Methods, SortLongRowsAmongShortOnes) {
  const auto matrix = with_special_values<int>(long_rows_among_short_ones(), 1);
  const auto sorted = host_csr_sort(matrix);
  EXPECT_TRUE(same(sort_indices(*this, matrix, true), sorted));
  EXPECT_TRUE(same(sort_indices(*this, sorted, true), sorted));
}

TEST_P(Methods, SortCoordinatesOfFewRowsOrMany) {
  for (const Coo& coo : unsorted_coordinates()) {
    EXPECT_TRUE(same(sort(coo, true), host_coo_sort(coo, true))) << coo.rows;
  }
}

TEST_P(Methods, FillBlocksOfShortRowsWithOrWithoutALongOne) {
  for (const int long_row : long_row_lengths) {
    const auto csr = rebased(short_rows_and_one_of(long_row), 1);
    for (const Block block : blocks_for_short_rows) {
      EXPECT_TRUE(same(to_blocks(BlockApi::gebsr, csr, block, 0), host_csr_to_gebsr(csr, block, 0)))
          << long_row << " entries, blocks of " << block.rows << " rows";
    }
  }
}

TEST_P(Methods, FillBlocksOfLongBlockRowsAmongShortOnes) {
  const auto csr = long_block_rows_among_short_ones();
  for (const Block block : blocks_for_long_rows) {
    EXPECT_TRUE(same(to_blocks(BlockApi::gebsr, csr, block, 1), host_csr_to_gebsr(csr, block, 1)))
        << "blocks of " << block.rows << " rows";
  }
}

TEST_P(Methods, GoToAndFromBlocksOfMatricesThatAreBandedOrNearly) {
  for (const auto& csr : bands_with_one_outlier()) {
    for (const Block block : blocks_for_bands) {
      SCOPED_TRACE(testing::Message() << csr.indices.back() << ", " << block.rows << " rows");
      const auto blocked = host_csr_to_gebsr(csr, block, 1);
      EXPECT_TRUE(same(to_blocks(BlockApi::gebsr, csr, block, 1), blocked));
      EXPECT_TRUE(same(from_blocks(BlockApi::gebsr, blocked, 0), host_gebsr_to_csr(blocked, 0)));
    }
  }
}

TEST_P(Methods, RefuseBlocksOfABandedMatrixWithOneEntryOutOfOrder) {
  for (const int shift : out_of_order_shifts) {
    // The block rows are banded, fit a window, and are long.
    for (const auto& [size, length] : {std::pair{8, 30}, {3, 30}, {3, 900}}) {
      SCOPED_TRACE(testing::Message() << "shift " << shift << ", rows of " << length);
      const auto csr = band_with_one_entry_shifted(shift, length);
      EXPECT_THROW(to_blocks(BlockApi::bsr, csr, {size, size}, 0), std::runtime_error);
      EXPECT_NE(std::string(sparsebridgeGetLastErrorMessage()).find("row 65 "), std::string::npos);
    }
  }
}

TEST_P(Methods, ExpandLargeMatricesToDenseWhetherOrNotTheirRowsAreSorted) {
  for (const auto& matrix : matrices_to_make_dense()) {
    auto csr = rebased(matrix, 1);
    const int rows = csr.rows;
    const int columns = csr.columns;
    for (const bool is_sorted : {true, false}) {
      SCOPED_TRACE(std::to_string(rows) + (is_sorted ? " sorted rows" : " rows, some reversed"));
      if (!is_sorted) reverse_rows(csr, 7);
      const auto dense = host_csr_to_dense(csr, rows + 1, poison_value<double>());
      EXPECT_TRUE(same(to_dense(*this, csr, dense.ld, true), dense));
      // The same arrays as CSC.
      const auto other = host_csr_to_dense(host_csr_to_csc(csr), columns, poison_value<double>());
      EXPECT_TRUE(same(to_dense(*this, csr, other.ld, false), other));
    }
  }
}

TEST_P(Methods, CompressDenseMatricesOfManyRowsOrFewLongOnes) {
  for (const auto& csr : matrices_to_find_in_dense()) {
    const int rows = csr.rows;
    const auto dense = host_csr_to_dense(csr, rows + 2, poison_value<double>());
    EXPECT_TRUE(same(from_dense(*this, dense, 0, true), csr)) << rows << " x " << csr.columns;
    EXPECT_TRUE(same(from_dense(*this, dense, 0, false), host_csr_to_csc(csr))) << rows;
    EXPECT_TRUE(same(prune_dense(*this, dense, 0.5, 1), host_prune(csr, 0.5, 1))) << rows;
  }
}

TEST_P(Methods, GoToAndFromEllOfAnyProportions) {
  for (const auto& [rows, width] : ell_proportions) {
    const auto csr = matrix_of_ell_width(rows, width);
    const Ell<double> ell = csr2ell(*this, csr, 1);
    EXPECT_TRUE(same(ell, host_csr_to_ell(csr, width, 1))) << rows;
    EXPECT_TRUE(same(ell2csr(*this, ell, 0), csr)) << rows;
  }
}

}  // namespace
}  // namespace clients
