// Device on the host: every call has finished when it returns.
#include "core/device.hpp"

#include <omp.h>

#include <cstring>

#include "core/trace.hpp"
#include "hip_host/pool.hpp"
#include "native/primitives/cpu/parallel.hpp"

namespace sparsebridge::impl {
namespace {

// Calls body(first, length) on all threads, since one gets a fraction of the memory's bandwidth.
template <class Body>
void for_each_piece(std::size_t bytes, const Body& body) {
  const auto count = static_cast<Index>(bytes);
  const int parts = part_count(count / 16);
  for_each_part(parts, [&](int part) {
    const auto range = part_of(count, part, parts);
    body(range.first, range.last - range.first);
  });
}

}  // namespace

Device::Device()
    : processors_(omp_get_max_threads()), pool_(std::make_shared<Pool>(memory_per_kept_byte)) {}

bool Device::is_capturing() const { return false; }

sparsebridgeAllocator_t Device::pool() const {
  return {
      [](void* pool, std::size_t bytes, hipStream_t) {
        return static_cast<Pool*>(pool)->take(bytes);
      },
      [](void* pool, void* memory, hipStream_t) { static_cast<Pool*>(pool)->give_back(memory); },
      pool_.get()};
}

void Device::zero(void* array, std::size_t bytes) const {
  for_each_piece(bytes, [&](Index first, Index length) {
    std::memset(static_cast<char*>(array) + first, 0, length);
  });
}

void Device::copy(void* to, const void* from, std::size_t bytes) const {
  for_each_piece(bytes, [&](Index first, Index length) {
    std::memcpy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first, length);
  });
}

// There is nothing to wait for, but the log shows where a GPU would wait.
void Device::wait() const { trace_wait(); }

void Device::upload(void* to, const void* from, std::size_t bytes) const {
  copy(to, from, bytes);
  wait();
}

void Device::download(void* to, const void* from, std::size_t bytes) const {
  copy(to, from, bytes);
  wait();
}

void Device::mark() const {}

void Device::download_at_mark(void* to, const void* from, std::size_t bytes) const {
  download(to, from, bytes);
}

}  // namespace sparsebridge::impl
