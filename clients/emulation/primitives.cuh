// The device-wide primitives, from the standard library.
#pragma once

#include <numeric>

#include "runtime.hpp"

namespace sparsebridge::impl {

template <class T>
hipError_t exclusive_sum(void* scratch, std::size_t& bytes, T* data, std::size_t count,
                         hipStream_t) {
  if (scratch == nullptr) {
    bytes = 1;
  } else {
    std::exclusive_scan(data, data + count, data, T{0});
  }
  return hipSuccess;
}

}  // namespace sparsebridge::impl
