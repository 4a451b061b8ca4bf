// A value that one block writes and others wait for. It is its own flag, so a wait costs one trip
// to the cache and no fence.
#pragma once

#include "native/primitives/gpu/launch.cuh"
#include "native/primitives/same_bits.cuh"

namespace sparsebridge::impl {

// It holds the value's bits inverted, so zeroed memory means that it has not come yet. A word of
// all ones is NaN, and is written as another NaN: whatever a row comes to, its readers go on.
template <class T>
class Published {
 public:
  __device__ void publish(T value) {
    const auto bits = same_bits<Words>(value);
#pragma unroll
    for (std::size_t k = 0; k < bits.size(); ++k)
      store_fresh(&words_[k], ~bits[k] == 0 ? Part{1} : ~bits[k]);
  }

  // A copy of what is there now.
  [[nodiscard]] __device__ Published look() const {
    Published now;
#pragma unroll
    for (std::size_t k = 0; k < words_.size(); ++k) now.words_[k] = load_fresh(&words_[k]);
    return now;
  }

  [[nodiscard]] __device__ bool has_come() const {
    return words_.front() != 0 && words_.back() != 0;
  }

  [[nodiscard]] __device__ T value() const {
    Words bits = words_;
    for (Part& word : bits) word = ~word;
    return same_bits<T>(bits);
  }

 private:
  using Part = typename Word<sizeof(T)>::Part;
  using Words = std::array<Part, sizeof(T) / sizeof(Part)>;

  Words words_{};
};

}  // namespace sparsebridge::impl
