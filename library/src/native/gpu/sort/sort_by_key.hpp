#pragma once

#include <array>

#include "native/primitives/gpu/radix_pass.hpp"

namespace sparsebridge::impl {

// The digits of a sort by key, from the highest. One that is left out has no bits.
struct KeyDigits {
  Digit top{0, 0};
  Digit middle{0, 0};
  Digit low{0, 0};

  [[nodiscard]] int count() const { return (top.bits > 0) + (middle.bits > 0) + (low.bits > 0); }
};

// A stable sort of triplets by keys from 0 to `keys` - 1, which also finds where each key starts.
class SortByKey {
 public:
  // A sort in place takes at least two passes, since a pass cannot write to the arrays it reads.
  SortByKey(Carver& carver, const Device& device, int entries, int keys, bool is_in_place = false);

  // The most that it may take.
  [[nodiscard]] int passes() const;
  // Without buckets, the result's keys are needed even if the caller has no use for them.
  [[nodiscard]] bool has_buckets() const { return ways_[0].count() > 0; }

  // Each pass writes to targets(the number of passes after it), and not to `arrays.to`.
  void run(const Device& device, const PassArrays& arrays, const PassTargets& targets,
           Condition condition = {}) const;

  // These two are for scattered keys, in a sort with buckets and several passes. The first sorts
  // entries without values, and gives each its position after the first pass as its value. The
  // second is only that pass.
  void run_and_number(const Device& device, const PassArrays& arrays,
                      const PassTargets& targets) const;
  void partition(const Device& device, const PassArrays& arrays) const;

 private:
  // The top, the middle and the low pass, each in both ways.
  using Steps = std::array<std::array<PassWork, 2>, 3>;

  [[nodiscard]] Steps steps_for(const PassArrays& arrays, const PassTargets& targets) const;
  void run_steps(const Device& device, const Steps& steps, const int* choice,
                 Condition condition) const;

  int entries_;
  int keys_;
  // For keys in any order, and for keys that lie near their neighbours if that saves a pass.
  std::array<KeyDigits, 2> ways_;
  int* choice_;
  RadixPass pass_;
};

// Whether the keys of neighbouring entries are from all over their range, by a sample. It waits.
bool keys_are_scattered(const Device& device, Triplets from, int entries, int keys);

}  // namespace sparsebridge::impl
