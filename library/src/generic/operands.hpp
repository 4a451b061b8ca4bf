// Descriptors as the operands of an operation.
#pragma once

#include "generic/descriptor.hpp"

namespace sparsebridge::impl {

struct Operand {
  Matrix matrix;
  const char* name;
  bool is_vector = false;
};

// Refuses what no operation takes: batches and Blocked-ELL.
Operand input(Pointer handle, Wanted wanted);
Operand output(Pointer handle, Wanted wanted);

// The same shape and value type.
void require_alike(const Operand& source, const Operand& target);

// Refuses a null array that the matrix's size calls for.
void require_arrays(const Operand& operand);
void require_offsets(const Operand& operand);

// INSUFFICIENT_RESOURCES unless the target's index types hold its shape and `size` entries or
// blocks.
void require_room(const Matrix& target, Index size);

inline Matrix without_values(Matrix matrix) {
  if (matrix.format != Format::dense) matrix.values = {};
  return matrix;
}

}  // namespace sparsebridge::impl
