// The columns that a selection keeps, and their new numbers. The tables are much smaller than an
// index for each column would be, so they stay in the cache.
#pragma once

#include "for_each.cuh"
#include "ops/select.hpp"

namespace sparsebridge::impl {

struct ChosenColumns {
  static constexpr unsigned word_bits = 16;

  std::uint16_t* bits = nullptr;
  // The same bits, and above them the number of chosen columns in the words before.
  std::uint64_t* ranked = nullptr;

  ChosenColumns() = default;
  ChosenColumns(Carver& carver, Index words)
      : bits(carver.take<std::uint16_t>(words)), ranked(carver.take<std::uint64_t>(words)) {}

  [[nodiscard]] __device__ bool has_all() const { return bits == nullptr; }
  // The next two are for a choice that is not all.
  template <class I>
  [[nodiscard]] __device__ bool has(I column) const {
    const auto place = static_cast<std::make_unsigned_t<I>>(column);
    return (bits[place / word_bits] >> place % word_bits & 1) != 0;
  }
  template <class I>
  [[nodiscard]] __device__ I new_number(I column) const {
    const auto place = static_cast<std::make_unsigned_t<I>>(column);
    const std::uint64_t word = ranked[place / word_bits];
    const unsigned below = static_cast<unsigned>(word) & ((1U << place % word_bits) - 1);
    return static_cast<I>(word >> word_bits) + count_bits(below);
  }
};

// Those of a selection, in scratch memory.
class NumberedColumns {
 public:
  NumberedColumns(const Device& device, const SelectEntries& op);

  [[nodiscard]] ChosenColumns get() const { return chosen_; }

 private:
  Device::Memory memory_;
  ChosenColumns chosen_;
};

}  // namespace sparsebridge::impl
