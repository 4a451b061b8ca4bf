// Single passes over the arrays of a matrix of any size and type. They have no vendor route.
#pragma once

#include "core/device.hpp"
#include "core/matrix.hpp"

namespace sparsebridge::impl {

// It waits.
Index read_index(const Device& device, Indices array, Index position);
// Hands a count on the device to the caller.
void write_total(const Device& device, Indices count, Total total);

// to[i] = first + i * step.
void fill_sequence(const Device& device, Indices to, Index count, Index first, Index step);
// to[i] = from[i] + shift.
void copy_indices(const Device& device, Indices from, Indices to, Index count, Index shift);
// Copies the values, if the target has them.
void copy_values(const Device& device, const Matrix& from, const Matrix& to);
// The same, and the column indices in the target's base.
void copy_entries(const Device& device, const Matrix& from, const Matrix& to);
// Writes the offsets, unless they are null, of a matrix without entries.
void write_empty(const Device& device, const Matrix& matrix);
// The same, and a total of 0.
void write_empty_count(const Device& device, const Matrix& matrix, Total total);

// Block i of `to` becomes block order[i] of `from`. If `transposes`, each is turned from the
// layout of `block` into the other one.
void gather_blocks(const Device& device, Values from, Indices order, Index count, BlockShape block,
                   Values to, bool transposes = false);
// Gives `sorted` the values of CSR or COO without duplicates, whose entries either are in its order
// or are brought into it by `order`.
void gather_sorted_values(const Device& device, const Matrix& from, Indices order,
                          const Matrix& sorted);
// Sets the values of ragged BSR that lie past its shape to 0.
void clear_padding(const Device& device, const Matrix& bsr);

// These matrices have cells.
void copy_dense(const Device& device, const Matrix& from, const Matrix& to);
void conjugate(const Device& device, const Matrix& complex_matrix);

// Writes a 64-bit hash of what a sparse matrix's index arrays hold to the device. It does not wait.
void hash_pattern(const Device& device, const Matrix& sparse, Index* hash);

}  // namespace sparsebridge::impl
