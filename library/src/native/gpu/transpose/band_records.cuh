// What the first kernel of the banded transpose leaves for the second.
#pragma once

#include <bit>

#include "native/gpu/transpose/banded.hpp"
#include "native/primitives/divisor.hpp"
#include "native/primitives/gpu/tile_order.cuh"

namespace sparsebridge::impl {

inline constexpr int most_runs = 64;
// One block takes a band, so a much fuller one would keep the rest of the GPU waiting.
inline constexpr int most_band_entries = 16 * order_size;

// An entry's column in its band, its row from the first of its tile, and its slot in that tile.
struct Record {
  static constexpr Digit slot{0, std::countr_zero(unsigned{order_size})};
  static constexpr Digit column{slot.bits, 9};
  static constexpr Digit row{column.shift + column.bits, 32 - column.shift - column.bits};

  __device__ static int of(unsigned own_row, unsigned own_column, unsigned own_slot) {
    return static_cast<int>(own_row << row.shift | own_column << column.shift | own_slot);
  }
  __device__ static int slot_in(int record) { return record & (order_size - 1); }
  __device__ static int row_in(int record) {
    return static_cast<int>(static_cast<unsigned>(record) >> row.shift);
  }
};
inline constexpr int widest_band = Record::column.bins();
inline constexpr int most_record_rows = Record::row.bins();

struct Bands {
  Divisor width;
  Digit column;   // The bits of a record's column that this width needs.
  BandRun* runs;  // `most_runs` for each band, in any order.
  int* run_counts;
  int* starts;  // Sizes, until they are scanned.
  int* gave_up;
};

}  // namespace sparsebridge::impl
