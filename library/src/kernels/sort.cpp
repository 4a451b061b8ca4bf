#include "conversion/radix_sort.hpp"
#include "kernels/radix_pass.hpp"

namespace sparsebridge::impl {

std::size_t workspace_size(const Device&, const SortCoordinates& op) {
  return size_of_layout<SortLayout<RadixPass>>(op.entries);
}

void run(const Device& device, const SortCoordinates& op) { radix_sort<RadixPass>(device, op); }

}  // namespace sparsebridge::impl
