// The functions of matrices.h. The values are small whole numbers, so every sum is exact.
#include "values/reference.hpp"

namespace clients::generic {
namespace {

constexpr std::array each_line_reduction{SPARSEBRIDGE_REDUCE_SUM, SPARSEBRIDGE_REDUCE_NORM_1,
                                         SPARSEBRIDGE_REDUCE_NORM_2, SPARSEBRIDGE_REDUCE_NORM_INF};

class MatrixValues : public RouteTest {
 protected:
  static Triplets with_diagonal(const Csr<double>& pattern, ValueType type) {
    Triplets list = triplets_with(pattern, type, [](int) { return Value{}; });
    std::erase_if(list.entries, [](const Entry& entry) { return entry.row == entry.column; });
    for (Index k = 0; k < std::min(list.rows, list.columns); ++k)
      list.entries.push_back({k, k, {}});
    return ordered_by(list, &Entry::coordinates);
  }

  Matrix filled(const Matrix& matrix) {
    return with_new_values(matrix, [&] { return small_values(matrix.type, 1, random)[0]; });
  }

  // Each format with every precision in turn, and CSR and CSC over many tiles. All store their
  // diagonal, unless they are uneven and `diagonal` is false.
  void for_each_matrix(bool is_square, bool duplicates, bool diagonal,
                       const std::function<void(const Matrix&)>& test) {
    const auto run = [&](const Triplets& list, Layout layout) {
      Matrix matrix = in_layout(list, with_random_indexing(layout, random), random, duplicates);
      set_scalars_on_device(random_bool(random));
      SCOPED_TRACE(std::string(list.type.name) + " in " + name_of(matrix.layout));
      test(filled(matrix));
    };
    for (const Layout& layout : each_layout) {
      for (const Precision precision : each_precision) {
        const int columns = is_square ? 37 : precision.is_double ? 29 : 44;
        run(with_diagonal(random_matrix(37, columns, [](int row) { return row * 5 % 11; }),
                          value_type(precision)),
            layout);
      }
    }
    Csr<double> uneven = uneven_pattern();
    if (is_square) uneven.columns = uneven.rows;
    const Triplets list = diagonal ? with_diagonal(uneven, f64) : triplets_of(uneven, f64, random);
    run(list, {Format::csr});
    run(transpose_of(list), {Format::csc});
  }

  // change(row, column, position, old) gives each new value. Padding must keep its bits.
  static void expect_changed(const OutputMatrix& actual, Matrix before,
                             const std::function<Number(Index, Index, Index, Number)>& change) {
    const Matrix after = actual.get();
    for_each_place(before, [&](Index row, Index column, Index place) {
      const Number expected =
          change(row, column, place, number_of(before.type, before.values[place]));
      // The sign of a zero is free.
      before.values[place] = number_of(before.type, after.values[place]) == expected
                                 ? after.values[place]
                                 : value_of(before.type, expected);
    });
    EXPECT_TRUE(same(after, before));
  }

  static std::vector<Index> last_diagonal_places(const Matrix& matrix) {
    std::vector<Index> last(std::min(matrix.rows, matrix.columns));
    for_each_place(matrix, [&](Index row, Index column, Index place) {
      if (row == column) last[row] = std::max(last[row], place);
    });
    return last;
  }

  Numbers diagonal_of(const void* matrix, const Shape& shape) {
    const DeviceVector diagonal(queue, shape.type, std::min(shape.rows, shape.columns));
    check(sparsebridgeGetDiagonal(handle, matrix, diagonal.descriptor()));
    return numbers_of(shape.type, diagonal.get());
  }

  Numbers reduced(const Matrix& matrix, sparsebridgeReduction_t reduction, bool by_column) {
    const ValueType real = matrix.type.part_bytes == 4 ? f32 : f64;
    const ValueType type = reduction == SPARSEBRIDGE_REDUCE_SUM ? matrix.type : real;
    const DeviceVector result(queue, type, by_column ? matrix.columns : matrix.rows);
    Caller (*this)(by_column ? sparsebridgeReduceColumns : sparsebridgeReduceRows,
                   InputMatrix(queue, matrix), reduction, result.descriptor());
    return numbers_of(type, result.get());
  }

  void expect_reduction(const Matrix& matrix, sparsebridgeReduction_t reduction, bool by_column) {
    Numbers expected(by_column ? matrix.columns : matrix.rows);
    for_each_place(matrix, [&](Index row, Index column, Index place) {
      const Number value = number_of(matrix.type, matrix.values[place]);
      Number& line = expected[by_column ? column : row];
      const std::array<Number, 4> next{line + value, line + std::abs(value),
                                       std::hypot(line.real(), std::abs(value)),
                                       std::max(line.real(), std::abs(value))};
      line = next.at(reduction);
    });
    const Numbers actual = reduced(matrix, reduction, by_column);
    const double bound = reduction == SPARSEBRIDGE_REDUCE_SUM ? 0
                         : matrix.type.part_bytes == 4        ? 1e-5
                                                              : 1e-12;
    for (std::size_t k = 0; k < expected.size(); ++k) {
      ASSERT_LE(std::abs(actual[k] - expected[k]), bound * std::abs(expected[k]))
          << "reduction " << reduction << (by_column ? " of column " : " of row ") << k;
    }
  }

  hipsparseStatus_t zero(bool columns_too, const OutputMatrix& matrix, const Shape& shape,
                         const std::vector<Index>& rows, Number diagonal, int bytes = 4) {
    const int base = shape.layout.format == Format::dense ? 0 : shape.layout.base;
    return (columns_too ? sparsebridgeZeroRowsColumns : sparsebridgeZeroRows)(
        handle, matrix, std::ssize(rows), DeviceList(queue, rows, base, bytes), index_type(bytes),
        ScalarArgument(*this, shape.type, value_of(shape.type, diagonal)));
  }

  // 1 2 0
  // 3 0 4
  // 0 5 6
  const Matrix lacking{
      {{}, f64, 3, 3, 6}, {0, 2, 4, 6}, {0, 1, 0, 2, 1, 2}, values_of(f64, {1, 2, 3, 4, 5, 6})};
  Random random{33};
};
RUN_ON_EACH_ROUTE(MatrixValues);

TEST_P(MatrixValues, LiteralCases) {
  const OutputMatrix matrix(queue, lacking);
  EXPECT_EQ(diagonal_of(matrix, lacking), (Numbers{1, 0, 6}));
  EXPECT_EQ(reduced(lacking, SPARSEBRIDGE_REDUCE_SUM, true), (Numbers{4, 7, 10}));
  EXPECT_EQ(reduced(lacking, SPARSEBRIDGE_REDUCE_NORM_2, false)[1], 5.0);
  check(zero(true, matrix, lacking, {2}, 9));
  EXPECT_EQ(numbers_of(f64, matrix.get().values), (Numbers{1, 2, 3, 0, 0, 9}));
}

// NVIDIA's atomic addition would flush them.
TEST_P(MatrixValues, SubnormalFloatsSurvive) {
  constexpr double tiny = 0x1p-140;
  const Matrix matrix{{{}, f32, 3, 3, 5},
                      {0, 2, 4, 5},
                      {0, 1, 0, 1, 1},
                      values_of(f32, {tiny, 0, 2 * tiny, -tiny, 0})};
  EXPECT_EQ(diagonal_of(InputMatrix(queue, matrix), matrix), (Numbers{tiny, -tiny, 0}));
  EXPECT_EQ(reduced(matrix, SPARSEBRIDGE_REDUCE_SUM, true), (Numbers{3 * tiny, -tiny, 0}));
  EXPECT_EQ(reduced(matrix, SPARSEBRIDGE_REDUCE_NORM_1, true), (Numbers{3 * tiny, tiny, 0}));
}

TEST_P(MatrixValues, GetsTheDiagonal) {
  for_each_matrix(false, true, false, [&](const Matrix& matrix) {
    Numbers expected(std::min(matrix.rows, matrix.columns));
    for_each_place(matrix, [&](Index row, Index column, Index place) {
      if (row == column) expected[row] += number_of(matrix.type, matrix.values[place]);
    });
    EXPECT_EQ(diagonal_of(InputMatrix(queue, matrix), matrix), expected);
  });
}

TEST_P(MatrixValues, SetsAndAddsToTheDiagonal) {
  for_each_matrix(false, true, true, [&](const Matrix& before) {
    const ValueType type = before.type;
    const std::vector<Index> last = last_diagonal_places(before);
    const std::vector<Value> values = small_values(type, last.size(), random);
    const DeviceVector diagonal(queue, type, values);
    const Value alpha = value_of(type, {-2, 1});
    for (const bool adds : {false, true}) {
      const bool has_vector = random.below(4) > 0;
      const OutputMatrix matrix(queue, before);
      check((adds ? sparsebridgeAddDiagonal : sparsebridgeSetDiagonal)(
          handle, matrix, ScalarArgument(*this, type, alpha),
          has_vector ? diagonal.descriptor() : nullptr));
      expect_changed(matrix, before, [&](Index row, Index column, Index place, Number old) {
        if (row != column) return old;
        const Number term =
            number_of(type, alpha) * (has_vector ? number_of(type, values[row]) : 1);
        return (adds ? old : 0) + (place == last[row] ? term : 0);
      });
    }
  });
}

TEST_P(MatrixValues, ScalesRowsAndColumns) {
  for_each_matrix(false, true, false, [&](const Matrix& before) {
    const ValueType type = before.type;
    const std::vector<Value> left = small_values(type, before.rows, random);
    const std::vector<Value> right = small_values(type, before.columns, random);
    for (int sides = 0; sides < 4; ++sides) {
      const OutputMatrix matrix(queue, before);
      check(sparsebridgeScaleRowsColumns(
          handle, matrix, sides % 2 == 1 ? DeviceVector(queue, type, left).descriptor() : nullptr,
          sides > 1 ? DeviceVector(queue, type, right).descriptor() : nullptr));
      expect_changed(matrix, before, [&](Index row, Index column, Index, Number old) {
        return (sides % 2 == 1 ? number_of(type, left[row]) : 1) * old *
               (sides > 1 ? number_of(type, right[column]) : 1);
      });
    }
  });
}

TEST_P(MatrixValues, ZerosRowsAndColumns) {
  for (const bool columns_too : {false, true}) {
    for_each_matrix(columns_too, true, true, [&](const Matrix& before) {
      std::vector<Index> rows = random_list(static_cast<int>(before.rows / 4), before.rows, random);
      rows.insert(rows.end(), {0, 2, before.rows - 1});
      const std::set<Index> chosen(rows.begin(), rows.end());
      const OutputMatrix matrix(queue, before);
      check(zero(columns_too, matrix, before, rows, 7, random_bool(random) ? 4 : 8));
      // Any one of the duplicates may take the diagonal.
      const Matrix after = matrix.get();
      expect_changed(matrix, before, [&](Index row, Index column, Index place, Number old) {
        if (!chosen.contains(row) && !(columns_too && chosen.contains(column))) return old;
        return Number(row == column && !is_zero(after.type, after.values[place]) ? 7 : 0);
      });
      const Numbers diagonal = diagonal_of(matrix, before);
      for (const Index row : chosen)
        EXPECT_TRUE(row >= before.columns || diagonal[row] == 7.0) << row;
    });
  }
}

TEST_P(MatrixValues, AMissingDiagonalOrRowIsRefusedAndNothingChanges) {
  for (const Layout& format : each_layout) {
    if (!format.takes_duplicates()) continue;  // The others store their zeros.
    const Matrix before = host_convert(lacking, with_indexing(format, {1, 4, 4}));
    const OutputMatrix matrix(queue, before);
    const double one = 1;
    const std::string missing = "does not store the diagonal of row 2";
    EXPECT_TRUE(failed_with(sparsebridgeSetDiagonal(handle, matrix, &one, nullptr), invalid_value,
                            missing));
    EXPECT_TRUE(failed_with(sparsebridgeAddDiagonal(handle, matrix, &one, nullptr), invalid_value,
                            missing));
    for (const bool columns_too : {false, true}) {
      EXPECT_TRUE(
          failed_with(zero(columns_too, matrix, before, {0, 1}, 1), invalid_value, missing));
      for (const Index outside : {Index{-1}, Index{3}, Index{1} << 40}) {
        EXPECT_TRUE(failed_with(zero(columns_too, matrix, before, {0, outside}, 1, 8),
                                invalid_value,
                                "the chosen row at position 1 is " + std::to_string(outside + 1)));
      }
    }
    EXPECT_TRUE(same(matrix.get(), before));
    check(zero(false, matrix, before, {1}, 0));
    expect_changed(matrix, before,
                   [](Index row, Index, Index, Number old) { return row == 1 ? 0 : old; });
  }
}

TEST_P(MatrixValues, SumsAndNormsOfRowsAndColumns) {
  for_each_matrix(false, false, false, [&](const Matrix& matrix) {
    for (const auto reduction : each_line_reduction) {
      for (const bool by_column : {false, true}) expect_reduction(matrix, reduction, by_column);
    }
  });
}

TEST_P(MatrixValues, SumsAndNormsOfShortDenseLines) {
  for (const Layout& layout : each_layout) {
    if (layout.format != Format::dense) continue;
    for (const auto& [rows, columns] : {std::pair{300, 1}, {5, 16}, {9, 17}}) {
      const Csr<double> full = random_matrix(rows, columns, [n = columns](int) { return n; });
      const ValueType type = value_type(random_choice(each_precision, random));
      const Matrix matrix = filled(stored_as(triplets_of(full, type, random), layout));
      for (const auto reduction : each_line_reduction) {
        for (const bool by_column : {false, true}) expect_reduction(matrix, reduction, by_column);
      }
    }
  }
}

TEST_P(MatrixValues, NormsNeitherOverflowNorVanishAndKeepNan) {
  const Matrix matrix{
      {{}, f64, 4, 2, 8},
      {0, 2, 4, 6, 8},
      {0, 1, 0, 1, 0, 1, 0, 1},
      values_of(f64, {0x3p900, -0x4p900, 0x3p-1000, 0x4p-1000, NAN, 1, 1, -INFINITY})};
  for (const Layout layout : {Layout{Format::csr}, Layout{Format::csc}, Layout{Format::coo}}) {
    const Matrix stored = host_convert(matrix, layout);
    const Numbers norms = reduced(stored, SPARSEBRIDGE_REDUCE_NORM_2, false);
    EXPECT_DOUBLE_EQ(norms[0].real(), 0x5p900);
    EXPECT_DOUBLE_EQ(norms[1].real(), 0x5p-1000);
    for (const auto reduction : each_line_reduction) {
      const Numbers results = reduced(stored, reduction, false);
      EXPECT_TRUE(std::isnan(results[2].real()) && std::isinf(results[3].real())) << reduction;
    }
  }
}

TEST_P(MatrixValues, AColumnsNormJoinsTinyUsualAndHugeValues) {
  const Matrix matrix{{{}, f64, 2, 3, 6},
                      {0, 3, 6},
                      {0, 1, 2, 0, 1, 2},
                      values_of(f64, {0x3p-513, 3, 0xfp483, 0x4p-513, 4, 0x8p483})};
  const Numbers norms = reduced(matrix, SPARSEBRIDGE_REDUCE_NORM_2, true);
  EXPECT_DOUBLE_EQ(norms[0].real(), 0x5p-513);
  EXPECT_EQ(norms[1].real(), 5);
  EXPECT_DOUBLE_EQ(norms[2].real(), 0x11p483);
}

// A GPU joins the columns of a tile in a cache, where these meet each other and themselves.
TEST_P(MatrixValues, ReducesColumnsThatEveryRowHas) {
  Csr<double> pattern{700, 1 << 16, 0, {0}, {}, {}};
  for (int row = 0; row < pattern.rows; ++row) {
    for (int k = 0; k < 8; ++k) pattern.indices.push_back(k * 8192 + (k % 2 == 0 ? 0 : row * k));
    pattern.offsets.push_back(8 * (row + 1));
  }
  pattern.values.resize(pattern.indices.size());
  for (const Precision precision : each_precision) {
    const Triplets list = triplets_of(pattern, value_type(precision), random);
    const Matrix matrix = filled(stored_as(list, with_random_indexing({Format::csr}, random)));
    for (const auto reduction : each_line_reduction) expect_reduction(matrix, reduction, true);
  }
}

// A CPU's threads each take a range of the columns. The band lies in one range or across two, and
// the last rows reach into all.
TEST_P(MatrixValues, ReducesTheColumnsOfABandOnSeveralThreads) {
  constexpr int size = 70'000;
  Csr<double> pattern{size, size + 2, 0, {0}, {}, {}};
  for (int row = 0; row < size; ++row) {
    const int first = row < size - 2000 ? row : random.below(size);
    pattern.indices.insert(pattern.indices.end(), {first, first + 1, first + 2});
    pattern.offsets.push_back(3 * (row + 1));
  }
  pattern.values.resize(pattern.indices.size());
  const Matrix matrix = filled(stored_as(triplets_of(pattern, f64, random), {Format::csr, 1}));
  for (const auto reduction : each_line_reduction) expect_reduction(matrix, reduction, true);
}

TEST_P(MatrixValues, CheckedModeRefusesTheNormsOfDuplicates) {
  check(sparsebridgeSetCheckedMode(handle, 1));
  const Matrix twice{{{}, f64, 1, 1, 2}, {0, 2}, {0, 0}, values_of(f64, {3, -3})};
  EXPECT_EQ(reduced(twice, SPARSEBRIDGE_REDUCE_SUM, false), Numbers{0});
  EXPECT_TRUE(refused([&] { reduced(twice, SPARSEBRIDGE_REDUCE_NORM_1, false); }, "duplicate"));
}

TEST_P(MatrixValues, EmptyMatrices) {
  for (const Layout& layout : each_layout) {
    for (const int columns : {0, 3}) {
      const Matrix empty = stored_as({f64, 3, columns, {}}, layout);
      EXPECT_EQ(reduced(empty, SPARSEBRIDGE_REDUCE_NORM_2, false), Numbers(3));
      EXPECT_EQ(reduced(empty, SPARSEBRIDGE_REDUCE_SUM, true), Numbers(columns));
      const OutputMatrix matrix(queue, empty);
      EXPECT_EQ(diagonal_of(matrix, empty), Numbers(columns));
      check(zero(false, matrix, empty, {2}, 0));
      check(zero(false, matrix, empty, {}, 1));
      check(sparsebridgeScaleRowsColumns(
          handle, matrix, DeviceVector(queue, f64, values_of(f64, {1, 2, 3})).descriptor(),
          nullptr));
    }
  }
}

}  // namespace
}  // namespace clients::generic
