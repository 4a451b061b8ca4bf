// The algebra of a partitioned QR factorisation.
//
// A run of rows shares 2 K unknowns with the run before it, and 2 K with the one after: its ends.
// Rotating away the unknowns in between leaves a link, which is 2 K equations in the two ends. Two
// neighbouring links merge into one in the same way. All this is QR of the matrix with its columns
// in another order, so it is backward stable even where the block of a run is singular.
#pragma once

#include "native/gpu/banded/rotations.cuh"

namespace sparsebridge::impl {

// Works on 2 K equations, one after another. Each has entries for the left end and the right end,
// a right-hand side, and room for the entries of the middle unknowns that a merge removes.
template <int K, class T>
struct Link {
  static constexpr int width = 2 * K;
  static constexpr int side = 2 * width;
  static constexpr int middle = side + 1;
  static constexpr int length = middle + width;
  static constexpr int size = width * length;
  static constexpr int stored_size = width * middle;  // Without that room.
  // A tridiagonal link fits in registers. A wider one stays in shared memory.
  static constexpr int unrolled = K == 1 ? width : 1;

  using Ends = std::array<T, 2 * width>;
  using Middle = std::array<T, width>;

  // Leaves the merged link in `left`, and in `right` the equations that give the middle unknowns.
  __device__ static void merge(T* left, T* right) {
#pragma unroll unrolled
    for (int i = 0; i < width; ++i) {
      move_to_middle(left + i * length, width);
      move_to_middle(right + i * length, 0);
    }
    triangularise(right);
#pragma unroll unrolled
    for (int j = 0; j < width; ++j) {
#pragma unroll unrolled
      for (int i = 0; i < width; ++i) rotate(right + j * length, left + i * length, j);
    }
  }

  // The same, for links in shared memory. One that fits in registers is worked on there.
  __device__ static void merge_in_shared(T* left, T* right) {
    if constexpr (unrolled == 1) {
      merge(left, right);
    } else {
      std::array<T, size> a{};
      std::array<T, size> b{};
#pragma unroll
      for (int k = 0; k < size; ++k) {
        if (k % length >= middle) continue;
        a[k] = left[k];
        b[k] = right[k];
      }
      merge(a.data(), b.data());
#pragma unroll
      for (int k = 0; k < size; ++k) {
        if (k % length < middle) left[k] = a[k];
        right[k] = b[k];
      }
    }
  }

  // Without the room for the middle unknowns.
  __device__ static void store(const T* link, T* to) {
    for (int k = 0; k < stored_size; ++k) to[k] = link[k / middle * length + k % middle];
  }

  __device__ static Middle solve_middle(const T* right, const Ends& ends) {
    Middle found{};
#pragma unroll
    for (int i = width - 1; i >= 0; --i) {
      const T* const equation = right + i * length;
      T rest = equation[side];
#pragma unroll
      for (int k = 0; k < side; ++k) rest -= equation[k] * ends[k];
#pragma unroll
      for (int k = i + 1; k < width; ++k) rest -= equation[middle + k] * found[k];
      found[i] = rest / equation[middle + i];
    }
    return found;
  }

  // For the link of a whole system, the outer half of whose ends lies outside the matrix.
  __device__ static Ends solve_whole(T* link) {
#pragma unroll unrolled
    for (int i = 0; i < width; ++i) move_to_middle(link + i * length, K);
    triangularise(link);
    Ends ends{};
    const Middle found = solve_middle(link, ends);
#pragma unroll
    for (int k = 0; k < width; ++k) ends[K + k] = found[k];
    return ends;
  }

 private:
  __device__ static void move_to_middle(T* equation, int first) {
#pragma unroll
    for (int k = 0; k < width; ++k) {
      equation[middle + k] = equation[first + k];
      equation[first + k] = T{};
    }
  }

  __device__ static void rotate(T* upper, T* lower, int column) {
    const Rotation<T> rotation(upper[middle + column], lower[middle + column]);
#pragma unroll
    for (int k = 0; k < length; ++k) rotation.apply(upper[k], lower[k]);
  }

  __device__ static void triangularise(T* link) {
#pragma unroll unrolled
    for (int j = 0; j < width; ++j) {
#pragma unroll unrolled
      for (int i = j + 1; i < width; ++i) rotate(link + j * length, link + i * length, j);
    }
  }
};

// The run of rows that one thread factorises. Every index is a constant once the loops are
// unrolled, so only the entries that are used take a register.
template <int K, class T, int Rows>
class RowRun {
 public:
  using L = Link<K, T>;

  __device__ explicit RowRun(std::array<Equation<K, T>, Rows>& equations) {
#pragma unroll
    for (int i = 0; i < Rows; ++i) {
      equilibrate<K, T>(equations[i]);
#pragma unroll
      for (int k = 0; k <= width; ++k) entries_[i][i + k] = equations[i][k];
      entries_[i][side] = equations[i].back();
    }
#pragma unroll
    for (int column = width; column < Rows; ++column) {
#pragma unroll
      for (int i = 1; i <= width; ++i) rotate(column - width, column - width + i, column);
    }
  }

  __device__ void write_link(T* link) const {
#pragma unroll
    for (int i = 0; i < width; ++i) {
      const auto& row = entries_[Rows - width + i];
#pragma unroll
      for (int k = 0; k < width; ++k) {
        link[i * L::length + k] = row[k];
        link[i * L::length + width + k] = row[Rows + k];
      }
      link[i * L::length + L::side] = row[side];
    }
  }

  // The unknown of row i is at K + i.
  [[nodiscard]] __device__ std::array<T, Rows + 2 * K> solve(const typename L::Ends& ends) const {
    std::array<T, Rows + width> x{};
#pragma unroll
    for (int k = 0; k < width; ++k) {
      x[k] = ends[k];
      x[Rows + k] = ends[width + k];
    }
#pragma unroll
    for (int column = Rows - 1; column >= width; --column) {
      const auto& row = entries_[column - width];
      T rest = row[side];
#pragma unroll
      for (int k = 0; k < width; ++k)
        rest -= row[k] * x[k] + row[column + 1 + k] * x[column + 1 + k];
      x[column] = rest / row[column];
    }
    return x;
  }

 private:
  static constexpr int width = 2 * K;
  static constexpr int side = Rows + width;

  __device__ void rotate(int upper, int lower, int column) {
    auto& a = entries_[upper];
    auto& b = entries_[lower];
    const Rotation<T> rotation(a[column], b[column]);
#pragma unroll
    for (int k = 0; k < width; ++k) rotation.apply(a[k], b[k]);
#pragma unroll
    for (int k = 0; k <= width; ++k) {
      if (column + k <= lower + width) rotation.apply(a[column + k], b[column + k]);
    }
    rotation.apply(a[side], b[side]);
  }

  std::array<std::array<T, side + 1>, Rows> entries_{};
};

}  // namespace sparsebridge::impl
