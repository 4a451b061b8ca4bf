// One loop over the entries of a matrix in any format.
#pragma once

#include "diagonal_loop.cuh"
#include "line_loops.cuh"
#include "native/primitives/slots.hpp"

namespace sparsebridge::impl {

// The i-th stored value of any format but CSR and CSC. Padding lies outside the matrix.
ON_DEVICE inline Entry stored_entry(const Matrix& matrix, Index i) {
  if (matrix.format == Format::coo) return {matrix.row_of(i), matrix.column_of(i), i};
  if (matrix.has_slots()) return entry_with_value(matrix, i);
  if (matrix.format == Format::dense) {
    const Index row = matrix.is_row_major() ? i / matrix.columns : i % matrix.rows;
    const Index column = matrix.is_row_major() ? i % matrix.columns : i / matrix.rows;
    return {row, column, matrix.place_of(row, column)};
  }
  const BlockShape shape = matrix.block;
  const Index block = i / shape.size();
  const Index inner = i % shape.size();
  return {matrix.line_of(block) * shape.rows + inner / shape.row_stride() % shape.rows,
          (matrix.indices[block] - matrix.base) * shape.columns +
              inner / shape.column_stride() % shape.columns,
          i};
}

template <class Body>
struct VisitStored {
  Matrix matrix;
  Body body;

  ON_DEVICE void operator()(Index i) const {
    const Entry entry = stored_entry(matrix, i);
    if (entry.lies_in(matrix)) body(entry);
  }
};

// Calls body(entry) for each entry of any format but CSR and CSC.
template <class Body>
void for_each_stored(const Device& device, const Matrix& matrix, const Body& body,
                     AddsTo adds = AddsTo::nothing) {
  const Matrix stored = stored_values(matrix);
  const Index count = stored.rows * stored.columns;
  const VisitStored<Body> visit{matrix, body};
  adds == AddsTo::nothing ? for_each(device, count, visit) : for_each_adding(device, count, visit);
}

template <class Load, class Store>
struct LoadAndStore {
  Load load;
  Store store;
  bool only_diagonal;

  ON_DEVICE void operator()(Entry entry) const {
    if (!only_diagonal || entry.row == entry.column) store(entry, load(entry));
  }
};

// Calls store(entry, load(entry)) for each entry of a matrix that has cells and is not CSC. A GPU
// runs several loads before their stores, and may repeat one, so load() must only read.
template <class Load, class Store>
void visit_entries(const Device& device, const Matrix& matrix, const LineTiles& tiles,
                   const Load& load, const Store& store) {
  if (matrix.format == Format::csr) return visit_rows(device, matrix, tiles, load, store);
  for_each_stored(device, matrix, LoadAndStore<Load, Store>{load, store, false});
}

// The same for the entries on the diagonal, after clear(row) for each of its rows. No load is
// repeated.
template <class Clear, class Load, class Store>
void visit_diagonal(const Device& device, const Matrix& matrix, const LineTiles& tiles, AddsTo adds,
                    const Clear& clear, const Load& load, const Store& store) {
  if (matrix.format == Format::csr && matrix.nnz > 0)
    return visit_diagonal_of_rows(device, matrix, tiles, clear, load, store);
  for_each(device, std::min(matrix.rows, matrix.columns), clear);
  for_each_stored(device, matrix, LoadAndStore<Load, Store>{load, store, true}, adds);
}

}  // namespace sparsebridge::impl
