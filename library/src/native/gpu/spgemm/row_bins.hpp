// The rows of a sparse product, listed by the kernel that takes them.
#pragma once

#include <array>

#include "core/workspace.hpp"
#include "ops/spgemm.hpp"

namespace sparsebridge::impl {

// A short row fits a hash table that a few lanes keep in shared memory.
struct TableShape {
  int lanes;
  int entries;  // The most that a row may have.
  int slots;
};

// A count keeps no sums, so it has room for more entries.
inline constexpr std::array counting_tables{TableShape{4, 24, 32}, TableShape{8, 96, 128},
                                            TableShape{16, 384, 512}, TableShape{32, 768, 1024}};
inline constexpr std::array filling_tables{TableShape{4, 16, 32}, TableShape{8, 32, 64},
                                           TableShape{16, 128, 256}, TableShape{32, 256, 512},
                                           TableShape{32, 512, 1024}};

// The bin after those of the tables. A block finds the columns of such a row, a window at a time.
inline constexpr int long_bin = filling_tables.size();
inline constexpr int window_columns = 1 << 21;
inline constexpr int cost_of_window = 100;  // In the unit of a Survey.

// The values of a long row are summed in pieces.
inline constexpr int piece_entries = filling_tables.back().entries;
inline constexpr int piece_lanes = filling_tables.back().lanes;
struct Piece {
  int row;
  int first;  // Counted from the start of the row.
};
// The two lists of pieces. The row of A of a heavy one would keep one team too long.
inline constexpr int light_pieces = 0;
inline constexpr int heavy_pieces = 1;

// What binning finds. A term is the product of two entries, and a cost is a time, counted in the
// terms that sorting gets through meanwhile.
struct Survey {
  std::array<int, long_bin + 1> rows;  // In each bin.
  std::array<int, 2> pieces;
  Index out_of_order;  // Not 0 if B or the addend is not canonical.
  Index terms;         // An estimate.
  Index cost_of_long_rows;
  Index cost_of_slowest_row;
  int has_overflowed;  // A fill sets it, if a row has more entries than its offsets allow.

  // For a product with few but huge rows, or with long rows of widely scattered columns.
  [[nodiscard]] bool favours_sorting() const;
};

// It is all on the device.
struct RowBins {
  Survey* survey;
  std::array<int*, long_bin + 1> rows{};
  std::array<Piece*, 2> pieces{};

  // `result_entries` is 0 for a count.
  RowBins(Carver& carver, Index row_count, Index result_entries) : survey(carver.take<Survey>(1)) {
    for (int*& bin : rows) bin = carver.take<int>(row_count);
    for (Piece*& list : pieces)
      list =
          carver.take<Piece>(result_entries / piece_entries + std::min(row_count, result_entries));
  }

  // These wait. The first goes by an estimate of each row's terms, and the second by its entries.
  [[nodiscard]] Survey bin_for_count(const Device& device, const SpGemmOperands& operands) const;
  [[nodiscard]] Survey bin_for_fill(const Device& device, const SpGemmOperands& operands,
                                    const Matrix& result) const;
};

}  // namespace sparsebridge::impl
