#pragma once

#include "native/primitives/gpu/condition.hpp"
#include "native/primitives/gpu/scan.hpp"
#include "native/primitives/gpu/tile_rows.hpp"
#include "ops/sort.hpp"

namespace sparsebridge::impl {

// The entries that one tile of the input has in one band of columns.
struct BandRun {
  int first;  // Among the records.
  int count;
  int first_row;  // Of the tile.
};

// A transpose in two passes, for a matrix whose neighbouring rows have neighbouring columns.
class BandedTranspose {
 public:
  BandedTranspose(Carver& carver, const Device& device, const Transpose& op);

  // Returns the condition that the matrix was not of that kind, and so is still to be transposed.
  // The tiles are those of a radix pass. `records` is scratch memory for an int an entry.
  [[nodiscard]] Condition attempt(const Device& device, const Transpose& op, const TileRows& tiles,
                                  int* records) const;

 private:
  int band_width_;
  int bands_;  // 0 if the sizes alone rule the method out.
  BandRun* runs_;
  int* gave_up_;
  int* run_counts_;
  ScannedArray<int> band_starts_;
};

}  // namespace sparsebridge::impl
