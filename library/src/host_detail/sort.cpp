#include <numeric>

#include "conversion/radix_sort.hpp"
#include "radix_pass.hpp"

namespace sparsebridge::impl {

std::size_t workspace_size(const Device&, const SortCoordinates& op) {
  return size_of_layout<SortLayout<RadixPass>>(op.entries);
}

void run(const Device& device, const SortCoordinates& op) { radix_sort<RadixPass>(device, op); }

void run(const Device&, const Identity& op) {
  for_each_range(op.count, [&](Range range) {
    std::iota(op.permutation + range.first, op.permutation + range.last, range.first);
  });
}

}  // namespace sparsebridge::impl
