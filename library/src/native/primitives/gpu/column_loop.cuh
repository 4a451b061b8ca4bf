// Reducing the columns of CSR, on a GPU. Atomics on memory set the pace, and those on one address
// queue up. So a block first joins its tile in a cache in shared memory. Each place of the cache
// goes to the first column that asks for it, and a column that finds it taken goes to memory.
#pragma once

#include "for_each.cuh"

namespace sparsebridge::impl {

// Neighbouring columns have neighbouring places. Each further run of them starts elsewhere, or the
// bands of a grid whose side is a power of two would all want the same ones.
struct CachedColumn {
  static constexpr unsigned size = tile_size;
  static constexpr unsigned skew = size / 128 * 79;  // Near the golden section.

  unsigned place;
  unsigned tag;  // 0 marks a place as free.

  template <class I>
  __device__ static CachedColumn of(I column) {
    const auto tag = static_cast<unsigned>(static_cast<std::make_unsigned_t<I>>(column) / size + 1);
    return {(static_cast<unsigned>(column) + tag * skew) % size, tag};
  }
  [[nodiscard]] __device__ Index column() const {
    return Index{tag - 1} * size + (place - tag * skew) % size;
  }
};

template <class R, class T, class I, class Term>
__global__ void __launch_bounds__(tile_threads, resident_blocks(tile_threads, 4))
    join_columns(const I* indices, I base, const T* values, Index nnz, typename R::State* states,
                 Term term) {
  __shared__ std::array<unsigned, CachedColumn::size> tags;
  __shared__ std::array<typename R::State, CachedColumn::size> cache;
  for (Index first = block_index() * tile_size; first < nnz; first += grid_blocks() * tile_size) {
    const auto count = static_cast<int>(std::min<Index>(nnz - first, tile_size));
    std::array<I, tile_items> columns;
    std::array<T, tile_items> loaded;
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      columns[k] = indices[first + min(slot_of(k), count - 1)] - base;
      loaded[k] = values[first + min(slot_of(k), count - 1)];
    }
    for (unsigned place = thread_index(); place < CachedColumn::size; place += tile_threads) {
      tags[place] = 0;
      cache[place] = R::identity();
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      if (slot_of(k) >= count) break;
      const auto state = term(columns[k], loaded[k]);
      const auto [place, tag] = CachedColumn::of(columns[k]);
      const unsigned holder = atomicCAS(&tags[place], 0U, tag);
      if (holder == 0 || holder == tag) {
        R::join_into(cache[place], state);
      } else {
        R::join_into(states[columns[k]], state);
      }
    }
    __syncthreads();
    for (unsigned place = thread_index(); place < CachedColumn::size; place += tile_threads) {
      const CachedColumn own{place, tags[place]};
      if (own.tag != 0) R::join_into(states[own.column()], cache[place]);
    }
  }
}

// Joins term(column, value) of each entry into states[column], by the reducer R, in any order.
template <class R, class T, class Term>
void reduce_columns(const Device& device, const Matrix& csr, typename R::State* states,
                    const Term& term) {
  if (csr.nnz == 0) return;
  with_index_type(csr.indices, [&]<class I>(I) {
    launch(device, join_columns<R, T, I, Term>, grid_for_each(divide_up(csr.nnz, tile_items)),
           csr.indices.as<I>(), csr.base, static_cast<const T*>(csr.values.data), csr.nnz, states,
           term);
  });
}

}  // namespace sparsebridge::impl
