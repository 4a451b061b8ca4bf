// An SpMM as the kernels of CPUs and GPUs see it, for one Precision.
#pragma once

#include "native/primitives/precisions.cuh"
#include "ops/spmm.hpp"

namespace sparsebridge::impl {

template <class Body>
void with_precision(const SpMM& op, const Body& body) {
  with_precision(op.sparse.stored.values.type, op.input.stored.values.type, op.compute_type, body);
}

template <class P>
struct SpmmOperands {
  using T = typename P::Sum;
  using Dense = typename P::Dense;

  Matrix sparse;
  const typename P::Sparse* values;
  DenseView<Dense> input;
  DenseView<T> output;  // Unless the result is half or bfloat16, which only finish() may write.
  Index columns;
  KernelScalar<T> alpha;
  KernelScalar<T> beta;
  bool conjugates_sparse;
  bool conjugates_input;
  bool has_narrow_result;

  explicit SpmmOperands(const SpMM& op)
      : sparse(op.sparse.stored),
        values(typed<typename P::Sparse>(sparse.values)),
        input(op.input.view()),
        output(op.output),
        columns(op.output.columns),
        alpha(op.alpha),
        beta(op.beta),
        conjugates_sparse(op.sparse.is_conjugated),
        conjugates_input(op.input.is_conjugated),
        has_narrow_result(op.output.values.type.is_narrow_float()) {}

  ON_DEVICE auto sparse_factor(typename P::Sparse value) const {
    return P::factor(value, conjugates_sparse);
  }
  [[nodiscard]] ON_DEVICE T dense_factor(Dense value) const {
    return P::factor(value, conjugates_input);
  }
  [[nodiscard]] ON_DEVICE T product(typename P::Sparse of_sparse, Dense of_input) const {
    return sparse_factor(of_sparse) * dense_factor(of_input);
  }
  [[nodiscard]] ON_DEVICE T term(Index place, Index input_row, Index column) const {
    return product(values[place], input(input_row, column));
  }

  [[nodiscard]] ON_DEVICE Index place_of(Index row, Index column) const {
    return row * output.row_step + column * output.column_step;
  }

  // Writes alpha * sum + beta * the old result.
  ON_DEVICE void finish(Index row, Index column, T sum) const {
    finish_at(place_of(row, column), sum);
  }
  ON_DEVICE void finish_at(Index place, T sum) const {
    write(place, alpha.get() * sum, beta.get());
  }
  // Writes term + factor * the old result.
  ON_DEVICE void write(Index place, T term, T factor) const {
    if constexpr (is_narrow_float<Dense>) {
      if (has_narrow_result)
        return update(reinterpret_cast<Dense*>(output.values)[place], term, factor);
    }
    update(output.values[place], term, factor);
  }
};

}  // namespace sparsebridge::impl
