#include "unified/scatter.hpp"

namespace sparsebridge::impl {

std::size_t workspace_size(const Device&, const SparseToDense&) { return 0; }

void run(const Device& device, const SparseToDense& op) {
  clear_dense(device, op.dense);
  scatter_entries(device, op);
}

}  // namespace sparsebridge::impl
