// The stable order of the entries of a COO, CSR or CSC matrix of any size, which stay where they
// are.
#pragma once

#include "conversion/radix.hpp"
#include "core/device.hpp"
#include "core/matrix.hpp"

namespace sparsebridge::impl {

// Which entry comes i-th. Its number travels through the radix sort as two 32-bit halves.
struct Order {
  const int* low;
  const int* high;  // Null if every number fits the low half.

  EVERYWHERE Index operator[](Index i) const {
    return static_cast<unsigned>(low[i]) | (high == nullptr ? 0 : Index{high[i]} << 32);
  }
};

// Orders by the block row of a grid of blocks, and then, if `by_column`, by the block column.
class SortedEntries {
 public:
  SortedEntries(const Device& device, const Matrix& matrix, bool by_column,
                BlockShape block = {1, 1, true});

  [[nodiscard]] Order order() const { return order_; }

 private:
  Device::Memory memory_;
  Order order_{};
};

}  // namespace sparsebridge::impl
