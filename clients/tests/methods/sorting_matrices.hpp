// Shapes on either side of each choice that a GPU makes in a transpose or a sort.
#pragma once

#include <climits>

#include "methods/matrices.hpp"

namespace clients {

// A GPU takes its methods for large matrices from a number of entries for each of its processors.
inline int for_each_processor(int entries) {
  int processors = 0;
  check(hipDeviceGetAttribute(&processors, hipDeviceAttributeMultiprocessorCount, 0));
  return entries * processors;
}

// The matrix below and to the right of a plain band that is large enough for the banded transpose.
// The band ends with a whole tile of 4,096 entries, and a whole band of 512 columns.
inline Csr<double> after_a_band(const Csr<double>& tail) {
  const int rows = (for_each_processor(3 * 4096) + 2 * tail.entries()) / 4096 * 1024 + 1024;
  return matrix_of(rows + tail.rows, rows + tail.columns, [&](int row) {
    if (row < rows) return std::vector{row, row ^ 1, row ^ 2, row ^ 512};
    std::vector columns(tail.indices.begin() + tail.start(row - rows),
                        tail.indices.begin() + tail.end(row - rows));
    for (int& column : columns) column += rows;
    return columns;
  });
}

inline std::vector<NamedMatrix> banded_matrices() {
  return {
      {"a stencil", after_a_band(stencil_matrix(17, false, 1))},
      {"unsorted, with duplicates",
       after_a_band(unsorted_with_duplicates(random_matrix(700, 700, [](int) { return 12; })))}};
}

inline std::vector<NamedMatrix> nearly_banded_matrices() {
  // The first band of columns has that many entries, in its first, its last and other columns.
  const auto with_band_of = [](int entries) {
    return matrix_of(17000, 34600, [=](int row) {
      std::vector columns{512 + 2 * row, 513 + 2 * row};
      for (int entry = 4 * row; entry < std::min(4 * row + 4, entries); ++entry)
        columns.push_back(entry % 3 == 0 ? entry % 2 * 511 : entry * 7 % 512);
      columns.resize(std::max<std::size_t>(columns.size(), 3), columns[0]);
      return columns;
    });
  };
  const auto column_in_tiles = [](int tiles) {
    return matrix_of(tiles * 1024, tiles * 1024 + 512, [](int row) {
      return std::vector{512 + row, 512 + row, row % 1024 == 0 ? 0 : 512 + row, 512 + row};
    });
  };
  const auto tile_in_bands = [](int bands) {
    return matrix_of(1024, 512 * bands,
                     [=](int row) { return std::vector<int>(4, row % bands * 512 + row / 2); });
  };
  const auto tile_of_rows = [](int rows) {
    return matrix_of(rows + 50, 2048, [=](int row) {
      return std::vector<int>(row < 1023 || row >= rows - 1 ? 4 : 0, row);
    });
  };
  std::vector<NamedMatrix> matrices{{"a band of one whole tile", with_band_of(4096)},
                                    {"a band of a tile and an entry", with_band_of(4097)},
                                    {"a band of 16 whole tiles", with_band_of(65536)},
                                    {"a band that overflows", with_band_of(65537)},
                                    {"a column in 64 tiles", column_in_tiles(64)},
                                    {"a column in 65 tiles", column_in_tiles(65)},
                                    {"a tile in 64 bands", tile_in_bands(64)},
                                    {"a tile in 65 bands", tile_in_bands(65)},
                                    {"a tile of 2,047 rows", tile_of_rows(2047)},
                                    {"a tile of 2,049 rows", tile_of_rows(2049)}};
  for (NamedMatrix& each : matrices) each.matrix = after_a_band(each.matrix);
  return matrices;
}

// The first row has entries 2,048 bands apart, which have the same place in a tile's table of
// bands.
inline Csr<double> band_with_one_far_corner() {
  constexpr int distance = 2048 * 512;
  return matrix_of(distance / 4 + 128, distance + 512, [](int row) {
    std::vector<int> columns(9, 4 * row);
    if (row == 0) columns.back() = distance;
    return columns;
  });
}

// Their columns fall into buckets of no entries, one tile, one group of tiles and several groups.
inline std::vector<NamedMatrix> matrices_of_uneven_buckets() {
  Random random(11);
  const auto with_hubs = [&](int columns) {
    return matrix_of(9000, columns, [&](int row) {
      std::vector<int> own{random.below(columns / 3), columns - 1, columns - 1, columns - 2};
      if (row < 4096 + columns % 2) own.push_back(columns / 2);
      return own;
    });
  };
  return {{"few columns", with_hubs(2048)},
          {"a bucket of a whole tile", with_hubs(6000)},
          {"a bucket of a tile and an entry", with_hubs(6001)},
          {"as many columns as entries", with_hubs(40096)},
          {"more columns than entries", with_hubs(40098)}};
}

// Enough entries and columns for a sort by column in three passes, unless each lies `near` its row.
inline Csr<double> matrix_of_many_buckets(int near) {
  Random random(12);
  const int rows = std::max(for_each_processor(16 << 10), 1400000) / 8 + 1;
  return matrix_of(rows, 8 * rows - 5, [&](int row) {
    std::vector<int> columns(8);
    for (int& column : columns) column = 8 * row + random.below(near);
    if (row % 30 == 0) columns[2] = 77;
    return columns;
  });
}

// Unsorted, with duplicates. The columns from `first` on are used.
inline Csr<double> rows_of_lengths(int rows, int first, const std::function<int(int)>& length_of) {
  Random random(13);
  return matrix_of(rows, first + 100, [&](int row) {
    std::vector<int> columns(length_of(row));
    for (int& column : columns) column = first + random.below(100);
    return columns;
  });
}

inline std::vector<NamedMatrix> rows_to_sort() {
  const auto any_length = [](int row) { return row % 70; };
  return {{"rows of every length up to four runs", rows_of_lengths(300, 0, any_length)},
          {"columns on either side of 2^28", rows_of_lengths(300, (1 << 28) - 90, any_length)},
          {"the largest columns", rows_of_lengths(300, INT_MAX - 100, any_length)},
          {"rows of two", rows_of_lengths(5000, 0, [](int) { return 2; })},
          {"rows of a run and an entry", rows_of_lengths(600, 0, [](int) { return 17; })},
          {"a long row among more runs than threads",
           rows_of_lengths(2000, 0, [](int row) { return row % 250 == 249 ? 1000 : 3; })},
          {"far more rows than entries",
           rows_of_lengths(90000, 0, [](int row) { return row % 3000 == 17 ? 40 : 0; })}};
}

}  // namespace clients
