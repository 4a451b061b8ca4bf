// Dense rows that can be read 16 bytes at a time.
#pragma once

#include "core/matrix.hpp"
#include "core/workspace.hpp"

namespace sparsebridge::impl {

// The bytes of the widest load.
inline constexpr int chunk_bytes = 16;

inline bool starts_chunk(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) % chunk_bytes == 0;
}

// Whether every row is contiguous and starts a chunk, in members that lie `stride` elements apart.
inline bool has_aligned_rows(const Matrix& dense, Index stride) {
  const Index width = dense.values.type.width;
  return dense.is_row_major() && dense.leading * width % chunk_bytes == 0 &&
         stride * width % chunk_bytes == 0 && starts_chunk(dense.values.data);
}

// Room for row-major copies of the members of a batch, with each row padded to whole chunks.
struct PackedRows {
  Matrix dense;
  int copies;
  Index stride;  // 0 if there is one copy.

  PackedRows(Carver& carver, const Matrix& like, int count) : copies(count) {
    const ValueType type = like.values.type;
    const Index leading =
        divide_up(like.columns * type.width, chunk_bytes) * chunk_bytes / type.width;
    const Index elements = like.rows * leading;
    dense = dense_matrix(like.rows, like.columns, leading, true,
                         carver.take_values(elements * copies, type));
    stride = copies > 1 ? elements : 0;
  }
};

}  // namespace sparsebridge::impl
