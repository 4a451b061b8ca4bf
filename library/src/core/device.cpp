// Where device memory comes from, on every backend.
#include <string>

#include "core/device.hpp"
#include "core/error.hpp"

namespace sparsebridge::impl {
namespace {

Device::Memory take(const Device::Release& release, std::size_t bytes, hipStream_t stream) {
  if (bytes == 0) return nullptr;
  void* const memory = release.allocator.allocate(release.allocator.user, bytes, stream);
  if (memory == nullptr) {
    throw Error(HIPSPARSE_STATUS_ALLOC_FAILED,
                "allocating " + std::to_string(bytes) + " bytes of device memory failed");
  }
  return {memory, release};
}

void* allocate_from_runtime(void*, std::size_t bytes, hipStream_t) {
  void* memory = nullptr;
  if (hipMalloc(&memory, bytes) == hipSuccess) return memory;
  (void)hipGetLastError();
  return nullptr;
}

void release_to_runtime(void*, void* memory, hipStream_t) { (void)hipFree(memory); }

}  // namespace

void Device::Release::operator()(void* memory) const {
  if (outlives_stream) (void)hipDeviceSynchronize();
  allocator.release(allocator.user, memory, stream);
}

Device::Memory Device::borrow(std::size_t bytes) const {
  return take({allocator_.allocate == nullptr ? pool() : allocator_, stream_, false}, bytes,
              stream_);
}

Device::Memory Device::allocate(std::size_t bytes) const {
  constexpr sparsebridgeAllocator_t runtime{allocate_from_runtime, release_to_runtime, nullptr};
  return take({allocator_.allocate == nullptr ? runtime : allocator_, nullptr, true}, bytes,
              stream_);
}

}  // namespace sparsebridge::impl
