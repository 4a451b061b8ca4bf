#pragma once

#include "core/device.hpp"
#include "native/primitives/cpu/parallel.hpp"
#include "native/primitives/radix.hpp"

namespace sparsebridge::impl {

// Moves entries into the stable order of one digit of their keys.
class RadixPass {
 public:
  // Beyond this, the write positions of three arrays no longer stay in a core's caches.
  static constexpr int usual_bits = 8;

  RadixPass(Carver& carver, Index entries);

  void run(const Device& device, Triplets from, Triplets to, ValueType type, Digit digit) const;

 private:
  using Bins = std::array<Index, 1 << usual_bits>;

  Index entries_;
  int parts_;
  Bins* starts_;  // For each part.
};

using WideRadixPass = RadixPass;

}  // namespace sparsebridge::impl
