#pragma once

#include "core/matrix.hpp"
#include "core/workspace.hpp"

namespace sparsebridge::impl {

// The layout of CSR with `nnz` entries, and the shape, base and types of `like`.
struct CsrArrays {
  Matrix csr;

  CsrArrays(Carver& carver, const Matrix& like, Index nnz) : csr(like) {
    csr.nnz = nnz;
    csr.offsets = carver.take_indices(like.rows + 1, like.offsets.is_int64);
    csr.indices = carver.take_indices(nnz, like.indices.is_int64);
    csr.values = carver.take_values(nnz, like.values.type);
  }
};

}  // namespace sparsebridge::impl
