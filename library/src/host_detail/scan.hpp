#pragma once

#include <utility>

#include "core/workspace.hpp"

namespace sparsebridge::impl {

// An array in a workspace that can be replaced by its exclusive prefix sums.
template <class T>
class ScannedArray {
 public:
  ScannedArray(Carver& carver, std::size_t capacity) : data_(carver.take<T>(capacity)) {}

  [[nodiscard]] T* data() const { return data_; }
  void scan(const Device&, std::size_t count) const {
    T sum = 0;
    for (std::size_t i = 0; i < count; ++i) sum += std::exchange(data_[i], sum);
  }

 private:
  T* data_;
};

}  // namespace sparsebridge::impl
