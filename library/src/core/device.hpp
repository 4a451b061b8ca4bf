// A stream and its memory. native/primitives implements it for GPUs and for CPUs.
#pragma once

#include <sparsebridge/sparsebridge.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace sparsebridge::impl {

class PendingWork;

// One stream of one device, and a pool of scratch memory. All work is ordered on the stream.
class Device {
 public:
  struct Release {
    sparsebridgeAllocator_t allocator;
    hipStream_t stream;
    const Device* owner;  // If not null, its current stream takes the place of `stream`.
    int device_number;
    // For an object's memory: what to wait for first, and the pool, which may outlive its handle.
    std::shared_ptr<PendingWork> work;
    std::shared_ptr<void> pool;

    void operator()(void* memory) const;
  };
  using Memory = std::unique_ptr<void, Release>;

  // Between calls, the pool keeps at most a sixteenth of the device's memory.
  static constexpr std::size_t memory_per_kept_byte = 16;

  Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  [[nodiscard]] hipStream_t stream() const { return stream_; }
  void set_stream(hipStream_t stream) { stream_ = stream; }
  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] int processors() const { return processors_; }
  [[nodiscard]] bool is_capturing() const;

  // An allocator with null functions restores the library's own.
  void set_allocator(const sparsebridgeAllocator_t& allocator);
  [[nodiscard]] bool has_callers_allocator() const { return allocator_.allocate != nullptr; }

  // The next three functions return null for 0 bytes.
  // Scratch memory, which is released in the order of the handle's stream.
  [[nodiscard]] Memory borrow(std::size_t bytes) const;
  // For sparsebridgeAllocate(). It is released in the order of the stream that it was taken on.
  [[nodiscard]] Memory for_caller(std::size_t bytes) const;
  // For an object, which may outlive the handle and its stream. It is released once the object's
  // PendingWork has finished.
  [[nodiscard]] Memory allocate(std::size_t bytes) const;

  // Scratch for one call, which the next call on this stream gets again without an allocation. Null
  // for 0 bytes, during a capture, and once too many streams or sizes have asked.
  [[nodiscard]] void* kept(std::size_t bytes) const;

  void zero(void* array, std::size_t bytes) const;
  void zero_between(void* first, void* end) const {
    zero(first, static_cast<char*>(end) - static_cast<char*>(first));
  }
  void copy(void* to, const void* from, std::size_t bytes) const;

  // These wait for the stream.
  void wait() const;
  void upload(void* to, const void* from, std::size_t bytes) const;
  void download(void* to, const void* from, std::size_t bytes) const;
  template <class T>
  [[nodiscard]] T read(const T* address) const {
    T value{};
    download(&value, address, sizeof(T));
    return value;
  }
  // Reads what the work so far has written, without waiting for what queue_more() then queues. So
  // the device stays busy. That work must not change the value.
  template <class T, class QueueMore>
  [[nodiscard]] T read_before(const T* address, const QueueMore& queue_more) const {
    mark();
    queue_more();
    T value{};
    download_at_mark(&value, address, sizeof(T));
    return value;
  }

 private:
  struct SideStream;

  struct Kept {
    hipStream_t stream;
    std::size_t bytes;
    Memory memory;
  };

  void mark() const;
  void download_at_mark(void* to, const void* from, std::size_t bytes) const;
  [[nodiscard]] sparsebridgeAllocator_t pool() const;
  [[nodiscard]] Memory take(std::size_t bytes, hipStream_t released_on,
                            std::shared_ptr<PendingWork> work) const;

  hipStream_t stream_ = nullptr;
  int number_ = 0;
  int processors_ = 1;
  sparsebridgeAllocator_t allocator_{};
  std::shared_ptr<void> pool_;
  mutable std::vector<Kept> kept_;
  mutable std::shared_ptr<SideStream> side_;  // Made by the first mark().
};

}  // namespace sparsebridge::impl
