// Values that one block writes while others read them.
#pragma once

#include "native/primitives/gpu/launch.cuh"
#include "native/primitives/same_bits.cuh"

namespace sparsebridge::impl {

// As load_fresh(), for a value of any type. It may be aligned only as one of its parts is.
template <class T>
__device__ T fresh_value(const T* address) {
  using Part = typename Word<alignof(T)>::Part;
  std::array<Part, sizeof(T) / sizeof(Part)> parts;
#pragma unroll
  for (std::size_t k = 0; k < parts.size(); ++k)
    parts[k] = load_fresh(reinterpret_cast<const Part*>(address) + k);
  return same_bits<T>(parts);
}

// A value that is its own flag, so that waiting for it costs one trip to the cache and no fence.
//
// The top 32 bits of each word are inverted, so zeroed memory means that it has not come yet. With
// all of them set a value is NaN, and is written as another NaN. So whatever a row comes to, its
// readers go on.
template <class T>
class Published {
 public:
  Published() = default;
  __device__ explicit Published(T value) : words_(same_bits<Words>(value)) {
    for (Part& word : words_) word = top_of(word ^ top) == 0 ? Part{1} << low_bits : word ^ top;
  }

  __device__ void publish(T value) {
    const Published encoded(value);
#pragma unroll
    for (std::size_t k = 0; k < words_.size(); ++k) store_fresh(&words_[k], encoded.words_[k]);
  }

  // A copy of what is there now.
  [[nodiscard]] __device__ Published look() const {
    Published now;
    now.words_ = fresh_value(&words_);
    return now;
  }

  [[nodiscard]] __device__ bool has_come() const {
    return top_of(words_.front()) != 0 && top_of(words_.back()) != 0;
  }

  [[nodiscard]] __device__ T value() const {
    Words bits = words_;
    for (Part& word : bits) word ^= top;
    return same_bits<T>(bits);
  }

 private:
  using Part = typename Word<sizeof(T)>::Part;
  using Words = std::array<Part, sizeof(T) / sizeof(Part)>;
  static constexpr int low_bits = 8 * sizeof(Part) - 32;
  static constexpr Part top = ~Part{0} << low_bits;

  __device__ static std::uint32_t top_of(Part word) {
    return static_cast<std::uint32_t>(word >> low_bits);
  }

  Words words_;
};

}  // namespace sparsebridge::impl
