#pragma once

#include "core/device.hpp"
#include "core/workspace.hpp"
#include "native/primitives/gpu/condition.hpp"
#include "native/primitives/radix.hpp"

namespace sparsebridge::impl {

// Moves entries into the stable order of one digit of their keys.
template <class Position>
class BasicRadixPass {
 public:
  static constexpr int most_bits = 8;

  BasicRadixPass(Carver& carver, Position entries);

  void run(const Device& device, Triplets from, Triplets to, ValueType type, Digit digit,
           Condition condition = {}) const;

  // A pass for each digit. Each writes to target_of(the number of passes after it).
  template <class TargetOf>
  void sort(const Device& device, Triplets from, const TargetOf& target_of, ValueType type,
            Digits digits, Condition condition = {}) const {
    for (int i = 0; i < digits.count(); ++i) {
      const Triplets to = target_of(digits.count() - 1 - i);
      run(device, from, to, type, digits[i], condition);
      from = to;
    }
  }

 private:
  Position entries_;
  int tiles_per_group_;
  int groups_;
  int* earlier_in_group_;  // For each tile, for each bin.
  Position* table_;        // For each bin, for each group of tiles.
  Position* bin_starts_;
};

using RadixPass = BasicRadixPass<int>;
// For any number of entries, with arrays of ints, and values of 4 bytes or none.
using WideRadixPass = BasicRadixPass<Index>;

// Where each pass of a sort writes, given the number of passes after it. The passes go back and
// forth between two sets of scratch arrays, and the last writes the result. The second set may be
// the result's own memory.
struct PassTargets {
  Triplets result;
  Triplets spare;
  Triplets second_spare;

  Triplets operator()(int passes_after) const {
    if (passes_after == 0) return result;
    return passes_after % 2 == 1 ? spare : second_spare;
  }
};

}  // namespace sparsebridge::impl
