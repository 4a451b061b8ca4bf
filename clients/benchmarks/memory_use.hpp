// How much of its workspace a call touches, and how much it borrows from the handle.
#pragma once

#include "report.hpp"
#include "trial.hpp"

namespace clients::bench {

// While it lives, it is the handle's allocator.
class Lender {
 public:
  explicit Lender(hipsparseHandle_t handle) : handle_(handle) {
    const sparsebridgeAllocator_t allocator{[](void* self, std::size_t bytes, hipStream_t) {
                                              return static_cast<Lender*>(self)->lend(bytes);
                                            },
                                            [](void* self, void* memory, hipStream_t) {
                                              static_cast<Lender*>(self)->take_back(memory);
                                            },
                                            this};
    check(sparsebridgeSetAllocator(handle, &allocator));
  }
  Lender(const Lender&) = delete;
  Lender& operator=(const Lender&) = delete;
  ~Lender() { sparsebridgeSetAllocator(handle_, nullptr); }

  // What is still lent after the work belongs to an object, and is not scratch memory.
  std::size_t scratch_of(const std::function<void()>& work) {
    peak_ = lent_;
    work();
    return peak_ - lent_;
  }

  [[nodiscard]] std::size_t peak() const { return peak_; }

 private:
  void* lend(std::size_t bytes) {
    DeviceArray<char> array(bytes);
    peak_ = std::max(peak_, lent_ += bytes);
    void* const memory = array.data();
    arrays_.emplace(memory, std::move(array));
    return memory;
  }

  void take_back(void* memory) {
    (void)hipDeviceSynchronize();
    lent_ -= arrays_.extract(memory).mapped().bytes();
  }

  hipsparseHandle_t handle_;
  std::map<void*, DeviceArray<char>> arrays_;
  std::size_t lent_ = 0;
  std::size_t peak_ = 0;
};

// One more run, untimed.
inline MemoryUse observe(const Trial& trial, const Routine& routine, const Transfer& transfer) {
  Lender lender(trial.job().context.handle());
  const Call call = routine(trial.job());
  const DeviceArray<char> memory(call.workspace_bytes);
  const DeviceSpan workspace{memory.address(), memory.bytes()};
  poison(workspace);
  trial.restore_outputs();
  const std::size_t borrowed = lender.scratch_of([&] { call.run(workspace); });
  return {transfer.bytes_touched(workspace), borrowed, lender.peak()};
}

}  // namespace clients::bench
