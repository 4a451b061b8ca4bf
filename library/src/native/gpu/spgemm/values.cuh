// The values of a sparse product's operands, and its result.
#pragma once

#include "native/gpu/spgemm/factors.cuh"
#include "native/primitives/arithmetic.cuh"

namespace sparsebridge::impl {

// What a count has in place of a value.
struct NoSum {
  friend __device__ NoSum operator*(NoSum, NoSum) { return {}; }
};

template <class T>
struct FactorValues {
  KernelScalar<T> alpha;
  KernelScalar<T> beta;
  const T* of_a;
  const T* of_b;
  const T* of_addend;

  explicit FactorValues(const SpGemmNumeric& op)
      : alpha(op.alpha),
        beta(op.beta),
        of_a(typed<T>(op.operands.a.values)),
        of_b(typed<T>(op.operands.b.values)),
        of_addend(typed<T>(op.operands.addend.values)) {}

  [[nodiscard]] __device__ T left(int entry) const { return alpha.get() * of_a[entry]; }
  [[nodiscard]] __device__ T right(int entry) const { return of_b[entry]; }
  [[nodiscard]] __device__ T addend(int entry) const { return beta.get() * of_addend[entry]; }
};

template <>
struct FactorValues<NoSum> {
  __device__ static NoSum left(int /*entry*/) { return {}; }
  __device__ static NoSum right(int /*entry*/) { return {}; }
  __device__ static NoSum addend(int /*entry*/) { return {}; }
};

// All that a kernel needs to write a product, plus `kept` times the result's old values.
template <class T>
struct Fill {
  FactorPatterns factors;
  FactorValues<T> values;
  ResultRows result;
  T* result_values;
  KernelScalar<T> kept;

  Fill(const SpGemmNumeric& op, Coefficient kept_share)
      : factors(op.operands),
        values(op),
        result(op.output),
        result_values(typed<T>(op.output.values)),
        kept(kept_share) {}
};

}  // namespace sparsebridge::impl
