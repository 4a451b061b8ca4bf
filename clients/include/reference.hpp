// The plainest sequential loops that could be right. They share no code with the library.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "matrix.hpp"

namespace clients {

inline std::vector<int> host_identity(int count) {
  std::vector<int> permutation(count);
  std::iota(permutation.begin(), permutation.end(), 0);
  return permutation;
}

template <class T>
std::vector<T> host_gather(const std::vector<T>& source, const std::vector<int>& indices,
                           int base = 0) {
  std::vector<T> gathered;
  gathered.reserve(indices.size());
  for (const int index : indices) gathered.push_back(source[index - base]);
  return gathered;
}

inline std::vector<int> host_csr_to_coo(const std::vector<int>& offsets, int base) {
  std::vector<int> row_indices;
  for (std::size_t row = 0; row + 1 < offsets.size(); ++row) {
    row_indices.resize(offsets[row + 1] - base, static_cast<int>(row) + base);
  }
  return row_indices;
}

inline std::vector<int> host_coo_to_csr(const std::vector<int>& row_indices, int rows, int base) {
  std::vector<int> offsets(std::size_t{1} + rows, 0);
  for (const int row : row_indices) ++offsets[row - base + 1];
  offsets[0] = base;
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  return offsets;
}

inline Coo host_coo_sort(const Coo& coo, bool by_row) {
  const auto key = [&](int entry) {
    const int row = coo.row_indices[entry];
    const int column = coo.column_indices[entry];
    return by_row ? std::pair(row, column) : std::pair(column, row);
  };
  std::vector<int> order = host_identity(coo.entries());
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return key(a) < key(b); });
  return {coo.rows, coo.columns, host_gather(coo.row_indices, order),
          host_gather(coo.column_indices, order),
          coo.permutation.empty() ? coo.permutation : host_gather(coo.permutation, order)};
}

template <class T>
Csr<T> host_csr_to_csc(const Csr<T>& csr) {
  Csr<T> csc{csr.columns,
             csr.rows,
             csr.base,
             host_coo_to_csr(csr.indices, csr.columns, csr.base),
             std::vector<int>(csr.entries()),
             std::vector<T>(csr.entries())};
  std::vector<int> next = csc.offsets;
  for (int row = 0; row < csr.rows; ++row) {
    for (int entry = csr.start(row); entry < csr.end(row); ++entry) {
      const int place = next[csr.indices[entry] - csr.base]++ - csr.base;
      csc.indices[place] = row + csr.base;
      csc.values[place] = csr.values[entry];
    }
  }
  return csc;
}

// Where element (i, j) of the k-th block lies.
inline std::size_t block_position(Block block, std::size_t k, std::size_t i, std::size_t j) {
  return k * block.size() + (block.row_major ? i * block.columns + j : j * block.rows + i);
}

template <class T>
Gebsr<T> host_csr_to_gebsr(const Csr<T>& csr, Block block, int base) {
  const auto cover = [](long length, long piece) {
    return static_cast<int>((length + piece - 1) / piece);
  };
  const auto block_column = [&](int entry) {
    return (csr.indices[entry] - csr.base) / block.columns + base;
  };
  Gebsr<T> result{
      {cover(csr.rows, block.rows), cover(csr.columns, block.columns), base, {base}, {}, {}},
      block};

  for (int block_row = 0; block_row < result.rows; ++block_row) {
    const int first_row = block_row * block.rows;
    const int end_row = first_row + std::min(block.rows, csr.rows - first_row);
    std::vector<int> columns;
    for (int entry = csr.start(first_row); entry < csr.start(end_row); ++entry) {
      columns.push_back(block_column(entry));
    }
    std::sort(columns.begin(), columns.end());
    result.indices.insert(result.indices.end(), columns.begin(),
                          std::unique(columns.begin(), columns.end()));
    result.offsets.push_back(result.entries() + base);
  }

  result.values.resize(result.entries() * block.size());
  for (int row = 0; row < csr.rows; ++row) {
    const auto first = result.indices.begin() + result.start(row / block.rows);
    const auto last = result.indices.begin() + result.end(row / block.rows);
    for (int entry = csr.start(row); entry < csr.end(row); ++entry) {
      const auto k = std::lower_bound(first, last, block_column(entry)) - result.indices.begin();
      const int column = csr.indices[entry] - csr.base;
      result.values[block_position(block, k, row % block.rows, column % block.columns)] =
          csr.values[entry];
    }
  }
  return result;
}

template <class T>
Gebsr<T> host_csr_to_bsr(const Csr<T>& csr, int dimension, bool row_major, int base) {
  return host_csr_to_gebsr(csr, {dimension, dimension, row_major}, base);
}

// Serves BSR too.
template <class T>
Csr<T> host_gebsr_to_csr(const Gebsr<T>& blocked, int base) {
  const Block block = blocked.block;
  Csr<T> csr{blocked.rows * block.rows, blocked.columns * block.columns, base, {base}, {}, {}};
  csr.indices.reserve(blocked.values.size());
  csr.values.reserve(blocked.values.size());
  for (int row = 0; row < csr.rows; ++row) {
    const int i = row % block.rows;
    for (int k = blocked.start(row / block.rows); k < blocked.end(row / block.rows); ++k) {
      for (int j = 0; j < block.columns; ++j) {
        csr.indices.push_back((blocked.indices[k] - blocked.base) * block.columns + j + base);
        csr.values.push_back(blocked.values[block_position(block, k, i, j)]);
      }
    }
    csr.offsets.push_back(csr.entries() + base);
  }
  return csr;
}

template <class T>
Csr<T> host_prune(const Csr<T>& csr, T threshold, int base) {
  Csr<T> pruned{csr.rows, csr.columns, base, {base}, {}, {}};
  for (int row = 0; row < csr.rows; ++row) {
    for (int entry = csr.start(row); entry < csr.end(row); ++entry) {
      if (std::abs(csr.values[entry]) > threshold) {
        pruned.indices.push_back(csr.indices[entry] - csr.base + base);
        pruned.values.push_back(csr.values[entry]);
      }
    }
    pruned.offsets.push_back(pruned.entries() + base);
  }
  return pruned;
}

template <class T>
Csr<T> host_prune_by_percentage(const Csr<T>& csr, T percentage, int base) {
  if (csr.entries() == 0) return rebased(csr, base);
  std::vector<T> magnitudes;
  magnitudes.reserve(csr.values.size());
  for (const T value : csr.values) magnitudes.push_back(std::abs(value));
  const auto count =
      static_cast<long>(std::ceil(static_cast<T>(csr.entries()) * (percentage / 100)));
  const auto threshold = magnitudes.begin() + std::clamp(count - 1, 0L, csr.entries() - 1L);
  std::nth_element(magnitudes.begin(), threshold, magnitudes.end(),
                   [](T a, T b) { return !std::isnan(a) && (std::isnan(b) || a < b); });
  return host_prune(csr, *threshold, base);
}

}  // namespace clients
