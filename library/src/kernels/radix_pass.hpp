#pragma once

#include "conversion/radix.hpp"
#include "kernels/scan.hpp"

namespace sparsebridge::impl {

// Moves entries into the stable order of one digit of their keys.
template <class Position>
class BasicRadixPass {
 public:
  static constexpr int most_bits = 8;

  BasicRadixPass(Carver& carver, Position entries);

  void run(const Device& device, TripletSource from, Triplets to, ValueType type,
           Digit digit) const;

 private:
  Position entries_;
  ScannedArray<Position> starts_;  // For each digit, for each tile.
};

using RadixPass = BasicRadixPass<int>;
// For any number of entries, with values of 4 bytes or none.
using WideRadixPass = BasicRadixPass<Index>;

}  // namespace sparsebridge::impl
