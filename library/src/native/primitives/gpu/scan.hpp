// The device-wide scan. That of the backend is instantiated once, behind this class.
#pragma once

#include "core/device.hpp"
#include "core/workspace.hpp"

namespace sparsebridge::impl {

// An array in a workspace that can be replaced by its exclusive prefix sums.
template <class T>
class ScannedArray {
 public:
  ScannedArray(Carver& carver, std::size_t capacity)
      : data_(carver.take<T>(capacity)),
        scratch_bytes_(scratch_bytes(capacity)),
        scratch_(carver.take<std::byte>(scratch_bytes_)) {}

  [[nodiscard]] T* data() const { return data_; }
  void scan(const Device& device, std::size_t count) const;

 private:
  static std::size_t scratch_bytes(std::size_t count);

  T* data_;
  std::size_t scratch_bytes_;
  void* scratch_;
};

}  // namespace sparsebridge::impl
