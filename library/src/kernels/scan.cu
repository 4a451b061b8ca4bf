#include "kernels/scan.hpp"

#include "kernels/status.hpp"
#include "primitives.cuh"

namespace sparsebridge::impl {

std::size_t ScannedArray::scratch_bytes(std::size_t count) {
  std::size_t bytes = 0;
  check(exclusive_sum(nullptr, bytes, nullptr, count, nullptr), "sizing a scan");
  return bytes;
}

void ScannedArray::scan(const Device& device, std::size_t count) const {
  std::size_t bytes = scratch_bytes_;
  check(exclusive_sum(scratch_, bytes, data_, count, device.stream()), "a scan");
}

}  // namespace sparsebridge::impl
