// Copying a column-major matrix into rows that SpMM and SDDMM can read in chunks.
#pragma once

#include "native/primitives/packed_rows.hpp"

namespace sparsebridge::impl {

// Fills the rows of each copy, and the padding after them with zeros. `stride` is the elements from
// one member of the source to the next.
void pack_rows(const Device& device, const Matrix& from, Index stride, const PackedRows& to);

}  // namespace sparsebridge::impl
