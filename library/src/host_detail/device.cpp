// Device on the host: every call has finished when it returns.
#include "core/device.hpp"

#include <omp.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace sparsebridge::impl {
namespace {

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
