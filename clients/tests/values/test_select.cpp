// sparsebridgeSelect, sparsebridgeTriangle and sparsebridgeAssemblePattern.
#include "values/reference.hpp"

namespace clients::generic {
namespace {

constexpr auto lower_part = HIPSPARSE_FILL_MODE_LOWER;
constexpr auto upper_part = HIPSPARSE_FILL_MODE_UPPER;

class Selections : public RouteTest {
 protected:
  // A target with blocks needs a sorted source without duplicates.
  void for_each_pair_of_formats(const std::function<void(const Matrix&, Layout)>& test) {
    for (const Layout& from : each_layout) {
      for (const Layout& to : each_layout) {
        if (from.format == Format::dense || to.format == Format::dense) continue;
        const Triplets list = small_triplets(random_choice(each_width, random), random);
        const Layout layout = with_random_indexing(from, random);
        SCOPED_TRACE("from " + name_of(layout));
        test(to.has_blocks() ? stored_as(list, layout) : in_layout(list, layout, random),
             with_random_indexing(to, random));
      }
    }
  }

  void expect_selection(const Matrix& source, const Lists& lists, Layout layout = {}) {
    EXPECT_TRUE(same(select(*this, source, lists, layout), host_select(source, lists, layout)));
  }

  // 1 0 2
  // 0 3 4
  const Matrix small{{{}, f64, 2, 3, 4}, {0, 2, 4}, {0, 2, 1, 2}, values_of(f64, {1, 2, 3, 4})};
  Random random{31};
};
RUN_ON_EACH_ROUTE(Selections);

TEST_P(Selections, LiteralCases) {
  const Lists lists{{{1, 0, 1}}, {{2, 0}}};
  const Matrix selected{
      {{}, f64, 3, 2, 4}, {0, 1, 3, 4}, {0, 0, 1, 0}, values_of(f64, {4, 2, 1, 4})};
  EXPECT_TRUE(same(host_select(small, lists, {}), selected));
  EXPECT_TRUE(same(select(*this, small, lists, {}), selected));
  const Matrix above{{{}, f64, 2, 3, 2}, {0, 1, 2}, {2, 2}, values_of(f64, {2, 4})};
  EXPECT_TRUE(same(host_triangle(small, upper_part, 1, {}), above));
  EXPECT_TRUE(same(triangle(*this, small, upper_part, 1, {}), above));
}

TEST_P(Selections, EveryKindOfListBetweenEveryPairOfFormats) {
  int turn = 0;
  for_each_pair_of_formats([&](const Matrix& source, Layout layout) {
    const auto list = [&](int kind, Index length) -> std::optional<std::vector<Index>> {
      if (kind == 0) return std::nullopt;
      return kind == 1 ? rising_list(length, random) : random_list(40, length, random);
    };
    turn += 1 + turn / 9 % 2;
    expect_selection(
        source, {list(turn % 3, source.rows), list(turn / 3 % 3, source.columns), turn % 2 * 4 + 4},
        layout);
  });
}

TEST_P(Selections, TrianglesBetweenEveryPairOfFormats) {
  for_each_pair_of_formats([&](const Matrix& source, Layout layout) {
    const auto mode = random_bool(random) ? lower_part : upper_part;
    const Index offset = random.below(7) - 3;
    EXPECT_TRUE(same(triangle(*this, source, mode, offset, layout),
                     host_triangle(source, mode, offset, layout)));
  });
}

TEST_P(Selections, UnevenRowsOverManyTiles) {
  const Matrix source = stored_as(triplets_of(uneven_pattern(), f64, random), {});
  std::vector<Index> rows = random_list(5000, source.rows, random);
  rows.insert(rows.begin() + 100, {700, 0, 700, 1, 2});
  expect_selection(source, {rows});
  expect_selection(source, {std::nullopt, rising_list(source.columns, random)});
  expect_selection(source, {rows, rising_list(source.columns, random)}, {Format::csr, 1, 8, 8});
  expect_selection(source, {rows, random_list(3000, source.columns, random)});
  for (const auto mode : {lower_part, upper_part})
    EXPECT_TRUE(same(triangle(*this, source, mode, 0, {}), host_triangle(source, mode, 0, {})));
}

// A list is surveyed a few neighbours at a time.
TEST_P(Selections, AListThatStopsRisingAtAnyOnePlace) {
  const Matrix source =
      stored_as(triplets_of(random_matrix(2, 70, [](int) { return 70; }), f64, random), {});
  for (const int place : {1, 3, 4, 63, 64, 65, 69}) {
    std::vector<Index> columns(70);
    std::iota(columns.begin(), columns.end(), 0);
    columns[place] = columns[place - 1];
    expect_selection(source, {std::nullopt, columns});
  }
}

TEST_P(Selections, OffsetsPastTheMatrixKeepAllOrNothing) {
  using Limits = std::numeric_limits<Index>;
  for (const Layout layout : {Layout{Format::csr}, Layout{Format::csc}}) {
    const Matrix source = host_convert(small, layout);
    for (const Index offset : {Limits::min(), Limits::max()}) {
      EXPECT_EQ(triangle(*this, source, lower_part, offset, layout).size, offset > 0 ? 4 : 0);
      EXPECT_EQ(triangle(*this, source, upper_part, offset, layout).size, offset > 0 ? 0 : 4);
    }
  }
}

TEST_P(Selections, EmptyListsAndMatrices) {
  const std::vector<Index> none;
  const Matrix hollow{{{}, f64, 3, 3, 1}, {0, 1, 1, 1}, {0}, values_of(f64, {1})};
  for (const Layout& layout : each_layout) {
    if (layout.format == Format::dense) continue;
    expect_selection(small, {none}, layout);
    expect_selection(small, {{{1}}, none}, layout);
    expect_selection(hollow, {{{2, 1}}}, layout);
    expect_selection(hollow, {{{2, 1}}, {{1, 0}}}, layout);
    expect_selection(stored_as({f64, 4, 3, {}}, layout), {{{3, 3}}, {{2, 0}}}, layout);
  }
}

TEST_P(Selections, AnIndexOutsideTheSourceIsRefused) {
  EXPECT_TRUE(refused(
      [&] {
        select(*this, small, {{{0, 2}}}, {});
      },
      "the chosen row at position 1 is 2, but must be from 0 to 1"));
  EXPECT_TRUE(refused(
      [&] {
        select(*this, with_indexing(small, {1, 4, 4}), {std::nullopt, {{-1}}}, {});
      },
      "the chosen column at position 0 is 0, but must be from 1 to 3"));
}

TEST_P(Selections, ThePatternOfTripletsLeavesOutNegativeIndices) {
  for (const Layout& to : each_layout) {
    if (to.format == Format::dense) continue;
    const Layout from =
        with_random_indexing({random_bool(random) ? Format::coo : Format::coo_aos}, random);
    Triplets list = random_triplets(f32, 19, 23, 300, random);
    for (Entry& entry : list.entries) entry.value = {};
    const Matrix expected = host_assemble(stored_as(list, from), SPARSEBRIDGE_COMBINE_SUM, to);
    list.entries.insert(list.entries.begin() + 7, {{-2, 1, {}}, {1, -9, {}}, {-2, 99, {}}});
    EXPECT_TRUE(same(assemble_pattern(*this, stored_as(list, from), to), expected));
  }
  EXPECT_EQ(assemble_pattern(*this, stored_as({f32, 2, 2, {{-1, 0, {}}}}, {Format::coo}), {}).major,
            (std::vector<Index>{0, 0, 0}));
}

TEST_P(Selections, OtherTripletsOutsideTheMatrixAreRefused) {
  const auto pattern = [&](Index row, Index column) {
    assemble_pattern(*this,
                     stored_as({f32, 2, 3, {{0, 0, {}}, {row, column, {}}}}, {Format::coo, 1}), {});
  };
  EXPECT_TRUE(
      refused([&] { pattern(0, 3); }, "position 1 has row 1 and column 4, which lie outside"));
  EXPECT_TRUE(
      refused([&] { pattern(-1, 0); }, "position 1 has row 0 and column 1, which lie outside"));
}

}  // namespace
}  // namespace clients::generic
