// The parts of the host's SpMV and SpMM, each for one member of a batch.
#pragma once

#include "native/primitives/cpu/parallel.hpp"
#include "ops/spmm.hpp"

namespace sparsebridge::impl {

// The dense columns that one pass over the sparse matrix serves.
template <class P>
inline constexpr Index tile_columns = P::is_only_for_spmv ? 1 : 8;

// For any format, but COO only in the order of its rows.
void multiply_transposed(const Device& device, const SpMM& op);

// These two are SpMV with some rows of 32-bit CSR, on the calling thread. The second adds to the
// result, and ignores beta.
void multiply_vector(const SpMM& op, RangeOf<Index> range);
void add_transposed_vector(const SpMM& op, RangeOf<Index> range);

}  // namespace sparsebridge::impl
