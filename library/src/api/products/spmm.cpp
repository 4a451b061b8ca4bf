// SpMV and SpMM.
#include <string>

#include "algorithms/spmm.hpp"
#include "api/generic/operands.hpp"
#include "api/products/checks.hpp"
#include "api/products/precisions.hpp"

namespace sparsebridge::impl {
namespace {

struct CheckedSpMM {
  SpMM op;
  const Descriptor& descriptor;  // Of the sparse matrix.
  const char* input_name;
  const char* output_name;
};

CheckedSpMM checked_product(hipsparseOperation_t opA, hipsparseConstSpMatDescr_t matA,
                            const Operand& sparse, const Operand& dense,
                            Arg<hipsparseOperation_t> dense_operation, const Operand& result,
                            ValueType type) {
  if (sparse.matrix.format == Format::bsr) require_untransposed(ARG(opA));
  const SpMM op{type,
                Coefficient::one(type),
                matrix_op(sparse.matrix, ARG(opA)),
                matrix_op(dense.matrix, dense_operation),
                Coefficient::zero(),
                result.matrix,
                false};
  require_shape({op.input.view(), dense.name}, op.sparse.columns(), op.input.columns());
  require_shape(result, op.sparse.rows(), op.input.columns());
  require_arrays(sparse);
  return {op, readable(ARG(matA), every_sparse_format), dense.name, result.name};
}

CheckedSpMM checked_spmv(hipsparseOperation_t opA, hipsparseConstSpMatDescr_t matA,
                         hipsparseConstDnVecDescr_t vecX, hipsparseDnVecDescr_t vecY,
                         const hipDataType& computeType, hipsparseSpMVAlg_t alg) {
  const Operand a = input(ARG(matA), every_sparse_format);
  const Operand x = as_column(input(ARG(vecX), only(Kind::dense_vector)));
  const Operand y = as_column(output(ARG(vecY), only(Kind::dense_vector)));
  CheckedSpMM product = checked_product(opA, matA, a, x, {HIPSPARSE_OPERATION_NON_TRANSPOSE, ""}, y,
                                        spmv_compute_type(a, x, y, computeType));
  product.op.is_vector = true;
  product.op.algorithm = enumerator(ARG(alg), HIPSPARSE_SPMV_CSR_ALG3);
  return product;
}

StridedBatch checked_batch(const Descriptor& sparse, const Descriptor& dense,
                           const Descriptor& result) {
  const int count = result.batch_count;
  const auto stride = [&](const Descriptor& operand, const char* name, Index elements) -> Index {
    if (operand.batch_count == 1) return 0;
    if (operand.batch_count != count) {
      refuse(std::string(name) + " is a batch of " + std::to_string(operand.batch_count) +
             ", but matC of " + std::to_string(count));
    }
    require_product_fits({elements, "a batch stride"}, count);
    return elements;
  };
  const StridedBatch batch{count, stride(sparse, "matA", sparse.offsets_batch_stride),
                           stride(sparse, "matA", sparse.batch_stride),
                           stride(dense, "matB", dense.batch_stride),
                           stride(result, "matC", result.batch_stride)};
  if (count > 1 && batch.output == 0 && result.matrix.has_cells())
    refuse("matC is a batch with a stride of 0");
  return batch;
}

CheckedSpMM checked_spmm(hipsparseOperation_t opA, hipsparseOperation_t opB,
                         hipsparseConstSpMatDescr_t matA, hipsparseConstDnMatDescr_t matB,
                         hipsparseDnMatDescr_t matC, const hipDataType& computeType,
                         hipsparseSpMMAlg_t alg) {
  const KindRange dense = only(Kind::dense_matrix);
  const Operand a = input(ARG(matA), every_sparse_format, Batches::taken);
  const Operand b = input(ARG(matB), dense, Batches::taken);
  const Operand c = output(ARG(matC), dense, Batches::taken);
  CheckedSpMM product =
      checked_product(opA, matA, a, b, ARG(opB), c, spmm_compute_type(a, b, c, computeType));
  const bool is_past_gap = alg >= HIPSPARSE_SPMM_CSR_ALG3 && alg <= HIPSPARSE_SPMM_BSR_ALG1;
  product.op.algorithm = is_past_gap ? alg : enumerator(ARG(alg), HIPSPARSE_SPMM_CSR_ALG2);
  product.op.batch =
      checked_batch(product.descriptor, readable(ARG(matB), dense), readable(ARG(matC), dense));
  return product;
}

void write_size(Context& context, const CheckedSpMM& product, std::size_t* pBufferSizeInBytes) {
  *required(ARG(pBufferSizeInBytes)) = product_workspace_size(context, product.op);
}

void preprocess(Context& context, const CheckedSpMM& product, void* externalBuffer) {
  if (!has_work(product.op)) return;
  SpMM op = product.op;
  op.workspace = externalBuffer;
  if (product.descriptor.preprocessed) product.descriptor.preprocessed->invalidate();
  // A plan allocates, and the product works without one.
  if (context.device.is_capturing()) return;
  product.descriptor.preprocessed.reset();
  product.descriptor.preprocessed = std::make_shared<Preprocessed>(context, op);
}

void run_spmm(Context& context, const CheckedSpMM& product, const void* alpha, const void* beta,
              void* externalBuffer) {
  SpMM op = product.op;
  op.alpha = coefficient(context, ARG(alpha));
  op.beta = coefficient(context, ARG(beta));
  op.workspace = externalBuffer;
  require_arrays({op.input.stored, product.input_name});
  require_arrays({op.output, product.output_name});
  multiply(context, op, product.input_name, product.output_name,
           product.descriptor.preprocessed.get());
}

}  // namespace
}  // namespace sparsebridge::impl

using namespace sparsebridge::impl;

hipsparseStatus_t hipsparseSpMV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                           const void*, hipsparseConstSpMatDescr_t matA,
                                           hipsparseConstDnVecDescr_t vecX, const void*,
                                           hipsparseDnVecDescr_t vecY, hipDataType computeType,
                                           hipsparseSpMVAlg_t alg, size_t* pBufferSizeInBytes) {
  return operation(__func__, handle, [&](Context& context) {
    write_size(context, checked_spmv(opA, matA, vecX, vecY, computeType, alg), pBufferSizeInBytes);
  });
}

hipsparseStatus_t hipsparseSpMV_preprocess(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                           const void*, hipsparseConstSpMatDescr_t matA,
                                           hipsparseConstDnVecDescr_t vecX, const void*,
                                           hipsparseDnVecDescr_t vecY, hipDataType computeType,
                                           hipsparseSpMVAlg_t alg, void* externalBuffer) {
  return operation(__func__, handle, [&](Context& context) {
    preprocess(context, checked_spmv(opA, matA, vecX, vecY, computeType, alg), externalBuffer);
  });
}

hipsparseStatus_t hipsparseSpMV(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                const void* alpha, hipsparseConstSpMatDescr_t matA,
                                hipsparseConstDnVecDescr_t vecX, const void* beta,
                                hipsparseDnVecDescr_t vecY, hipDataType computeType,
                                hipsparseSpMVAlg_t alg, void* externalBuffer) {
  return operation(__func__, handle, [&](Context& context) {
    run_spmm(context, checked_spmv(opA, matA, vecX, vecY, computeType, alg), alpha, beta,
             externalBuffer);
  });
}

hipsparseStatus_t hipsparseSpMM_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                           hipsparseOperation_t opB, const void*,
                                           hipsparseConstSpMatDescr_t matA,
                                           hipsparseConstDnMatDescr_t matB, const void*,
                                           hipsparseDnMatDescr_t matC, hipDataType computeType,
                                           hipsparseSpMMAlg_t alg, size_t* pBufferSizeInBytes) {
  return operation(__func__, handle, [&](Context& context) {
    write_size(context, checked_spmm(opA, opB, matA, matB, matC, computeType, alg),
               pBufferSizeInBytes);
  });
}

hipsparseStatus_t hipsparseSpMM_preprocess(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                           hipsparseOperation_t opB, const void*,
                                           hipsparseConstSpMatDescr_t matA,
                                           hipsparseConstDnMatDescr_t matB, const void*,
                                           hipsparseDnMatDescr_t matC, hipDataType computeType,
                                           hipsparseSpMMAlg_t alg, void* externalBuffer) {
  return operation(__func__, handle, [&](Context& context) {
    preprocess(context, checked_spmm(opA, opB, matA, matB, matC, computeType, alg), externalBuffer);
  });
}

hipsparseStatus_t hipsparseSpMM(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                hipsparseOperation_t opB, const void* alpha,
                                hipsparseConstSpMatDescr_t matA, hipsparseConstDnMatDescr_t matB,
                                const void* beta, hipsparseDnMatDescr_t matC,
                                hipDataType computeType, hipsparseSpMMAlg_t alg,
                                void* externalBuffer) {
  return operation(__func__, handle, [&](Context& context) {
    run_spmm(context, checked_spmm(opA, opB, matA, matB, matC, computeType, alg), alpha, beta,
             externalBuffer);
  });
}
