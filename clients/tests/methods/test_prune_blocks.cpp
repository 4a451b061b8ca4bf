// sparsebridgePrune from BSR. The cells of a block that lie outside the matrix hold random values.
#include "methods/indexing_fixture.hpp"
#include "methods/matrices.hpp"

namespace clients::generic {
namespace {

class PruneBlocks : public IndexingTest {
 protected:
  PruneBlocks() { indexings = {{{0, 4, 4}, {0, 4, 4}}, all_64_bit, mixed_with_new_base[0]}; }
};
RUN_ON_EACH_ROUTE(PruneBlocks);

TEST_P(PruneBlocks, OfEachShapeAndDirectionWithOrWithoutRaggedEdges) {
  for (const Block block : assorted_blocks) {
    for (const int overhang : {0, 2}) {
      SCOPED_TRACE("overhang " + std::to_string(overhang));
      Matrix bsr = random_bsr(block_pattern(), block, overhang, overhang == 0 ? f64 : f32, random);
      // Every third block vanishes whole.
      for (std::size_t k = 0; k < bsr.values.size(); ++k) {
        if (k / block.size() % 3 == 1) bsr.values[k] = {encode(bsr.type, 0.5)};
      }
      expect_pruned(bsr, bsr.layout);
      expect_pruned(bsr, {});
    }
  }
}

// A threshold of 0.1 keeps the float 0.1, which rounds up, and drops the double. The matrix is
// large enough for several host threads.
TEST_P(PruneBlocks, OfValuesAtTheEdgesOfTheirType) {
  using Limits = std::numeric_limits<float>;
  const std::array<double, 7> edges{
      Limits::quiet_NaN(), -Limits::infinity(), Limits::denorm_min(), -0.0, 0.0, 0.1, -0.1};
  for (const ValueType& type : {f32, f64}) {
    Matrix bsr = random_bsr(stencil_matrix(18, false, 1), {1, 2}, 0, type, random);
    for (Value& value : bsr.values) value = {encode(type, edges.at(random.below(edges.size())))};
    for (const double threshold : {0.0, 0.1, std::numeric_limits<double>::infinity()}) {
      SCOPED_TRACE("threshold " + std::to_string(threshold));
      expect_pruned(bsr, bsr.layout, threshold);
    }
  }
}

TEST_P(PruneBlocks, IntoAnotherDirectionOrSize) {
  const Matrix bsr = random_bsr(block_pattern(), {2, 5}, 1, c64, random);
  expect_pruned(bsr, bsr_layout({2, 5, false}), 7);
  expect_pruned(bsr, bsr_layout({5, 2}), 7);
}

TEST_P(PruneBlocks, DropABlockWhoseLargeValuesLieOutsideTheMatrix) {
  Matrix bsr = random_bsr(block_pattern(), {3, 4, false}, 2, f64, random);
  std::fill(bsr.values.begin(), bsr.values.end(), Value{encode(f64, 1)});
  fill_block_padding(bsr, {encode(f64, 9)});
  ASSERT_EQ(host_prune(bsr, 4, bsr.layout).size, 0);
  expect_pruned(bsr, bsr.layout);
  expect_pruned(bsr, bsr.layout, 0);
}

TEST_P(PruneBlocks, KeepTheOrderOfUnsortedBlockRowsInCsr) {
  const Csr<double> unsorted = unsorted_with_duplicates(block_pattern());
  for (const Block block : {Block{3, 3}, {2, 5, false}}) {
    expect_pruned(random_bsr(unsorted, block, 1, f64, random), {});
  }
}

TEST_P(PruneBlocks, RefuseAnUnsortedBlockRowForBsrOnlyIfWhatIsKeptIsUnsorted) {
  const Csr<double> blocks{2, 3, 0, {0, 1, 3}, {1, 2, 0}, {}};
  Matrix bsr = random_bsr(blocks, {2, 3}, 0, f64, random);
  std::fill(bsr.values.begin(), bsr.values.end(), Value{encode(f64, 9)});
  for (const IndexingPair& pair : indexings) {
    const Matrix source = with_indexing(bsr, pair.first);
    EXPECT_TRUE(refused([&] { generic::prune(*this, source, 4, source.layout); },
                        "row " + std::to_string(2 + pair.first.base) + " "));
  }
  std::fill(bsr.values.end() - 6, bsr.values.end(), Value{encode(f64, 1)});
  expect_pruned(bsr, bsr.layout);
}

}  // namespace
}  // namespace clients::generic
