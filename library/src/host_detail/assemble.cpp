#include "conversion/assemble.hpp"

namespace sparsebridge::impl {

std::size_t workspace_size(const Device& device, const SortTriplets& op) {
  return workspace_size(device, op.on_copy());
}

void run(const Device& device, const SortTriplets& op) {
  op.copy(device);
  run(device, op.on_copy());
}

}  // namespace sparsebridge::impl
