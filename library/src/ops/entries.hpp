// Passes over the entries of a matrix that has cells, and values of a BLAS type. It may be
// unsorted, and has any format but CSC, which callers read as its transpose. No vendor has them.
#pragma once

#include <sparsebridge/vectors.h>

#include <algorithm>

#include "core/coefficient.hpp"
#include "core/device.hpp"
#include "core/matrix.hpp"

namespace sparsebridge::impl {

inline Index diagonal_length(const Matrix& matrix) { return std::min(matrix.rows, matrix.columns); }

struct GetDiagonal {
  static constexpr bool runs_in_loops = true;

  Matrix matrix;
  Values diagonal;
  void* workspace = nullptr;
};

// It waits, and refuses a matrix that does not store all of its diagonal.
struct SetDiagonal {
  static constexpr bool runs_in_loops = true;

  Matrix matrix;
  Coefficient alpha;
  Values diagonal;  // Null for ones.
  bool adds;
  void* workspace = nullptr;
};

// One of the vectors may be null.
struct ScaleRowsColumns {
  static constexpr bool runs_in_loops = true;

  Matrix matrix;
  Values left;
  Values right;
  void* workspace = nullptr;
};

// It waits, and refuses a line that does not exist, or that lacks a diagonal which is not to be 0.
struct ZeroRowsColumns {
  static constexpr bool runs_in_loops = true;

  Matrix matrix;
  Indices chosen;  // In the matrix's base.
  Index count;
  bool zeros_rows;
  bool zeros_columns;
  Coefficient diagonal;
  void* workspace = nullptr;

  [[nodiscard]] EVERYWHERE Index choices() const {
    return zeros_rows ? matrix.rows : matrix.columns;
  }
};

// A sum or a norm for each row or column.
struct ReduceLines {
  static constexpr bool runs_in_loops = true;
  static constexpr Index short_line = 16;  // A dense matrix is tuned for lines up to this length.

  Matrix matrix;
  bool by_column;
  sparsebridgeReduction_t reduction;
  Values result;
  void* workspace = nullptr;
};

std::size_t workspace_size(const Device& device, const GetDiagonal& op);
std::size_t workspace_size(const Device& device, const SetDiagonal& op);
std::size_t workspace_size(const Device& device, const ScaleRowsColumns& op);
std::size_t workspace_size(const Device& device, const ZeroRowsColumns& op);
std::size_t workspace_size(const Device& device, const ReduceLines& op);
void run(const Device& device, const GetDiagonal& op);
void run(const Device& device, const SetDiagonal& op);
void run(const Device& device, const ScaleRowsColumns& op);
void run(const Device& device, const ZeroRowsColumns& op);
void run(const Device& device, const ReduceLines& op);

// Multiplies what canonical square CSR stores of its diagonal.
void scale_diagonal(const Device& device, const Matrix& csr, double factor);

}  // namespace sparsebridge::impl
