// The operations that have tuned code, written once more for any size, shape and value type. The
// tuned code hands over what it does not take.
#pragma once

#include "ops/all.hpp"

namespace sparsebridge::impl {

// These borrow what they need.
void run_portable(const Device& device, const Transpose& op);
void run_portable(const Device& device, const CooToCsr& op);
void run_portable(const Device& device, const CsrToCoo& op);
void run_portable(const Device& device, const SortCoo& op);
void run_portable(const Device& device, const SortIntoCsr& op);
void run_portable(const Device& device, const SortCsr& op);
void run_portable(const Device& device, const CsrToBsrCount& op);
void run_portable(const Device& device, const CsrToBsrFill& op);
void run_portable(const Device& device, const BsrToCsr& op);
void run_portable(const Device& device, const SparseToDense& op);
PlanFor<Assemble> analyse_portable(const Device& device, const Assemble& op);
PlanFor<PruneBsr> analyse_portable(const Device& device, const PruneBsr& op);
PlanFor<SpSM> analyse_portable(const Device& device, const SpSM& op);
PlanFor<Factorise> analyse_portable(const Device& device, const Factorise& op);

// These keep a mark for each entry, or each cell, of their input in the workspace.
std::size_t size_of_marks(const Matrix& input);
void run_portable(const Device& device, const PruneCount& op);
void run_portable(const Device& device, const PruneFill& op);
void run_portable(const Device& device, const CountNonzeros& op);
void run_portable(const Device& device, const DenseToCsr& op);
void run_portable(const Device& device, const PruneDenseCount& op);
void run_portable(const Device& device, const PruneDenseFill& op);

// Tuned prunes compare the bits of floats and doubles.
template <class Op>
bool has_tuned_prune(const Op& op) {
  return op.input.fits_int() && op.input.nnz <= int_max - op.output.base &&
         op.input.values.type.is_blas_real();
}

}  // namespace sparsebridge::impl
