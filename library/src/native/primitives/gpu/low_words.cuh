// The low 32 bits of each index, in an array of either width. Where those are enough, one kernel
// serves both widths without a branch.
#pragma once

#include "native/primitives/gpu/launch.cuh"

namespace sparsebridge::impl {

class LowWords {
 public:
  // The array from `first` on. Every GPU stores the low word first.
  __device__ LowWords(Indices array, Index first)
      : step_(array.is_int64 ? 2 * array.stride : array.stride),
        words_(array.as<unsigned>() + first * step_) {}

  __device__ const unsigned& operator[](int position) const { return words_[position * step_]; }

  // The bytes from one index to the next.
  [[nodiscard]] __device__ unsigned spacing() const { return step_ * sizeof(unsigned); }

 private:
  int step_;
  const unsigned* words_;
};

}  // namespace sparsebridge::impl
