// The native code chooses among kernels by a matrix's shape. These shapes lie on either side of
// each choice. All are in base 0, unless they say otherwise.
#pragma once

#include "support/fixture.hpp"

namespace clients {

// columns_of(row) gives a row's columns, in any order and with any duplicates.
inline Csr<double> matrix_of(int rows, int columns,
                             const std::function<std::vector<int>(int)>& columns_of) {
  Csr<double> csr{rows, columns, 0, {0}, {}, {}};
  for (int row = 0; row < rows; ++row) {
    for (const int column : columns_of(row)) {
      csr.values.push_back(csr.entries() + 1);
      csr.indices.push_back(column % columns);
    }
    csr.offsets.push_back(csr.entries());
  }
  return csr;
}

// Unsorted, with many duplicates.
inline Csr<double> long_rows_among_short_ones() {
  Random random(9);
  const std::array lengths{3071, 2, 0, 9000, 1024, 1025, 0, 0, 5, 20000, 2049, 4096, 1};
  return matrix_of(lengths.size(), 700, [&](int row) {
    std::vector<int> columns(lengths.at(row));
    for (int& column : columns) column = random.below(700);
    // Long rows that are sorted still take part in every round of merging.
    if (row >= 10) std::sort(columns.begin(), columns.end());
    return columns;
  });
}

// In base 1. They are sorted by both indices, or by row and then within the rows. The last row is
// long.
inline std::vector<Coo> unsorted_coordinates() {
  Random random(10);
  std::vector<Coo> matrices;
  for (const int rows : {255, 256, 2047, 65536}) {
    Coo coo{rows, 1 << 20, {}, {}, host_identity(rows + 3000)};
    for (int i = 0; i < rows + 3000; ++i) {
      coo.row_indices.push_back(i < 2500 ? rows : 1 + random.below(rows));
      coo.column_indices.push_back(1 + random.below(1 << 20));
    }
    matrices.push_back(coo);
  }
  return matrices;
}

// A block row of more than 2,048 entries does not fit a window.
inline constexpr std::array long_row_lengths{0, 2048, 2049};
inline constexpr std::array<Block, 3> blocks_for_short_rows{
    {{3, 3}, {1, 7, false}, {12, 2, false}}};

// The long row has its block row to itself, and a window's worth of empty rows follows it.
inline Csr<double> short_rows_and_one_of(int length) {
  return random_matrix(7000, 2500, [=](int row) {
    if (row >= 3060 && row < 5200) return row == 3072 ? length : 0;
    return row == 5 ? 3 : 1;
  });
}

// Long block rows come first, last and side by side, and share tiles with short ones.
inline Csr<double> long_block_rows_among_short_ones() {
  return random_matrix(1100, 5000, [](int row) {
    if (row == 0 || row == 1099) return 4500;
    return row >= 600 && row < 607 ? 1100 : row % 9;
  });
}

// The last two are too large for the fill in windows, and the last also for the count.
inline constexpr std::array<Block, 4> blocks_for_long_rows{
    {{2, 3}, {3, 2, false}, {33, 32}, {2049, 1}}};

inline constexpr std::array<Block, 5> blocks_for_bands{
    {{4, 2}, {5, 3, false}, {16, 17, false}, {32, 32, false}, {64, 1}}};

inline std::vector<Csr<double>> bands_with_one_outlier() {
  // The last row reaches `reach` columns to the right of its first.
  const auto band = [](int length, int reach) {
    return matrix_of(131, 600000, [=](int row) {
      std::vector<int> columns(row % 11 == 7 ? 0 : length);
      for (int& column : columns) column = row + 3 * static_cast<int>(&column - columns.data());
      if (row == 130) columns.push_back(row + reach);
      return columns;
    });
  };
  return {band(40, 200), band(40, 32770), band(40, 590000), band(600, 2000)};
}

inline constexpr std::array out_of_order_shifts{-1000, -1, 0, 1000};

// One entry of row 65 lies `shift` columns after the entry before it.
inline Csr<double> band_with_one_entry_shifted(int shift, int length = 30) {
  auto csr = matrix_of(70, 3000, [=](int row) {
    std::vector<int> columns(length);
    std::iota(columns.begin(), columns.end(), 1000 + row);
    return columns;
  });
  csr.indices[csr.start(65) + 9] = csr.indices[csr.start(65) + 8] + shift;
  return csr;
}

// A third of the rows is empty, a third has `longest` entries, and a third half as many.
inline Csr<double> rows_of_three_lengths(int rows, int columns, int longest) {
  return random_matrix(rows, columns, [=](int row) { return (row + 1) % 3 * longest / 2; });
}

// The last matrix is so sparse that its entries are only scattered.
inline std::vector<Csr<double>> matrices_to_make_dense() {
  return {rows_of_three_lengths(401, 333, 333), rows_of_three_lengths(3, 45001, 45001),
          rows_of_three_lengths(45001, 3, 3), rows_of_three_lengths(401, 333, 9)};
}

inline void reverse_rows(Csr<double>& csr, int step = 1) {
  for (int row = 0; row < csr.rows; row += step) {
    std::reverse(csr.indices.begin() + csr.start(row), csr.indices.begin() + csr.end(row));
  }
}

inline std::vector<Csr<double>> matrices_to_find_in_dense() {
  return {rows_of_three_lengths(17, 2048, 2048), rows_of_three_lengths(17, 2049, 2049),
          rows_of_three_lengths(16385, 3, 3), rows_of_three_lengths(65537, 2, 2)};
}

// Square and rectangular in both directions, from one cell to more cells than a wavefront has
// lanes.
inline constexpr std::array<Block, 7> assorted_blocks{
    {{1, 1}, {3, 3}, {4, 4, false}, {2, 5}, {5, 2, false}, {1, 6, false}, {17, 9}}};

// The blocks of a BSR matrix. Some block rows are empty, and some are full.
inline Csr<double> block_pattern() {
  return random_matrix(7, 6, [](int row) { return row % 3 * 3 + row / 6 * 6; });
}

// Rows and width.
inline constexpr std::array<std::pair<int, int>, 5> ell_proportions{
    {{1, 2500}, {31, 34}, {33, 33}, {70, 81}, {1100, 1}}};

inline Csr<double> matrix_of_ell_width(int rows, int width) {
  return random_matrix(rows, 3000, [=](int row) { return width - row % 3 * width / 2; });
}

}  // namespace clients
