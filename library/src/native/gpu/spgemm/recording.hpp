#pragma once

#include "native/gpu/spgemm/row_bins.hpp"
#include "ops/spgemm_refresh.hpp"

namespace sparsebridge::impl {

// Only alpha A B. The caller adds beta times the result's old values.
inline SpGemmNumeric product_of(const SpGemmRefresh& op) {
  return {op.output.values.type, op.alpha, Coefficient::zero(), {op.a, op.b}, op.output};
}

// A plan that keeps each term's place in its row. Null if that takes too much memory. It waits.
PlanFor<SpGemmRefresh> record_product(const Device& device, const SpGemmRefresh& op,
                                      const RowBins& bins, const Survey& survey);

}  // namespace sparsebridge::impl
