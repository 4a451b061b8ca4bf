#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

#include "core/device.hpp"
#include "core/workspace.hpp"
#include "native/primitives/gpu/condition.hpp"
#include "native/primitives/radix.hpp"

namespace sparsebridge::impl {

// The tags of entries that come from CSR: the rows, which are found from its offsets.
struct TagsFromRows {
  Indices offsets;
  int rows = 0;
  int base = 0;
  const int* tile_rows = nullptr;  // Those of TileRows. Null where the tags are an array.
};

// Where each of `count` keys starts in a pass's result, and where the last ends. A key here is an
// entry's bucket followed by its digit.
struct KeyOffsets {
  Indices offsets;
  int count = 0;
  int base = 0;
};

// A pass moves the tags and values that `from` has, and the keys if `to` has room for them.
struct PassArrays {
  Triplets from;
  Triplets to;
  ValueType type;
  bool numbers_entries = false;  // Each entry's position in `from` is its value, as an int.
  TagsFromRows rows{};
  KeyOffsets key_offsets{};
};

// A pass orders each bucket on its own, and does nothing if its digit has no bits. Several buckets
// are the keys of the pass before, whose offsets went to bucket_offsets().
struct PassWork {
  PassArrays arrays{};
  Digit digit{0, 0};
  int buckets = 1;
};

// A stretch of the entries. Its tiles, and its rows in the table of counts, follow each other.
template <class Position>
struct Bucket {
  Position first;
  Position count;
  int number;
  int first_tile;
  int first_row;
};

// What the buckets of a pass need in all.
struct BucketTotals {
  int tiles;
  int groups;
  int rows;
};

template <class Position>
struct PassMemory {
  std::uint16_t* tile_counts;  // For each tile, for each bin.
  Position* table;             // For each group of tiles, for each bin.
  int* bucket_offsets;
  Bucket<Position>* bucket_of_tile;
  int* first_tile_of_group;
  BucketTotals* totals;
  int* tiles_drawn;  // By the scatter. The count clears it.
};

// Moves entries into the stable order of one digit of their keys.
template <class Position>
class BasicRadixPass {
 public:
  static constexpr int tile_entries = 4096;
  // Shared memory holds a position for each bin.
  static constexpr int most_bits = sizeof(Position) == sizeof(int) ? 11 : 10;
  // Memory takes a run of stores at a fixed cost, so random keys are best split no finer than this.
  static constexpr int usual_bits = 8;

  // The room that a pass needs for the counts of its bins.
  struct Size {
    int bits = usual_bits;
    int buckets = 1;
  };
  BasicRadixPass(Carver& carver, Position entries, std::initializer_list<Size> sizes = {Size{}});

  [[nodiscard]] Indices bucket_offsets() const { return {memory_.bucket_offsets}; }

  // Does ways[*choice], which is on the device, or the first if that is null.
  void run(const Device& device, const std::array<PassWork, 2>& ways, const int* choice,
           Condition condition) const;
  void run(const Device& device, Triplets from, Triplets to, ValueType type, Digit digit) const {
    run(device, {PassWork{{from, to, type}, digit}}, nullptr, {});
  }

  // A pass for each digit, lowest first. Each writes to target_of(the number of passes after it).
  template <class TargetOf>
  void sort(const Device& device, PassArrays arrays, const TargetOf& target_of, Digits digits,
            Condition condition) const {
    for (int i = 0; i < digits.count(); ++i) {
      arrays.to = target_of(digits.count() - 1 - i);
      run(device, {PassWork{arrays, digits[i]}}, nullptr, condition);
      arrays = {arrays.to, {}, arrays.type};
    }
  }

 private:
  Position entries_;
  PassMemory<Position> memory_{};
};

using RadixPass = BasicRadixPass<int>;
// For any number of entries in one bucket, with arrays of ints, and values of 4 bytes or none.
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
