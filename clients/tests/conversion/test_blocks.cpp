#include "support/fixture.hpp"

namespace clients {
namespace {

ON_EACH_ROUTE(Blocks);

// To blocks and back, each step from the reference's input, through every API that takes the block.
template <class T>
void expect_both_ways(const TestContext& context, const Csr<T>& csr, Block block, int base) {
  SCOPED_TRACE(testing::Message() << block.rows << " x " << block.columns
                                  << (block.row_major ? " by row" : " by column") << ", base "
                                  << csr.base << " to " << base);
  const auto blocked = host_csr_to_gebsr(csr, block, base);
  const auto expanded = host_gebsr_to_csr(blocked, csr.base);
  for (const BlockApi api : {BlockApi::gebsr, BlockApi::bsr}) {
    if (api == BlockApi::bsr && block.rows != block.columns) continue;
    EXPECT_TRUE(same(context.to_blocks(api, csr, block, base), blocked)) << "to blocks";
    EXPECT_TRUE(same(context.from_blocks(api, blocked, csr.base), expanded)) << "from blocks";
  }
}

// 139 and 149 are prime, so every block size leaves ragged edges. Rows 66 to 131 are empty.
Csr<double> ragged() {
  return random_matrix(139, 149, [](int row) { return row / 66 == 1 ? 0 : row * 5 % 17; });
}

TEST_P(Blocks, SquareFrom1To65InBothDirections) {
  const auto csr = with_special_values<double>(ragged(), 0);
  for (int dimension = 1; dimension <= 65; ++dimension) {
    for (const bool row_major : {true, false}) {
      expect_both_ways(*this, csr, {dimension, dimension, row_major}, 0);
    }
  }
}

TEST_P(Blocks, RectangularFrom1To65InBothDirections) {
  const auto csr = with_special_values<double>(ragged(), 0);
  for (int dimension = 1; dimension <= 65; ++dimension) {
    for (const bool row_major : {true, false}) {
      expect_both_ways(*this, csr, {dimension, 66 - dimension, row_major}, 0);
      expect_both_ways(*this, csr, {dimension, dimension % 4 + 1, row_major}, 0);
      expect_both_ways(*this, csr, {dimension % 4 + 1, dimension, row_major}, 0);
    }
  }
}

TEST_P(Blocks, InEveryTypeAndPairOfBases) {
  for_each_scalar([&]<class T>(T) {
    for (const auto& [from, to] : base_pairs) {
      const auto csr = with_special_values<T>(ragged(), from);
      for (const Block block : {Block{1, 1},
                                {1, 1, false},
                                {3, 3},
                                {4, 4, false},
                                {1, 5},
                                {5, 1},
                                {2, 4},
                                {7, 3, false},
                                {33, 33},
                                {65, 65, false}}) {
        expect_both_ways(*this, csr, block, to);
      }
    }
  });
}

TEST_P(Blocks, OnAwkwardShapesInBothPointerModes) {
  for (const NamedMatrix& each : edge_case_matrices()) {
    SCOPED_TRACE(each.name);
    for (const int base : {0, 1}) {
      set_scalars_on_device(base == 1);
      const auto csr = with_special_values<float>(each.matrix, base);
      for (const Block block : {Block{1, 1}, {3, 3, base == 0}, {2, 4, base == 1}}) {
        expect_both_ways(*this, csr, block, 1 - base);
      }
    }
  }
}

TEST_P(Blocks, AroundTheSizeOfTinyMatrices) {
  for (const auto& [rows, columns] :
       {std::pair(1, 3), std::pair(3, 1), std::pair(2, 2), std::pair(3, 5)}) {
    const auto csr = random_matrix(rows, columns, [](int row) { return 2 - row % 3; });
    for (int shape = 0; shape < 16; ++shape) {
      expect_both_ways(*this, csr, {shape / 4 + 1, shape % 4 + 1}, 1);
    }
  }
}

TEST_P(Blocks, LargerThanTheMatrix) {
  const auto csr = random_matrix(5, 7, [](int) { return 3; });
  for (const Block block : {Block{200, 200}, {257, 257}, {3, 3000, false}, {3000, 2}}) {
    expect_both_ways(*this, csr, block, 0);
  }
}

TEST_P(Blocks, KeepStoredZerosAndUnsortedBlocksOnTheWayBack) {
  const Gebsr<double> blocked{{1, 2, 0, {0, 2}, {1, 0}, {0, 0, 0, 0, 1, -0.0, 3, 4}}, {2, 2}};
  EXPECT_TRUE(same(from_blocks(BlockApi::bsr, blocked, 0),
                   {2, 4, 0, {0, 4, 8}, {2, 3, 0, 1, 2, 3, 0, 1}, {0, 0, 1, -0.0, 0, 0, 3, 4}}));
}

// Counts blocks of 2 x 2 through one API, or of 2 x 3 through the other.
hipsparseStatus_t count_blocks(const TestContext& context, BlockApi api, const Csr<double>& csr,
                               int* offsets, int* count) {
  const InputCsr in(context.queue, csr);
  const auto by_row = HIPSPARSE_DIRECTION_ROW;
  if (api == BlockApi::bsr) {
    return hipsparseXcsr2bsrNnz(context.handle, by_row, csr.rows, csr.columns, in.descriptor,
                                in.offsets, in.indices, 2, in.descriptor, offsets, count);
  }
  std::size_t bytes = 0;
  check(hipsparseDcsr2gebsr_bufferSize(context.handle, by_row, csr.rows, csr.columns, in.descriptor,
                                       in.values, in.offsets, in.indices, 2, 3, &bytes));
  return hipsparseXcsr2gebsrNnz(context.handle, by_row, csr.rows, csr.columns, in.descriptor,
                                in.offsets, in.indices, in.descriptor, offsets, 2, 3, count,
                                GuardedMemory(context.queue, bytes));
}

std::vector<std::pair<Csr<double>, std::string>> unsorted_examples() {
  auto large = rmat_matrix(13, 10);
  for (const int row : {4096, 1024}) {
    std::swap(large.indices[large.end(row) - 1], large.indices[large.end(row) - 2]);
  }
  return {{{2, 4, 0, {0, 1, 4}, {1, 3, 0, 2}, {1, 2, 3, 4}}, "row 1 "},
          {{1, 2, 0, {0, 2}, {1, 1}, {1, 2}}, "row 0 "},
          {{1, 2, 1, {1, 3}, {2, 2}, {1, 2}}, "row 1 "},
          {large, "row 1024 "}};
}

TEST_P(Blocks, CountRefusesUnsortedRowsAndDuplicatesByRow) {
  for (const auto& [csr, row] : unsorted_examples()) {
    for (const BlockApi api : {BlockApi::bsr, BlockApi::gebsr}) {
      const Output<int> offsets(queue, (csr.rows + 1) / 2 + 1);
      int count = -7;
      EXPECT_TRUE(failed_with(count_blocks(*this, api, csr, offsets, &count),
                              HIPSPARSE_STATUS_INVALID_VALUE, row));
      EXPECT_TRUE(offsets.is_untouched());
      EXPECT_EQ(count, -7);
    }
  }
  expect_both_ways(*this, ragged(), {2, 2}, 0);
}

TEST_P(Blocks, CountOnTheDeviceIsMinusOneForUnsortedRows) {
  set_scalars_on_device(true);
  for (const auto& [csr, row] : unsorted_examples()) {
    for (const BlockApi api : {BlockApi::bsr, BlockApi::gebsr}) {
      const std::vector<int> no_blocks((csr.rows + 1) / 2 + 1, csr.base);
      const Output<int> offsets(queue, no_blocks.size());
      const Output<int> count(queue, 1);
      check(count_blocks(*this, api, csr, offsets, count));
      EXPECT_TRUE(same(count.get(), {-1}));
      EXPECT_TRUE(same(offsets.get(), no_blocks));
    }
  }
}

// rocSPARSE's count goes round for ever on a row that starts with its last column.
TEST_P(Blocks, CountOnTheDeviceEndsOnAnUnsortedRow) {
  set_scalars_on_device(true);
  const InputCsr in(
      queue,
      Csr<double>{1, 17, 0, {0, 10}, {16, 0, 1, 2, 3, 4, 5, 6, 7, 8}, std::vector<double>(10, 1)});
  const Output<int> offsets(queue, 2);
  const Output<int> count(queue, 1);
  check(hipsparseXcsr2bsrNnz(handle, HIPSPARSE_DIRECTION_ROW, 1, 17, in.descriptor, in.offsets,
                             in.indices, 8, in.descriptor, offsets, count));
  EXPECT_TRUE(same(count.get(), {-1}));
}

TEST_P(Blocks, FillWritesNothingAfterARefusedCount) {
  const InputCsr in(queue, Csr<double>{2, 4, 0, {0, 1, 4}, {1, 3, 0, 2}, {1, 2, 3, 4}});
  const Output<int> no_blocks(queue, std::vector{0, 0});
  const Output<int> indices(queue, 1);
  const Output<double> values(queue, 1);
  check(hipsparseDcsr2bsr(handle, HIPSPARSE_DIRECTION_ROW, 2, 4, in.descriptor, in.values,
                          in.offsets, in.indices, 2, in.descriptor, values, no_blocks, indices));
  EXPECT_TRUE(indices.is_untouched() && values.is_untouched());
}

TEST_P(Blocks, RefuseAResultThatDoesNotFitBeforeWriting) {
  const InputCsr in(queue, Csr<float>{1, 3, 0, {0, 3}, {0, 1, 2}, {1}});
  const Output<float> values(queue, 8);
  const Output<int> offsets(queue, 8);
  const Output<int> indices(queue, 8);
  const auto expand = [&](int mb, int nb, int rows, int columns) {
    return hipsparseSgebsr2csr(handle, HIPSPARSE_DIRECTION_ROW, mb, nb, in.descriptor, in.values,
                               in.offsets, in.indices, rows, columns, in.descriptor, values,
                               offsets, indices);
  };
  EXPECT_TRUE(
      failed_with(expand(1, 3, 30000, 30000), HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES, "entries"));
  EXPECT_TRUE(failed_with(expand(1, 3, 1 << 16, 1 << 16), HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES,
                          "entries"));
  EXPECT_TRUE(
      failed_with(expand(1 << 20, 3, 1 << 11, 1), HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES, "rows"));
  EXPECT_TRUE(failed_with(expand(1, 1 << 20, 1, 1 << 11), HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES,
                          "columns"));
  EXPECT_TRUE(values.is_untouched() && offsets.is_untouched() && indices.is_untouched());
}

TEST_P(Blocks, ReachTheLargestColumn) {
  const int last = std::numeric_limits<int>::max() - 1;
  const Csr<double> csr{3, last + 1, 0, {0, 2, 3, 4}, {0, last, last - 1, last}, {1, 2, 3, 4}};
  for (const Block block : {Block{2, 2}, {2, 5}, {3, 1}}) {
    const auto in_base_one = rebased(csr, 1);
    EXPECT_TRUE(same(to_blocks(BlockApi::gebsr, in_base_one, block, 0),
                     host_csr_to_gebsr(in_base_one, block, 0)));
  }
}

}  // namespace
}  // namespace clients
