#include <string>

#include "core/trace.hpp"
#include "generic/operands.hpp"

namespace sparsebridge::impl {
namespace {

void require_array(const Operand& operand, bool needed, const void* array, const char* what) {
  if (needed && array == nullptr) refuse(std::string(operand.name) + " is missing its " + what);
}

std::string shape_of(const Matrix& matrix) {
  return std::to_string(matrix.rows) + " x " + std::to_string(matrix.columns);
}

Operand operand(const Descriptor& descriptor, const char* name) {
  const Matrix& matrix = descriptor.matrix;
  trace_size(name, matrix.rows, ".rows");
  trace_size(name, matrix.columns, ".cols");
  if (matrix.format != Format::dense) {
    trace_size(name, matrix.entries, matrix.format == Format::ell ? ".width" : ".nnz");
  }
  if (descriptor.batch_count > 1 || descriptor.kind == Kind::blocked_ell) {
    throw Error(
        HIPSPARSE_STATUS_NOT_SUPPORTED,
        std::string(name) + " is a batch or a Blocked-ELL matrix, which conversions do not take");
  }
  return {matrix, name, descriptor.kind == Kind::sparse_vector};
}

}  // namespace

Operand input(Pointer handle, Wanted wanted) {
  return operand(readable(handle, wanted), handle.name);
}

Operand output(Pointer handle, Wanted wanted) {
  return operand(writable(handle, wanted), handle.name);
}

void require_alike(const Operand& source, const Operand& target) {
  if (source.matrix.rows != target.matrix.rows || source.matrix.columns != target.matrix.columns) {
    refuse(std::string(target.name) + " is " + shape_of(target.matrix) + ", but " + source.name +
           " is " + shape_of(source.matrix));
  }
  if (source.matrix.values.type != target.matrix.values.type) {
    refuse(std::string(target.name) + " is of another value type than " + source.name);
  }
}

void require_offsets(const Operand& operand) {
  require_array(operand, operand.matrix.has_cells() && operand.matrix.is_compressed(),
                operand.matrix.offsets.data, "offsets");
}

void require_arrays(const Operand& operand) {
  const Matrix& matrix = operand.matrix;
  const bool is_dense = matrix.format == Format::dense;
  const bool stores = matrix.has_cells() && (is_dense || matrix.entries > 0);
  require_offsets(operand);
  require_array(operand, stores && matrix.format == Format::coo && !operand.is_vector,
                matrix.row_indices.data, "row indices");
  require_array(operand, stores && !is_dense, matrix.indices.data, "indices");
  require_array(operand, stores && matrix.values.type != no_values, matrix.values.data, "values");
}

void require_room(const Matrix& target, Index size) {
  if (target.format == Format::dense || !target.has_cells()) return;
  const Index most_indices = target.indices.largest() - target.base;
  if (target.line_length() - 1 > most_indices) {
    too_many(target.format == Format::csc ? "rows" : "columns");
  }
  if (target.format == Format::coo && target.rows - 1 > most_indices) too_many("rows");
  if (target.is_compressed() && size > target.offsets.largest() - target.base) too_many("entries");
}

}  // namespace sparsebridge::impl
