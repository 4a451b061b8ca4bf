// Loops over the entries and the rows of CSR, on OpenMP. A thread takes whole rows.
#pragma once

#include "native/primitives/lines.hpp"
#include "native/primitives/reducers.cuh"
#include "transform.cuh"

namespace sparsebridge::impl {

// A GPU keeps its division of the rows in the workspace. These loops keep nothing there.
struct LineTiles {
  LineTiles() = default;
  LineTiles(Carver& /*carver*/, const Matrix& /*matrix*/) {}
};

template <class State>
struct RowReduction {
  RowReduction(Carver& /*carver*/, const Matrix& /*csr*/) {}
};

// Calls body(rows) on ranges of about equal work.
template <class Body>
void for_each_range_of_rows(const Matrix& csr, const Body& body) {
  for_each_balanced_range(
      csr.rows, [&](Index row) { return row + csr.start(row); }, body);
}

// Calls store(entry, load(entry)) for each entry.
template <class Load, class Store>
void visit_rows(const Device&, const Matrix& csr, const LineTiles& /*tiles*/, const Load& load,
                const Store& store) {
  with_index_type(csr.indices, [&]<class I>(I) {
    for_each_range_of_rows(csr, [&](RangeOf<Index> rows) {
      // Copies, which the compiler knows that no store changes.
      const auto [own, own_load, own_store] = std::tuple(csr, load, store);
      const I* const indices = own.indices.template as<I>();
      for (Index row = rows.first; row < rows.last; ++row) {
        for (Index place = own.start(row), end = own.start(row + 1); place < end; ++place) {
          const Entry entry{row, indices[place] - own.base, place};
          own_store(entry, own_load(entry));
        }
      }
    });
  });
}

// Reduces the values of each row by R.
template <class R, class T>
void reduce_rows(const Device&, const Matrix& csr,
                 const RowReduction<typename R::State>& /*layout*/, typename R::Result* results) {
  const ValueTerms<R, T> term{static_cast<const T*>(csr.values.data)};
  for_each_range_of_rows(csr, [&](RangeOf<Index> rows) {
    for (Index row = rows.first; row < rows.last; ++row)
      results[row] = R::finish(reduce_unscaled_first<R>(csr.start(row), csr.start(row + 1), term));
  });
}

}  // namespace sparsebridge::impl
