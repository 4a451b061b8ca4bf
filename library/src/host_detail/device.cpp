// Device on the host: every call has finished when it returns.
#include "core/device.hpp"

#include <omp.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "parallel.hpp"

namespace sparsebridge::impl {
namespace {

// Fewer page faults, which threads take in turn, and fewer misses when writes are scattered. It is
// only advice.
void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = 1 << 21;
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr) {
    madvise(memory, bytes - bytes % huge_page, MADV_HUGEPAGE);
  }
#endif
}

// Keeps blocks between calls, since a fresh one costs more in page faults than a conversion does.
class Pool {
 public:
  Pool() {
    hipMemGetInfo(nullptr, &most_kept_);
    most_kept_ /= Device::memory_per_kept_byte;
  }

  void* take(std::size_t bytes) {
    const auto fits = [&](const Block& block) {
      return !block.in_use && bytes <= block.bytes && block.bytes / 2 <= bytes;
    };
    auto block = std::find_if(blocks_.begin(), blocks_.end(), fits);
    if (block == blocks_.end()) {
      block = blocks_.insert(
          blocks_.end(), Block{std::unique_ptr<std::byte[]>(new std::byte[bytes]), bytes, false});
      prefer_huge_pages(block->memory.get(), bytes);
    }
    block->in_use = true;
    return block->memory.get();
  }

  // The oldest idle blocks go when too many are kept.
  void give_back(const void* memory) {
    constexpr std::size_t most_blocks = 16;
    std::size_t kept = 0;
    for (Block& block : blocks_) {
      if (block.memory.get() == memory) block.in_use = false;
      kept += block.bytes;
    }
    for (auto block = blocks_.begin();
         block != blocks_.end() && (kept > most_kept_ || blocks_.size() > most_blocks);) {
      if (!block->in_use) kept -= block->bytes;
      block = block->in_use ? block + 1 : blocks_.erase(block);
    }
  }

 private:
  struct Block {
    std::unique_ptr<std::byte[]> memory;
    std::size_t bytes;
    bool in_use;
  };

  std::vector<Block> blocks_;
  std::size_t most_kept_ = 0;
};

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

Device::Device() : processors_(omp_get_max_threads()), pool_(std::make_shared<Pool>()) {}

bool Device::is_capturing() const { return false; }

sparsebridgeAllocator_t Device::pool() const {
  return {
      [](void* pool, std::size_t bytes, hipStream_t) {
        return static_cast<Pool*>(pool)->take(bytes);
      },
      [](void* pool, void* memory, hipStream_t) { static_cast<Pool*>(pool)->give_back(memory); },
      pool_.get()};
}

void Device::fill(int* array, std::int64_t count, int value) const {
  for_each_range(count, [&](RangeOf<Index> range) {
    std::fill(array + range.first, array + range.last, value);
  });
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

void Device::download(void* to, const void* from, std::size_t bytes) const {
  copy(to, from, bytes);
}

}  // namespace sparsebridge::impl
