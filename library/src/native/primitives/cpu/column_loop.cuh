// Reducing the columns of CSR, on a CPU. One thread joins faster than several that do so
// atomically, and always in the same order.
#pragma once

#include "for_each.cuh"

namespace sparsebridge::impl {

// Joins term(column, value) of each entry into states[column], by the reducer R.
template <class R, class T, class Term>
void reduce_columns(const Device&, const Matrix& csr, typename R::State* states, const Term term) {
  constexpr Index ahead = 32;
  with_index_type(csr.indices, [&]<class I>(I) {
    const I* const indices = csr.indices.as<I>();
    const T* const values = static_cast<const T*>(csr.values.data);
    const Index base = csr.base;
    for (Index place = 0, nnz = csr.nnz; place < nnz; ++place) {
      prefetch(states, indices[std::min(place + ahead, nnz - 1)] - base);
      const Index column = indices[place] - base;
      states[column] = R::join(states[column], term(column, values[place]));
    }
  });
}

}  // namespace sparsebridge::impl
