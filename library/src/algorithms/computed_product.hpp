// The result of hipsparseSpGEMM_compute, until hipsparseSpGEMM_copy writes it into C.
//
// Only the compute may read A and B. C can come in two ways. It may hold a matrix from the start,
// to which the product is added on the union of their patterns. Or, as on the vendors, it has the
// product's pattern, and its values are read by the copy, so they may be set after the compute.
//
// The product is stored here, unless the plan holds it already and nothing is added to it.
#pragma once

#include "core/pending_work.hpp"
#include "ops/spgemm.hpp"

namespace sparsebridge::impl {

class ComputedProduct {
 public:
  // The plan has been through its stages, and serves every write(). alpha and beta are on the
  // host. It waits.
  ComputedProduct(Context& context, SpGemmPlan& plan, const SpGemmNumeric& op);

  [[nodiscard]] Index nnz() const { return result_.nnz; }
  // Whether the result has more entries than the C that it includes.
  [[nodiscard]] bool outgrows_old_arrays() const { return outgrows_; }
  void write(Context& context, Coefficient beta, const Matrix& c);

 private:
  enum class Old { has_no_entries, is_added_by_the_copy, is_included };

  void write_product(Context& context, const Matrix& to) const;
  void store(Context& context);
  void include(Context& context, const SpGemmNumeric& op, const Matrix& old);
  void require_products_pattern(const Device& device, const Matrix& c) const;

  SpGemmPlan* plan_;
  SpGemmOperands operands_;
  ScalarValue alpha_;
  Matrix result_;  // It has its arrays once it is stored.
  Device::Memory memory_;
  bool is_stored_ = false;
  Old old_ = Old::has_no_entries;
  bool outgrows_ = false;
  WorkTracker tracker_;
};

}  // namespace sparsebridge::impl
