// Writes alpha * sum + beta * the old result, in any member of a batch.
#pragma once

#include "native/primitives/spmm_operands.cuh"

namespace sparsebridge::impl {

template <class P>
struct ResultWriter {
  SpmmOperands<P> op;
  Index member_step;

  explicit ResultWriter(const SpMM& product) : op(product), member_step(product.batch.output) {}

  __device__ void operator()(Index member, Index row, Index column, typename P::Sum sum) const {
    op.finish_at(member * member_step + op.place_of(row, column), sum);
  }
};

}  // namespace sparsebridge::impl
