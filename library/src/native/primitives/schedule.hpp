// The portable analysis of a triangle: what each line depends on, and an order to take them in. A
// line's level is one more than the highest among those that it depends on, so the lines of a level
// can go at once.
#pragma once

#include <vector>

#include "core/device.hpp"
#include "native/primitives/lines.hpp"

namespace sparsebridge::impl {

// On the device. For a transposed triangle, a line is a column of the stored one.
struct Dependencies {
  const Span* spans;       // Each line's terms off the diagonal.
  const Index* diagonals;  // Each line's entry on the diagonal, or -1.
  Indices indices;         // The line that a term depends on, plus the base.
  int base;
  const Index* entries;  // A term's entry in the stored matrix. Null if that is its own number.
};

struct Levels {
  Index lines = 0;
  Index terms = 0;
  bool goes_forwards = true;  // Whether a line depends only on those before it, or after it.
  std::vector<Index> starts;  // Of each level in `order`, and the end.
  const Index* device_starts = nullptr;
  const Index* order = nullptr;  // On the device.

  [[nodiscard]] Index count() const { return static_cast<Index>(starts.size()) - 1; }
};

class Schedule {
 public:
  // It waits: each level follows from those before it, so they are found on the host.
  Schedule(const Device& device, const Matrix& matrix, bool is_lower, bool is_transposed);

  [[nodiscard]] const Dependencies& dependencies() const { return dependencies_; }
  [[nodiscard]] const Levels& levels() const { return levels_; }

 private:
  template <class T>
  T* keep(const Device& device, const std::vector<T>& array);

  std::vector<Device::Memory> memory_;
  Dependencies dependencies_{};
  Levels levels_;
};

}  // namespace sparsebridge::impl
