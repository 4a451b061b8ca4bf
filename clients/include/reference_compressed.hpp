// Sequential references from one compressed matrix to another.
#pragma once

#include "reference.hpp"

namespace clients {

template <class T>
std::vector<int> host_row_lengths(const Csr<T>& csr) {
  std::vector<int> lengths(csr.rows);
  for (int row = 0; row < csr.rows; ++row) lengths[row] = csr.end(row) - csr.start(row);
  return lengths;
}

// Serves CSC too. The values may be absent.
template <class T>
Csr<T> host_csr_sort(Csr<T> csr) {
  std::vector<int> order = host_identity(csr.entries());
  for (int row = 0; row < csr.rows; ++row) {
    std::stable_sort(order.begin() + csr.start(row), order.begin() + csr.end(row),
                     [&](int a, int b) { return csr.indices[a] < csr.indices[b]; });
  }
  csr.indices = host_gather(csr.indices, order);
  if (!csr.values.empty()) csr.values = host_gather(csr.values, order);
  return csr;
}

template <class T>
Csr<T> host_compress(const Csr<T>& csr, Real<T> tolerance) {
  Csr<T> kept{csr.rows, csr.columns, csr.base, {csr.base}, {}, {}};
  for (int row = 0; row < csr.rows; ++row) {
    for (int entry = csr.start(row); entry < csr.end(row); ++entry) {
      const T value = csr.values[entry];
      // The modulus alone would not do: that of (infinity, NaN) is infinite.
      if (std::isnan(std::real(value)) || std::isnan(std::imag(value))) continue;
      if (std::abs(value) > tolerance) {
        kept.indices.push_back(csr.indices[entry]);
        kept.values.push_back(value);
      }
    }
    kept.offsets.push_back(kept.entries() + csr.base);
  }
  return kept;
}

// GEBSC is held as the GEBSR of the transpose, so a block that stays as it lies reads transposed.
inline Block transposed_block(Block block) { return {block.columns, block.rows, !block.row_major}; }

template <class T>
Gebsr<T> host_gebsr_to_gebsc(const Gebsr<T>& blocked) {
  const Csr<int> origins =
      host_csr_to_csc(Csr<int>{blocked.rows, blocked.columns, blocked.base, blocked.offsets,
                               blocked.indices, host_identity(blocked.entries())});
  Gebsr<T> result{
      {origins.rows, origins.columns, origins.base, origins.offsets, origins.indices, {}},
      transposed_block(blocked.block)};
  const std::size_t size = blocked.block.size();
  for (const int origin : origins.values) {
    const T* const first = blocked.values.data() + origin * size;
    result.values.insert(result.values.end(), first, first + size);
  }
  return result;
}

// The new blocks have the direction of the old.
template <class T>
Gebsr<T> host_gebsr_to_gebsr(const Gebsr<T>& blocked, int block_rows, int block_columns, int base) {
  return host_csr_to_gebsr(host_gebsr_to_csr(blocked, 0),
                           {block_rows, block_columns, blocked.block.row_major}, base);
}

}  // namespace clients
