// The arrays that the calls_*.hpp conversions hand to the library.
#pragma once

#include "converter.hpp"

namespace clients {

// Null unless it is needed, which shows that it may be.
inline GuardedMemory workspace_of(const Converter& converter, std::size_t bytes, bool needed) {
  if (bytes == 0) throw std::runtime_error("a size query gave 0");
  return {converter.queue, needed ? bytes : 0, converter.workspace_misalignment};
}

// A count on the side that the pointer mode names.
class CountResult {
 public:
  explicit CountResult(const Converter& converter)
      : on_device_(converter.scalars_on_device()), device_(converter.queue, 1) {}

  int* address() { return on_device_ ? static_cast<int*>(device_) : &host_; }

  [[nodiscard]] int get() const {
    const int count = on_device_ ? device_.get()[0] : host_;
    if (count < 0) throw std::runtime_error("the count is " + std::to_string(count));
    return count;
  }

 private:
  bool on_device_;
  int host_ = -7;
  Output<int> device_;
};

// An array that a routine changes in place. It is filled from an input, so a delay holds for it.
template <class T>
class InPlace : public Output<T> {
 public:
  InPlace(const Queue& queue, const std::vector<T>& values)
      : Output<T>(queue, values.size()), source_(queue, values) {
    if (values.empty()) return;
    check(hipMemcpyAsync(this->data(), source_, sizeof(T) * values.size(), hipMemcpyDeviceToDevice,
                         queue.stream));
  }

 private:
  Input source_;
};

// What a filling call writes. Reading the count drained the stream, so this delays it again: the
// poison then lands on top of anything that was written from another stream.
template <class T>
struct OutputEntries {
  OutputEntries(const Queue& queue, std::size_t entries, std::size_t values_per_entry = 1)
      : delay(queue, std::vector{0}),
        indices(queue, entries),
        values(queue, entries * values_per_entry) {}

  [[nodiscard]] Csr<T> get(int rows, int columns, int base, const Output<int>& offsets) const {
    return {rows, columns, base, offsets.get(), indices.get(), values.get()};
  }

  Input delay;
  Output<int> indices;
  Output<T> values;
};

}  // namespace clients
