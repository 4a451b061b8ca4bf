// Pruning by a threshold, by a percentage, and of whole blocks by their norm.
#include <cmath>

#include "api/cpp/convert.hpp"
#include "api/cpp/core_calls.hpp"
#include "api/cpp/rearrange.hpp"
#include "ops/arrays.hpp"
#include "ops/entries.hpp"
#include "routing/router.hpp"

namespace sparsebridge::impl::cpp {
namespace {

DeviceMatrix prune(const DeviceMatrix& source, double threshold) {
  const DeviceMatrix from = source.format == Format::bsr ? without_duplicates(source) : source;
  return count_allocate_fill(from, from, std::nullopt, ConvertCall{.threshold = threshold});
}

// A vector of the values that a matrix without gaps stores, as floats if they are narrower.
DeviceMatrix wide_values(const DeviceMatrix& matrix) {
  const DeviceMatrix values = values_of(matrix);
  return matrix.type.bytes == 2 ? cast(values, detail::value_type_of<float>()) : values;
}

// The magnitude that has this rank in ascending order, with NaN last.
double magnitude_of_rank(const DeviceMatrix& vector, Size rank) {
  const impl::Matrix values = stored_values(core_matrix(vector));
  ScalarValue magnitude;
  call_core("sparsebridgeCppPruneByPercentage", vector.context, [&](impl::Context& core) {
    const Device::Memory found = core.device.borrow(sizeof(double));
    run_native(core, SelectMagnitude{values, rank, found.get(), nullptr});
    magnitude = Coefficient{found.get(), true}.read(core.device, values.values.type);
  });
  return to_complex(&magnitude, values.values.type).real();
}

DeviceMatrix prune_by_percentage(const DeviceMatrix& given, double percentage) {
  if (std::isnan(percentage) || percentage < 0 || percentage > 100)
    refuse(Arg<double>{percentage, "the percentage"}, "but must be from 0 to 100");
  const DeviceMatrix source = given.format == Format::bsr ? without_duplicates(given) : given;
  const bool has_padding = source.format == Format::ell || source.has_partial_blocks();
  const DeviceMatrix values = wide_values(has_padding ? as_csr(source, 8) : contiguous(source));
  const auto dropped =
      static_cast<Size>(std::ceil(static_cast<double>(values.columns) * percentage / 100));
  if (dropped == 0) return prune(source, 0);
  const double threshold = magnitude_of_rank(values, std::min(dropped, values.columns) - 1);
  return prune(source, std::isnan(threshold) ? INFINITY : threshold);
}

// A vector. The blocks are read as the rows of a matrix, whose columns are never looked at.
DeviceMatrix block_norms(const DeviceMatrix& bsr) {
  const DeviceMatrix whole = bsr.has_partial_blocks() ? clone(bsr, bsr.context) : bsr;
  const impl::Matrix blocks = core_matrix(whole);
  call_core("sparsebridgeCppPruneBlocks", bsr.context,
            [&](impl::Context& core) { clear_padding(core.device, blocks); });
  const DeviceMatrix values = wide_values(whole);
  const bool is_double = values.type.bytes == (values.type.is_complex ? 16 : 8);
  const ValueType real =
      is_double ? detail::value_type_of<double>() : detail::value_type_of<float>();
  const DeviceMatrix norms = allocate(bsr.context, vector_layout(real, bsr.nnz));
  const impl::Values terms = core_matrix(values).values;
  const impl::Values results = core_matrix(norms).values;
  call_core("sparsebridgeCppPruneBlocks", bsr.context, [&](impl::Context& core) {
    const Size size = bsr.block.rows * bsr.block.columns;
    impl::Matrix rows = dense_matrix(bsr.nnz, size, size, /*row_major=*/true, terms);
    ScratchIndices offsets;
    if (size > ReduceLines::short_line) {
      offsets = {core.device, bsr.nnz + 1, values.columns > int_max};
      fill_sequence(core.device, offsets.array, bsr.nnz + 1, 0, size);
      rows = csr_matrix(bsr.nnz, size, values.columns, 0, offsets.array, {}, terms);
    }
    run_native(core, ReduceLines{rows, false, SPARSEBRIDGE_REDUCE_NORM_2, results});
  });
  return norms;
}

// Pruning CSR whose values are the norms, and whose columns are the blocks' positions, gives the
// result's offsets and says which blocks it has.
DeviceMatrix prune_blocks(const DeviceMatrix& given, double threshold) {
  const DeviceMatrix bsr = without_duplicates(given);
  if (bsr.nnz == 0) return prune(bsr, threshold);
  const DeviceMatrix norms = block_norms(bsr);
  DeviceMatrix numbered{
      {Format::csr, norms.type, bsr.index_bytes, bsr.outer_size(), bsr.nnz, bsr.nnz, bsr.base},
      bsr.context,
      bsr.offsets_or_rows,
      allocate(bsr.context, bsr.nnz * bsr.index_bytes),
      norms.values};
  fill_sequence(numbered, numbered.indices, 0, bsr.nnz, bsr.base, 1);
  const DeviceMatrix kept = prune(numbered, threshold);
  DeviceMatrix result = bsr;
  result.nnz = kept.nnz;
  result.shared_pattern = nullptr;
  result.offsets_or_rows = kept.offsets_or_rows;
  result.indices = allocate(bsr.context, result.nnz * result.index_bytes);
  result.values = allocate(bsr.context, result.value_count() * result.type.bytes);
  if (result.nnz == 0) return result;
  const Indices order = core_matrix(kept).indices;
  const impl::Matrix from = core_matrix(bsr);
  const impl::Matrix to = core_matrix(result);
  call_core("sparsebridgeCppPruneBlocks", bsr.context, [&](impl::Context& core) {
    copy_indices(core.device, order, order, to.nnz, -to.base);
    gather_blocks(core.device, as_values(from.indices), order, to.nnz, {}, as_values(to.indices));
    gather_blocks(core.device, from.values, order, to.nnz, to.block, to.values);
    clear_padding(core.device, to);
  });
  return result;
}

}  // namespace
}  // namespace sparsebridge::impl::cpp

using namespace sparsebridge::impl::cpp;

sparsebridgeCppError_t sparsebridgeCppPrune(sparsebridgeCppMatrix_t matrix, double threshold,
                                            sparsebridgeCppMatrix_t* result) {
  return catching([&] { *result = new_object(prune(matrix_of(matrix), threshold)); });
}

sparsebridgeCppError_t sparsebridgeCppPruneByPercentage(sparsebridgeCppMatrix_t matrix,
                                                        double percentage,
                                                        sparsebridgeCppMatrix_t* result) {
  return catching(
      [&] { *result = new_object(prune_by_percentage(matrix_of(matrix), percentage)); });
}

sparsebridgeCppError_t sparsebridgeCppPruneBlocks(sparsebridgeCppMatrix_t matrix, double threshold,
                                                  sparsebridgeCppMatrix_t* result) {
  return catching([&] { *result = new_object(prune_blocks(matrix_of(matrix), threshold)); });
}
