// Reducing the columns of CSR, on OpenMP. Each thread owns a range of columns, and goes through the
// parts of the entries that reach into it. So it needs no atomics, and each column is joined in the
// order of its entries, however many threads there are.
#pragma once

#include "for_each.cuh"
#include "native/primitives/cpu/column_span.hpp"

namespace sparsebridge::impl {

template <class R, class T, class I, class Term>
struct ColumnJoiner {
  const I* indices;
  const T* values;
  Index base;
  typename R::State* states;
  Term term;

  void join(Index place) const {
    const Index column = indices[place] - base;
    states[column] = R::join(states[column], term(column, values[place]));
  }

  void join_all(RangeOf<Index> places) const {
    constexpr Index ahead = 32;
    for (Index place = places.first; place < places.last; ++place) {
      prefetch(states, indices[std::min(place + ahead, places.last - 1)] - base);
      join(place);
    }
  }

  // It lists the entries first, since a branch for each would often be mispredicted.
  void join_within(RangeOf<Index> places, RangeOf<Index> columns) const {
    constexpr Index batch = 1024;
    const auto width = static_cast<std::uint64_t>(columns.last - columns.first);
    std::array<Index, batch> own;
    for (Index first = places.first; first < places.last; first += batch) {
      Index count = 0;
      for (Index place = first; place < std::min(first + batch, places.last); ++place) {
        own[count] = place;
        count += static_cast<std::uint64_t>(indices[place] - base - columns.first) < width ? 1 : 0;
      }
      for (Index k = 0; k < count; ++k) join(own[k]);
    }
  }
};

// Joins term(column, value) of each entry into states[column], by the reducer R.
template <class R, class T, class Term>
void reduce_columns(const Device& device, const Matrix& csr, typename R::State* states,
                    const Term& term) {
  with_index_type(csr.indices, [&]<class I>(I) {
    const ColumnJoiner<R, T, I, Term> joiner{
        csr.indices.as<I>(), static_cast<const T*>(csr.values.data), csr.base, states, term};
    const int parts = part_count(csr.nnz);
    const int owners = std::min(parts, device.processors());
    if (owners == 1) return joiner.join_all({0, csr.nnz});
    std::array<RangeOf<Index>, most_parts> reaches;
    for_each_part(parts, [&](int part) {
      reaches[part] = column_span(joiner.indices, csr.base, part_of(csr.nnz, part, parts));
    });
    for_each_part(owners, [&](int owner) {
      const auto own = joiner;  // A copy, which the compiler knows that no store changes.
      const RangeOf<Index> columns = part_of(csr.columns, owner, owners);
      for (int part = 0; part < parts; ++part) {
        const auto [first, last] = reaches[part];
        if (first >= columns.first && last <= columns.last) {
          own.join_all(part_of(csr.nnz, part, parts));
        } else if (first < columns.last && last > columns.first) {
          own.join_within(part_of(csr.nnz, part, parts), columns);
        }
      }
    });
  });
}

}  // namespace sparsebridge::impl
