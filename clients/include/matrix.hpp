// Matrices in host memory, as the tests and the benchmark hold them.
#pragma once

#include <complex>
#include <cstddef>
#include <vector>

namespace clients {

template <class T>
inline constexpr bool is_complex = false;
template <class T>
inline constexpr bool is_complex<std::complex<T>> = true;

template <class T>
using Real = decltype(std::abs(T{}));

// CSC is held as the CSR of the transpose.
template <class T>
struct Csr {
  int rows = 0;
  int columns = 0;
  int base = 0;
  std::vector<int> offsets;
  std::vector<int> indices;
  std::vector<T> values;

  [[nodiscard]] int entries() const { return static_cast<int>(indices.size()); }
  [[nodiscard]] int start(int row) const { return offsets[row] - base; }
  [[nodiscard]] int end(int row) const { return offsets[row + 1] - base; }
};

struct Block {
  int rows;
  int columns;
  bool row_major = true;

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(rows) * columns; }
};

// Its rows, columns and entries count blocks, and it has block.size() values for each entry.
template <class T>
struct Gebsr : Csr<T> {
  Block block{1, 1};
};

// The permutation is whatever travels with the entries, and may be empty.
struct Coo {
  int rows = 0;
  int columns = 0;
  std::vector<int> row_indices;
  std::vector<int> column_indices;
  std::vector<int> permutation;

  [[nodiscard]] int entries() const { return static_cast<int>(row_indices.size()); }
};

template <class T>
Csr<T> rebased(Csr<T> matrix, int base) {
  for (int& offset : matrix.offsets) offset += base - matrix.base;
  for (int& index : matrix.indices) index += base - matrix.base;
  matrix.base = base;
  return matrix;
}

// The same pattern, with convert(value) for each value.
template <class T, class Convert>
auto with_values(const Csr<T>& matrix, Convert convert) {
  Csr<decltype(convert(T{}))> result{matrix.rows,    matrix.columns, matrix.base,
                                     matrix.offsets, matrix.indices, {}};
  result.values.reserve(matrix.values.size());
  for (const T& value : matrix.values) result.values.push_back(convert(value));
  return result;
}

}  // namespace clients
