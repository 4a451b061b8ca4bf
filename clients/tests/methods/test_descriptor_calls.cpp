// The descriptor calls with 64-bit indices, mixed widths and a change of base, on matrices that are
// shaped to reach each kernel.
#include "methods/indexing_fixture.hpp"
#include "methods/sorting_matrices.hpp"

namespace clients::generic {
namespace {

class DescriptorMethods : public IndexingTest {
 protected:
  // A large matrix gets 64-bit indices and only one of the mixed pairs, each in turn, since the
  // emulation of a GPU is slow.
  void use_next_indexings() {
    indexings = {all_64_bit, mixed_with_new_base.at(turn_++ % mixed_with_new_base.size())};
  }
  // For a matrix that goes through five or more calls: each call gets one pair.
  void use_one_indexing() {
    use_all_mixed_indexings();
    indexings = {indexings.at(turn_++ % indexings.size())};
  }
  void use_all_mixed_indexings() {
    indexings.assign(mixed_with_new_base.begin(), mixed_with_new_base.end());
    indexings.push_back(all_64_bit);
  }

  Matrix with_random_values(const Csr<double>& pattern, ValueType type) {
    return stored_as(triplets_of(pattern, type, random), {});
  }

 private:
  std::size_t turn_ = 0;
};
RUN_ON_EACH_ROUTE(DescriptorMethods);

TEST_P(DescriptorMethods, TakeEveryPairOfIndexTypesWithAndWithoutAChangeOfBase) {
  constexpr std::array<std::pair<int, int>, 4> widths{{{4, 4}, {8, 8}, {8, 4}, {4, 8}}};
  for (const auto& [from_offsets, from_indices] : widths) {
    for (const auto& [to_offsets, to_indices] : widths) {
      const int base = random.below(2);
      for (const int new_base : {0, 1}) {
        indexings.push_back(
            {{base, from_offsets, from_indices}, {new_base, to_offsets, to_indices}});
      }
    }
  }
  const Matrix coo = stored_as(random_triplets(f64, 12, 18, 90, random), {Format::coo});
  const Matrix csr = host_assemble(coo, SPARSEBRIDGE_COMBINE_FIRST, {});
  expect_assembled(coo, {});
  expect_converted(coo, {});
  expect_pruned(csr, {});
  for (const Layout& other :
       {Layout{Format::csc}, Layout{Format::ell}, bsr_layout({3, 2}), dense_layout(false, 1)}) {
    expect_converted(csr, other);
    expect_converted(host_convert(csr, other), {});
  }
  expect_converted(csr, {Format::coo});
  expect_converted(csr, {});
}

TEST_P(DescriptorMethods, TransposeABandedMatrix) {
  use_next_indexings();
  expect_converted(with_random_values(banded_matrices().back().matrix, f32), {Format::csc});
}

TEST_P(DescriptorMethods, TransposeAndPruneMatricesOfUnevenBuckets) {
  const std::array types{f64, i8, f16, c64, f32};
  std::size_t turn = 0;
  for (const NamedMatrix& each : matrices_of_uneven_buckets()) {
    SCOPED_TRACE(each.name);
    use_next_indexings();
    const Matrix csr = with_random_values(each.matrix, types.at(turn++));
    expect_converted(csr, {Format::csc});
    expect_pruned(csr, {});
  }
}

// From this many values on, a GPU moves those of scattered triplets to buckets before it gathers.
TEST_P(DescriptorMethods, AssembleManyTripletsThatAreScatteredOrNearEachOther) {
  const int nnz = for_each_processor(4096) + 5000;
  for (const int near : {nnz, 30}) {
    SCOPED_TRACE("within " + std::to_string(near) + " rows");
    Triplets list{c64, nnz / 2, 5, {}};
    for (int k = 0; k < nnz; ++k) {
      list.entries.push_back({(k / 2 + random.below(near)) % list.rows,
                              random.below(5),
                              {encode(c64, random.value()), encode(c64, random.value())}});
    }
    use_next_indexings();
    expect_assembled(stored_as(list, {Format::coo}), {});
    use_one_indexing();
    expect_assembled(stored_as(list, {Format::coo_aos}), {Format::coo}, SPARSEBRIDGE_COMBINE_LAST);
  }
}

TEST_P(DescriptorMethods, SortPruneAndAssembleLongRowsAmongShortOnes) {
  const Matrix csr = with_random_values(long_rows_among_short_ones(), f32);
  use_all_mixed_indexings();
  expect_sorted(csr);
  expect_pruned(csr, {});
  use_next_indexings();
  expect_sorted(host_sort(csr));
  // Sums this long would all meet a NaN, and then hide a lost or reordered term.
  Matrix coo = stored_as(entries_of(csr), {Format::coo});
  for (Value& value : coo.values) value = {encode(f32, random.value())};
  expect_assembled(coo, {});
}

TEST_P(DescriptorMethods, SortConvertAndAssembleCoordinatesOfFewRowsOrMany) {
  for (const Coo& given : unsorted_coordinates()) {
    SCOPED_TRACE(std::to_string(given.rows) + " rows");
    use_next_indexings();
    Triplets list{f32, given.rows, given.columns, {}};
    for (int k = 0; k < given.entries(); ++k) {
      list.entries.push_back(
          {given.row_indices[k] - 1, given.column_indices[k] - 1, random_value(f32, random)});
    }
    for (int k = 0; k < given.entries(); k += 50) {
      list.entries.push_back(
          {list.entries[k].row, list.entries[k].column, random_value(f32, random)});
    }
    const Matrix coo = stored_as(list, {Format::coo});
    expect_sorted(coo);
    expect_converted(coo, {});
    expect_assembled(coo, {});
  }
}

// A GPU looks at the order of COO only from 1,024 entries for each of its processors.
int enough_to_check_the_order() { return for_each_processor(1024) + 2500; }

TEST_P(DescriptorMethods, ConvertCoordinatesInOrderWithRunsOfEmptyRows) {
  const int nnz = enough_to_check_the_order();
  // A GPU's thread writes the offsets of up to 31 empty rows. Each run is in turn longer than that.
  for (const auto& [before, between, after] :
       {std::array{31, 31, 31}, {32, 0, 0}, {0, 32, 0}, {0, 0, 32}, {70000, 5000, 70000}}) {
    SCOPED_TRACE(testing::Message() << before << ", " << between << " and " << after << " rows");
    Triplets list{f64, before + (nnz - 1) / 5 + between + after + 1, 5, {}};
    for (int k = 0; k < nnz; ++k) {
      const int row = before + k / 5 + (k >= 2050 ? between : 0);
      list.entries.push_back({row, k % 5, random_value(f64, random)});
    }
    use_next_indexings();
    expect_converted(stored_as(list, {Format::coo}), {});
    std::swap(list.entries[nnz / 3], list.entries[nnz - 7]);
    use_one_indexing();
    expect_converted(stored_as(list, {Format::coo}), {});
  }
}

TEST_P(DescriptorMethods, ConvertAndAssembleCoordinatesThatAreInOrderOrNearly) {
  const int nnz = enough_to_check_the_order();
  for (const int row_length : {7, 1500}) {
    Triplets sorted{f64, 2 * (nnz / row_length) + 2, 1000, {}};
    for (int k = 0; k < nnz; ++k) {
      // Every other row is empty, and most columns come twice.
      sorted.entries.push_back(
          {2 * (k / row_length), k % row_length / 2, random_value(f64, random)});
    }
    const int last_row = (nnz - 3) / row_length * row_length;
    // An entry is swapped with the next. The first swap exchanges duplicates, the next two unsort
    // the columns of a row, and the last two unsort the row indices.
    for (const int first : {0, 1, last_row + 1, row_length - 1, last_row - 1}) {
      SCOPED_TRACE("rows of " + std::to_string(row_length) + ", entry " + std::to_string(first));
      Triplets list = sorted;
      std::swap(list.entries[first], list.entries[first + 1]);
      const Matrix coo = stored_as(list, {Format::coo});
      use_next_indexings();
      indexings.push_back({{0, 4, 4}, {0, 4, 4}});
      expect_converted(coo, {});
      use_one_indexing();
      expect_converted(stored_as(list, {Format::coo_aos}), {Format::coo_aos});
      expect_assembled(coo, {});
    }
  }
}

TEST_P(DescriptorMethods, FillBlocksOfShortRowsWithOrWithoutALongOne) {
  for (const int length : long_row_lengths) {
    SCOPED_TRACE("a row of " + std::to_string(length));
    const Matrix csr = with_random_values(short_rows_and_one_of(length), f64);
    for (const Block block : blocks_for_short_rows) {
      use_next_indexings();
      expect_converted(csr, bsr_layout(block));
    }
  }
}

TEST_P(DescriptorMethods, FillBlocksOfLongBlockRowsWithNarrowValuesOrWideOnes) {
  for (const ValueType type : {i8, c64}) {
    use_next_indexings();
    expect_converted(with_random_values(long_block_rows_among_short_ones(), type),
                     bsr_layout({3, 2}));
  }
}

TEST_P(DescriptorMethods, GoToAndFromBlocksOfMatricesThatAreBandedOrNearly) {
  for (const Csr<double>& pattern : bands_with_one_outlier()) {
    SCOPED_TRACE("up to column " + std::to_string(pattern.indices.back()));
    const Matrix csr = with_random_values(pattern, f32);
    use_one_indexing();  // Skips a turn, so that each block size meets other pairs.
    for (const Block block : blocks_for_bands) {
      use_one_indexing();
      expect_converted(csr, bsr_layout(block));
      // The way back takes another path when the blocks divide the shape.
      Matrix bsr = host_convert(csr, bsr_layout(block));
      if (block.rows != 5) {
        bsr.columns = bsr.minor_dimension() * block.columns;
        bsr.rows = bsr.major_dimension() * block.rows;
      }
      expect_converted(bsr, {});
    }
  }
}

TEST_P(DescriptorMethods, RefuseBlocksOfABandedMatrixWithOneEntryOutOfOrder) {
  use_all_mixed_indexings();
  for (const int shift : out_of_order_shifts) {
    const Matrix csr = with_random_values(band_with_one_entry_shifted(shift), f32);
    for (const IndexingPair& pair : indexings) {
      const Matrix source = with_indexing(csr, pair.first);
      const Layout to = with_indexing(bsr_layout({8, 8}), pair.second);
      EXPECT_TRUE(refused([&] { convert(*this, source, to); },
                          "row " + std::to_string(65 + pair.first.base) + " "))
          << "shift " << shift << ", from " << name_of(source.layout);
    }
  }
}

TEST_P(DescriptorMethods, ExpandLargeMatricesToDenseWhetherOrNotTheirRowsAreSorted) {
  for (Csr<double>& pattern : matrices_to_make_dense()) {
    SCOPED_TRACE(std::to_string(pattern.rows) + " rows");
    use_next_indexings();
    expect_converted(with_random_values(pattern, f32), dense_layout(false, 1));
    reverse_rows(pattern, 7);
    expect_converted(with_random_values(pattern, f32), dense_layout(pattern.rows == 3, 0));
  }
}

TEST_P(DescriptorMethods, CompressDenseMatricesOfManyRowsOrFewLongOnes) {
  for (const Csr<double>& pattern : matrices_to_find_in_dense()) {
    SCOPED_TRACE(std::to_string(pattern.rows) + " x " + std::to_string(pattern.columns));
    use_next_indexings();
    const Matrix dense = host_convert(with_random_values(pattern, f64), dense_layout(false, 2));
    expect_converted(dense, {});
    const std::vector<IndexingPair> both = indexings;
    indexings = {both.front()};
    expect_converted(dense, {Format::csc});
    indexings = {both.back()};
    expect_pruned(dense, {});
  }
}

TEST_P(DescriptorMethods, GoToAndFromEllOfAnyProportions) {
  use_all_mixed_indexings();
  for (const auto& [rows, width] : ell_proportions) {
    SCOPED_TRACE(std::to_string(rows) + " rows");
    const Matrix csr = with_random_values(matrix_of_ell_width(rows, width), f64);
    expect_converted(csr, {Format::ell});
    expect_converted(host_convert(csr, {Format::ell}), {});
  }
}

}  // namespace
}  // namespace clients::generic
