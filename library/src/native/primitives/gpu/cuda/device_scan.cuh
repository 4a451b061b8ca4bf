// The device-wide scan, which is CUB's.
#pragma once

#include <cub/device/device_scan.cuh>

#include "core/device.hpp"
#include "native/primitives/gpu/status.hpp"

namespace sparsebridge::impl {

template <class T>
std::size_t exclusive_sum_bytes(std::size_t count) {
  std::size_t bytes = 0;
  T* const data = nullptr;
  check(cub::DeviceScan::ExclusiveSum(nullptr, bytes, data, data, count), "sizing a scan");
  return bytes;
}

template <class T>
void exclusive_sum(const Device& device, void* scratch, std::size_t bytes, T* data,
                   std::size_t count) {
  check(cub::DeviceScan::ExclusiveSum(scratch, bytes, data, data, count, device.stream()),
        "a scan");
}

}  // namespace sparsebridge::impl
