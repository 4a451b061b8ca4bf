// What the front end needs of a device. kernels/ implements it for GPUs and host_detail/ for CPUs.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace sparsebridge::impl {

// One stream of one device, and a pool of scratch memory. All work is ordered on the stream.
class Device {
 public:
  // Goes back to the pool, in stream order, when it leaves scope.
  using Scratch = std::unique_ptr<void, std::function<void(void*)>>;

  Device();

  [[nodiscard]] hipStream_t stream() const { return stream_; }
  void set_stream(hipStream_t stream) { stream_ = stream; }
  [[nodiscard]] int processors() const { return processors_; }
  [[nodiscard]] bool is_capturing() const;

  [[nodiscard]] Scratch borrow(std::size_t bytes) const;
  void fill(int* array, std::int64_t count, int value) const;
  void zero(void* array, std::size_t bytes) const;
  void copy(void* to, const void* from, std::size_t bytes) const;

  // Waits for the stream.
  template <class T>
  [[nodiscard]] T read(const T* address) const {
    T value{};
    download(&value, address, sizeof(T));
    return value;
  }

 private:
  void download(void* to, const void* from, std::size_t bytes) const;

  hipStream_t stream_ = nullptr;
  int processors_ = 1;
  std::shared_ptr<void> pool_;
};

}  // namespace sparsebridge::impl
