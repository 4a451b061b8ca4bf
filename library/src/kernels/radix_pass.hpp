#pragma once

#include "conversion/radix.hpp"
#include "kernels/scan.hpp"

namespace sparsebridge::impl {

// Moves entries into the stable order of one digit of their keys.
class RadixPass {
 public:
  static constexpr int most_bits = 8;

  RadixPass(Carver& carver, int entries);

  void run(const Device& device, TripletSource from, Triplets to, ValueType type,
           Digit digit) const;

 private:
  int entries_;
  ScannedArray starts_;  // For each digit, for each tile.
};

}  // namespace sparsebridge::impl
