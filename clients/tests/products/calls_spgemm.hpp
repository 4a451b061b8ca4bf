// The five calls of SpGEMM, and any sparse sum or product from start to end.
#pragma once

#include "products/calls_sparse.hpp"

namespace clients::products {

class SpgemmOperands {
 public:
  SpgemmOperands(const TestContext& context, const SparseProblem& problem)
      : context_(context),
        params_(problem.params),
        a_(context.queue, as_matrix(problem.a, params_.a)),
        b_(context.queue, as_matrix(problem.b, params_.b)),
        c(context.queue, generic::Shape{params_.c, value_type(params_.precision), problem.a.rows,
                                        problem.b.columns}) {}

  [[nodiscard]] generic::Matrix as_matrix(const Csr<Number>& csr, Layout layout) const {
    return stored(csr,
                  {layout, value_type(params_.precision), csr.rows, csr.columns, csr.entries()},
                  params_.precision);
  }

  // Each of these two asks for its size first, unless it has a buffer already.
  hipsparseStatus_t estimate() { return with_buffer(hipsparseSpGEMM_workEstimation, first_); }
  hipsparseStatus_t compute() { return with_buffer(hipsparseSpGEMM_compute, second_); }
  hipsparseStatus_t count() {
    const hipsparseStatus_t status = estimate();
    return status == HIPSPARSE_STATUS_SUCCESS ? compute() : status;
  }
  hipsparseStatus_t copy() { return call(hipsparseSpGEMM_copy); }
  void clear_first_buffer() const { first_.memory->write(Bytes(first_.bytes)); }

  [[nodiscard]] Csr<Number> result() const { return as_csr(c.get()); }

  [[nodiscard]] Csr<Number> as_csr(const generic::Matrix& params) const {
    return {static_cast<int>(params.rows),
            static_cast<int>(params.columns),
            params_.c.base,
            {params.major.begin(), params.major.end()},
            {params.indices.begin(), params.indices.end()},
            params_.precision.unpack(generic::pack(params.values, params.type))};
  }

 private:
  struct Buffer {
    std::size_t bytes = 0;
    std::unique_ptr<GuardedMemory> memory;
  };

  template <class Step, class... Last>
  hipsparseStatus_t call(Step step, Last... last) const {
    const Scalar alpha(context_, params_.precision, params_.alpha);
    const Scalar scalar_beta(context_, params_.precision, beta);
    return step(context_.handle, params_.op_a, params_.op_b, alpha, mat_a, mat_b, scalar_beta,
                mat_c, params_.precision.type, params_.algorithm, descriptor_, last...);
  }

  hipsparseStatus_t with_buffer(decltype(hipsparseSpGEMM_compute)* step, Buffer& buffer) const {
    if (!buffer.memory) {
      const hipsparseStatus_t status = call(step, &buffer.bytes, static_cast<void*>(nullptr));
      if (status != HIPSPARSE_STATUS_SUCCESS) return status;
      EXPECT_GT(buffer.bytes, 0U);
      buffer.memory = std::make_unique<GuardedMemory>(context_.queue, buffer.bytes,
                                                      context_.workspace_misalignment);
    }
    return call(step, &buffer.bytes, buffer.memory->data());
  }

  const TestContext& context_;
  const SparseCase& params_;
  generic::InputMatrix a_;
  generic::InputMatrix b_;
  Buffer first_;
  Buffer second_;
  Owned<hipsparseSpGEMMDescr_t, hipsparseSpGEMM_destroyDescr> descriptor_{
      hipsparseSpGEMM_createDescr};

 public:
  generic::OutputMatrix c;
  const void* mat_a = a_;
  const void* mat_b = b_;
  void* mat_c = c;
  Number beta = 0;
};

inline Csr<Number> sparse_result(const TestContext& context, const SparseProblem& problem) {
  if (problem.params.call != SparseCall::spgemm) {
    LegacySparseOperands operands(context, problem);
    check(operands.count());
    context.between_calls();
    check(operands.fill());
    return operands.result();
  }
  SpgemmOperands operands(context, problem);
  check(operands.count());
  operands.c.allocate();
  context.between_calls();
  check(operands.copy());
  return operands.result();
}

inline void expect_product(const TestContext& context, const SparseProblem& problem) {
  run_case(context, name_of(problem.params), [&] {
    return close(problem.params.precision, sparse_result(context, problem), problem.expected());
  });
}

}  // namespace clients::products
