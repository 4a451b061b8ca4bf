// Device on the host: every call has finished when it returns.
#include "core/device.hpp"

#include <omp.h>

#include <algorithm>
#include <cstring>
#include <new>

namespace sparsebridge::impl {
namespace {

// The largest block yet borrowed. A fresh one costs more in page faults than a conversion does.
struct Pool {
  std::unique_ptr<void, void (*)(void*)> memory{nullptr, ::operator delete };
  std::size_t bytes = 0;
};

}  // namespace

Device::Device() : processors_(omp_get_max_threads()), pool_(std::make_shared<Pool>()) {}

bool Device::is_capturing() const { return false; }

// An operation borrows once, so the one block is free by the time it is asked for again.
Device::Scratch Device::borrow(std::size_t bytes) const {
  Pool& pool = *static_cast<Pool*>(pool_.get());
  if (bytes > pool.bytes) {
    pool = {};
    pool.memory.reset(::operator new(bytes));
    pool.bytes = bytes;
  }
  return {pool.memory.get(), [](void*) {}};
}

void Device::fill(int* array, std::int64_t count, int value) const {
  std::fill_n(array, count, value);
}

void Device::zero(void* array, std::size_t bytes) const { std::memset(array, 0, bytes); }

void Device::copy(void* to, const void* from, std::size_t bytes) const {
  std::memcpy(to, from, bytes);
}

void Device::download(void* to, const void* from, std::size_t bytes) const {
  copy(to, from, bytes);
}

}  // namespace sparsebridge::impl
