// What the selections of a GPU and of a CPU share: the entries that are candidates, and the new
// numbers of the columns.
#pragma once

#include "for_each.cuh"
#include "ops/select.hpp"
#include "scan.hpp"

namespace sparsebridge::impl {

// The entries of the chosen rows, one row after the other.
class Candidates {
 public:
  Candidates(const Device& device, const SelectEntries& op);

  // It has only offsets.
  [[nodiscard]] const Matrix& rows() const { return rows_; }
  // Where each row starts in the input, counted from 0. Null if all rows are chosen.
  [[nodiscard]] Indices starts() const { return starts_.array; }

 private:
  Device::Memory offsets_;
  ScratchIndices starts_;
  Matrix rows_;
};

// Which columns are chosen, and their new numbers. It is much smaller than an index for each column
// would be, so it stays in the cache.
struct ChosenColumns {
  static constexpr unsigned word_bits = 16;

  std::uint16_t* bits = nullptr;
  // The same bits, and above them the number of chosen columns in the words before.
  std::uint64_t* ranked = nullptr;

  ChosenColumns() = default;
  ChosenColumns(Carver& carver, Index words)
      : bits(carver.take<std::uint16_t>(words)), ranked(carver.take<std::uint64_t>(words)) {}

  [[nodiscard]] EVERYWHERE bool has_all() const { return bits == nullptr; }
  // The next two are for a choice that is not all.
  template <class I>
  [[nodiscard]] ON_DEVICE bool has(I column) const {
    const auto place = static_cast<std::make_unsigned_t<I>>(column);
    return (bits[place / word_bits] >> place % word_bits & 1) != 0;
  }
  template <class I>
  [[nodiscard]] ON_DEVICE I new_number(I column) const {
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
