#include "unified/dense.hpp"
#include "unified/scatter.hpp"

namespace sparsebridge::impl {

void run(const Device& device, const CountNonzeros& op) { run_with_marks(device, op); }
void run(const Device& device, const DenseToCsr& op) { run_with_marks(device, op); }
void run(const Device& device, const CountKeptDense& op) { run_with_marks(device, op); }
void run(const Device& device, const CopyKeptDense& op) { run_with_marks(device, op); }

std::size_t workspace_size(const Device&, const SparseToDense&) { return 0; }

void run(const Device& device, const SparseToDense& op) {
  clear_dense(device, op.dense);
  scatter_entries(device, op);
}

}  // namespace sparsebridge::impl
