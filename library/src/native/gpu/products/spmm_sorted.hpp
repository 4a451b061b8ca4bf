// The CSR of op(A), for a product whose matrix is transposed or is COO in any order.
#pragma once

#include "core/workspace.hpp"
#include "ops/spmm.hpp"

namespace sparsebridge::impl {

bool can_sort_into_rows(const SpMM& op);

// The same product for one matrix, on a copy in the workspace. It takes the copy from the carver,
// and scratch memory from after it. The entries of each row keep their stored order.
class SortedProduct {
 public:
  SortedProduct(Carver& carver, const SpMM& op);

  [[nodiscard]] const SpMM& product() const { return sorted_; }
  [[nodiscard]] std::size_t scratch_size(const Device& device) const;
  void fill(const Device& device) const;

 private:
  SpMM given_;
  SpMM sorted_;
};

}  // namespace sparsebridge::impl
