// What the kernels of SpMV and SpMM share.
#pragma once

#include "native/primitives/arithmetic.cuh"
#include "ops/spmm.hpp"

namespace sparsebridge::impl {

template <class T>
struct SpmmOperands {
  Matrix sparse;
  const T* values;
  DenseView<T> input;
  DenseView<T> output;
  Index columns;
  KernelScalar<T> alpha;
  KernelScalar<T> beta;
  bool conjugates_sparse;
  bool conjugates_input;

  explicit SpmmOperands(const SpMM& op)
      : sparse(op.sparse.stored),
        values(typed<T>(sparse.values)),
        input(op.input.view()),
        output(op.output),
        columns(op.output.columns),
        alpha(op.alpha),
        beta(op.beta),
        conjugates_sparse(op.sparse.is_conjugated),
        conjugates_input(op.input.is_conjugated) {}

  [[nodiscard]] __device__ T product(T of_sparse, T of_input) const {
    return conjugated_if(conjugates_sparse, of_sparse) * conjugated_if(conjugates_input, of_input);
  }
  [[nodiscard]] __device__ T term(Index place, Index input_row, Index column) const {
    return product(values[place], input(input_row, column));
  }
};

// One member of a batch of COO.
void multiply_coo(const Device& device, const SpMM& op);

}  // namespace sparsebridge::impl
