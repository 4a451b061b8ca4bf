// Selections and sums of matrices with more entries or rows than an int counts.
#include "support/large_arrays.hpp"
#include "values/calls.hpp"

namespace clients::generic {
namespace {

class LargeValues : public LargeTest {
 protected:
  const Periodic matrix{scaled(2.2e9)};
};
RUN_ON_EACH_ROUTE(LargeValues);

TEST_P(LargeValues, SelectsAllButTheFirstRows) {
  const LargeCsr<Index, std::uint8_t> source(queue, u8, matrix);
  Periodic rest = matrix;
  rest.rows -= 7;
  const Index skipped = Periodic::offset(7);
  const LargeArray<int> rows(queue, rest.rows, rest.rows, [](Index k) { return k + 7; });
  const LargeArray<int> columns(queue, Periodic::columns, Periodic::columns, std::identity{});
  const LargeCsr<Index, std::uint8_t> target(queue, u8, Format::csr, rest,
                                             matrix.entries - skipped);
  check(sparsebridgeSelect(handle, source.descriptor, rows.data(), columns.data(), index_type(4),
                           target.descriptor));
  target.expect(Periodic::offset, [&](Index k) { return k + skipped; });
}

TEST_P(LargeValues, SumsColumns) {
  const LargeCsr<Index, float> ones(queue, f32, matrix);
  ones.values.fill(1, [](Index) { return 1; });
  const DeviceVector sums(queue, f32, Periodic::columns);
  check(sparsebridgeReduceColumns(handle, ones.descriptor, SPARSEBRIDGE_REDUCE_SUM,
                                  sums.descriptor()));
  EXPECT_TRUE(sums.get() == std::vector(Periodic::columns, value_of(f32, matrix.column_length)));
}

TEST_P(LargeValues, SelectsTheRowThatTheLargestIntNames) {
  const Index rows = scaled(0x1p31);
  const LargeArray<int> offsets(queue, rows + 1, 1, [](Index) { return 0; });
  check(hipMemsetAsync(offsets.at(rows), 1, 1, queue.stream));  // The last row has an entry.
  const LargeArray<int> index(queue, 1, 1, [](Index) { return 0; });
  const LargeArray<std::uint8_t> value(queue, 1, 1, [](Index) { return 5; });
  const MatrixDescriptor source({{}, u8, rows, 1, 1}, {offsets.data(), index.data(), value.data()});
  const MatrixDescriptor counted(Shape{{}, u8, 1, 1, 0});
  check(sparsebridgeSelectCount(handle, source, DeviceList(queue, std::vector{rows - 1}, 0, 4),
                                nullptr, index_type(4), counted));
  EXPECT_EQ(counted.shape().size, 1);
}

}  // namespace
}  // namespace clients::generic
