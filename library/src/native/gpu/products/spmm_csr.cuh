// The kernels of SpMV and SpMM for untransposed CSR. They take tiles that have been found, use the
// operation's workspace as scratch memory, and give the same bits on every run.
#pragma once

#include "native/primitives/gpu/line_tiles.cuh"
#include "ops/spmm.hpp"

namespace sparsebridge::impl {

// For one contiguous column, and no batch. The tiles have reduced_shape.
std::size_t vector_scratch_size(const SpMM& op, const LineTiles& tiles);
void multiply_vector(const Device& device, const SpMM& op, const LineTiles& tiles);

// For any other, with a whole batch. The shape does not depend on any address.
TileShape dense_tile_shape(const Device& device, const SpMM& op);
std::size_t dense_scratch_size(const SpMM& op, const LineTiles& tiles);
void multiply_dense(const Device& device, const SpMM& op, const LineTiles& tiles);

}  // namespace sparsebridge::impl
