// What the radix sorts of every backend share: entries as three arrays, and keys as digits.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

#include "core/matrix.hpp"
#include "core/workspace.hpp"

namespace sparsebridge::impl {

// Entries ordered by `keys`. Their other index, and their values if not null, move along.
struct Triplets {
  Indices keys;
  Indices tags;
  void* values;
  int shift = 0;  // Added to the indices that a pass on a GPU reads or writes here.

  // Scratch arrays hold ints, whatever the caller's do.
  static Triplets take(Carver& carver, Index nnz, ValueType type) {
    return {carver.take_indices(nnz, false), carver.take_indices(nnz, false),
            carver.take_values(nnz, type).data};
  }
  static Triplets of(const Matrix& coo, void* values) {
    return {coo.row_indices, coo.indices, values};
  }

  [[nodiscard]] Triplets keyed_by_tags() const { return {tags, keys, values, shift}; }
  // The same memory as scratch for ints, which saves moving 64-bit indices in between.
  [[nodiscard]] Triplets as_scratch() const {
    const auto ints = [](Indices array) { return array.stride == 1 ? Indices{array.data} : array; };
    return {ints(keys), ints(tags), values};
  }
};

constexpr int bits_of_keys(int largest) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(largest) | 1U));
}

struct Digit {
  int shift;
  int bits;

  [[nodiscard]] constexpr int bins() const { return 1 << bits; }
  [[nodiscard]] constexpr int of(int key) const { return key >> shift & (bins() - 1); }
};

// The fewest digits that cover keys from 0 to `largest`, of nearly equal width, lowest first.
class Digits {
 public:
  constexpr Digits(int largest, int most_bits)
      : bits_(bits_of_keys(largest)), count_(static_cast<int>(divide_up(bits_, most_bits))) {}

  [[nodiscard]] constexpr int count() const { return count_; }
  constexpr Digit operator[](int index) const {
    const int shift = bits_ * index / count_;
    return {shift, bits_ * (index + 1) / count_ - shift};
  }

 private:
  int bits_;
  int count_;
};

}  // namespace sparsebridge::impl
