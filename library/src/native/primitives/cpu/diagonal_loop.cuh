// A loop over the diagonal of CSR whose rows may be unsorted, on OpenMP.
#pragma once

#include <algorithm>
#include <limits>
#include <utility>

#include "line_loops.cuh"

namespace sparsebridge::impl {

// Where `column` stands among the indices, or -1 unless it is there exactly once. The loop has no
// branch, so the compiler vectorises it.
template <class I>
I only_place_of(I column, const I* indices, I length) {
  I count = 0;
  I place = 0;
  for (I k = 0; k < length; ++k) {
    const I mask = indices[k] == column ? -1 : 0;
    count -= mask;
    place |= k & mask;
  }
  return count == 1 ? place : -1;
}

// The diagonal's values lie far apart in long rows. Those are visited in batches, so that their
// misses of the cache overlap. The arguments are copies, which no store can change.
template <class I, class Clear, class Visit>
void visit_diagonal_in(const Matrix csr, RangeOf<Index> rows, const Clear clear,
                       const Visit visit) {
  constexpr Index long_row = 16;
  const I* const indices = csr.indices.as<I>();
  std::array<Entry, 256> waiting;
  auto last = waiting.begin();
  for (Index row = rows.first; row < std::min(rows.last, csr.columns); ++row) {
    clear(row);
    if (row > std::numeric_limits<I>::max() - csr.base) continue;  // No index reaches it.
    const auto column = static_cast<I>(row + csr.base);
    const I* const first = indices + csr.start(row);
    const I* const end = indices + csr.start(row + 1);
    const bool is_long = end - first >= long_row && end - first <= int_max;
    if (const I place = is_long ? only_place_of<I>(column, first, end - first) : -1; place >= 0) {
      *last++ = {row, row, first + place - indices};
      if (last == waiting.end())
        std::for_each(waiting.begin(), std::exchange(last, waiting.begin()), visit);
      continue;
    }
    for (const I* at = first; (at = std::find(at, end, column)) != end; ++at)
      visit(Entry{row, row, at - indices});
  }
  std::for_each(waiting.begin(), last, visit);
}

// Calls clear(row) for each row of the diagonal, and after that store(entry, load(entry)) once for
// each entry that the row has there.
template <class Clear, class Load, class Store>
void visit_diagonal_of_rows(const Device&, const Matrix& csr, const LineTiles& /*tiles*/,
                            const Clear& clear, const Load& load, const Store& store) {
  const auto visit = [=](Entry entry) { store(entry, load(entry)); };
  with_index_type(csr.indices, [&]<class I>(I) {
    for_each_range_of_rows(
        csr, [&](RangeOf<Index> rows) { visit_diagonal_in<I>(csr, rows, clear, visit); });
  });
}

}  // namespace sparsebridge::impl
