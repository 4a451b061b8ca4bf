// A loop over the diagonal of CSR whose rows may be unsorted, on OpenMP.
#pragma once

#include <algorithm>

#include "line_loops.cuh"

namespace sparsebridge::impl {

// Calls clear(row) for each row of the diagonal, and after that store(entry, load(entry)) once for
// each entry that the row has there.
template <class Clear, class Load, class Store>
void visit_diagonal_of_rows(const Device&, const Matrix& csr, const LineTiles& /*tiles*/,
                            const Clear& clear, const Load& load, const Store& store) {
  with_index_type(csr.indices, [&]<class I>(I) {
    for_each_range_of_rows(csr, [&](RangeOf<Index> rows) {
      // Copies, which the compiler knows that no store changes.
      const auto [own, own_clear, own_load, own_store] = std::tuple(csr, clear, load, store);
      const I* const indices = own.indices.template as<I>();
      for (Index row = rows.first; row < std::min(rows.last, own.columns); ++row) {
        own_clear(row);
        if (row > std::numeric_limits<I>::max() - own.base) continue;  // No index reaches it.
        const auto column = static_cast<I>(row + own.base);
        const I* const end = indices + own.start(row + 1);
        for (const I* at = indices + own.start(row); (at = std::find(at, end, column)) != end;
             ++at) {
          const Entry entry{row, row, at - indices};
          own_store(entry, own_load(entry));
        }
      }
    });
  });
}

}  // namespace sparsebridge::impl
