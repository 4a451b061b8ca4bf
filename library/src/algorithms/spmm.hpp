// The one way from the generic and the legacy calls to an SpMM.
#pragma once

#include "core/pending_work.hpp"
#include "ops/spmm.hpp"
#include "routing/router.hpp"

namespace sparsebridge::impl {

// Whether a route has anything to do. The sparse matrix may lack entries here and below.
inline bool has_work(const SpMM& op) {
  return op.output.has_cells() && op.sparse.stored.has_cells() && op.sparse.stored.nnz > 0;
}

// Enough for either route. The dense operands may lack their values here and in the preprocessing.
std::size_t product_workspace_size(Context& context, const SpMM& op);

// What the preprocessing of a product with work leaves in the matrix's descriptor.
class Preprocessed {
 public:
  Preprocessed(Context& context, const SpMM& op);

  // The matrix has other index arrays now. The plan stays, since releasing it would wait.
  void invalidate() { is_valid_ = false; }
  // The plan has a workspace of its own, so it serves only calls that cannot run side by side:
  // those with the preprocessing's buffer, or without a buffer, those on its stream.
  [[nodiscard]] bool serves(const Context& context, const SpMM& op) const;
  [[nodiscard]] bool has_ordered_rows() const { return analysed_.has_ordered_rows; }
  void run(Context& context, const SpMM& op) const;

 private:
  SpMM analysed_;
  hipStream_t stream_;
  bool is_valid_ = true;
  RoutedPlan<SpMM> plan_;
  WorkTracker tracker_;
};

// The arrays are known not to be null. The names are for the message if they are the same.
void multiply(Context& context, SpMM op, const char* input_name, const char* output_name,
              const Preprocessed* preprocessed = nullptr);

}  // namespace sparsebridge::impl
