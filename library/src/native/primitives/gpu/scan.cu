#include "native/primitives/gpu/scan.hpp"

#include "device_scan.cuh"

namespace sparsebridge::impl {

template <class T>
std::size_t ScannedArray<T>::scratch_bytes(std::size_t count) {
  return exclusive_sum_bytes<T>(count);
}

template <class T>
void ScannedArray<T>::scan(const Device& device, std::size_t count) const {
  exclusive_sum(device, scratch_, scratch_bytes_, data_, count);
}

template class ScannedArray<int>;
template class ScannedArray<std::int64_t>;

}  // namespace sparsebridge::impl
