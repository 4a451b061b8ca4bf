// The links and runs of links.cuh, for tridiagonal rows that are diagonally dominant.
//
// Elimination keeps such rows dominant, so it is stable without pivoting or rotations. It takes a
// fraction of the arithmetic, which leaves the solve waiting on memory alone.
#pragma once

#include "native/gpu/banded/links.cuh"

namespace sparsebridge::impl {

// It only bounds the moduli of complex values, so it may miss a complex row that is dominant.
template <class T>
__device__ bool is_dominant(const Equation<1, T>& row) {
  const auto upper_bound = [](T value) {
    if constexpr (is_real<T>) {
      return std::fabs(value);
    } else {
      return std::fabs(value.real) + std::fabs(value.imag);
    }
  };
  return largest_part(row[1]) > 0 &&
         largest_part(row[1]) >= upper_bound(row[0]) + upper_bound(row[2]);
}

// before * (an earlier unknown) + its own unknown + after * (a later one) = side.
template <class T>
struct UnitRow {
  T before;
  T after;
  T side;

  __device__ static UnitRow of(T before, T own, T after, T side) {
    const T inverse = from_real<T>(1) / own;
    return {before * inverse, after * inverse, side * inverse};
  }
  __device__ static UnitRow at(const T* entries) { return {entries[0], entries[1], entries[2]}; }

  __device__ void write(T* entries) const {
    entries[0] = before;
    entries[1] = after;
    entries[2] = side;
  }

  [[nodiscard]] __device__ T solve(T earlier, T later) const {
    return side - before * earlier - after * later;
  }

  // These substitute a row that is written in this row's unknown and the one beyond.
  [[nodiscard]] __device__ UnitRow without_next(const UnitRow& next) const {
    return of(before, from_real<T>(1) - after * next.before, T{} - after * next.after,
              side - after * next.side);
  }
  [[nodiscard]] __device__ UnitRow without_previous(const UnitRow& previous) const {
    return of(T{} - before * previous.before, from_real<T>(1) - before * previous.after, after,
              side - before * previous.side);
  }
};

// The first and the last row of a run. Each names the other's unknown, and one outside the run.
template <class T>
struct DominantLink {
  using General = Link<1, T>;
  using Ends = typename General::Ends;
  using Middle = typename General::Middle;
  using Row = UnitRow<T>;
  static constexpr int width = General::width;
  static constexpr int side = General::side;
  static constexpr int stored_size = General::stored_size;
  static constexpr int last = 3;  // Where the second row starts.

  // As in Link, `right` is left with the equations that give the middle unknowns.
  __device__ static void merge_in_shared(T* left, T* right) {
    const Row left_last = Row::at(left + last);
    const Row right_first = Row::at(right);
    const Row lower = left_last.without_next(right_first);
    // By substitution. Solving for it separately would be Cramer's rule, which is not stable.
    const Row upper{T{} - right_first.before * lower.before,
                    right_first.after - right_first.before * lower.after,
                    right_first.side - right_first.before * lower.side};
    Row::at(left).without_next(lower).write(left);
    Row::at(right + last).without_previous(upper).write(left + last);
    lower.write(right);
    upper.write(right + last);
  }

  __device__ static Middle solve_middle(const T* right, const Ends& ends) {
    return {Row::at(right).solve(ends[1], ends[2]), Row::at(right + last).solve(ends[1], ends[2])};
  }

  __device__ static Ends solve_whole(const T* link) {
    const T end = Row::at(link + last).without_previous(Row::at(link)).side;
    return {T{}, Row::at(link).solve(T{}, end), end, T{}};
  }

  // In the general form, so that a chain may hold links of both kinds.
  __device__ static void store(const T* link, T* to) {
    const Row first = Row::at(link);
    const Row second = Row::at(link + last);
    const T one = from_real<T>(1);
    const std::array<T, stored_size> general{first.before, one,        first.after,   T{},
                                             first.side,   T{},        second.before, one,
                                             second.after, second.side};
#pragma unroll
    for (int k = 0; k < stored_size; ++k) to[k] = general[k];
  }
};

template <class T, int Rows>
class DominantRun {
 public:
  using L = DominantLink<T>;

  // Leaves each inner row written in the run's first and last unknowns.
  __device__ explicit DominantRun(std::array<Equation<1, T>, Rows>& equations) {
#pragma unroll
    for (int i = 0; i < Rows; ++i) {
      equilibrate<1, T>(equations[i]);
      const auto [before, own, after, side] = equations[i];
      const UnitRow<T>& previous = rows_[i > 1 ? i - 1 : 0];
      rows_[i] = i < 2
                     ? UnitRow<T>::of(before, own, after, side)
                     : UnitRow<T>::of(T{} - before * previous.before, own - before * previous.after,
                                      after, side - before * previous.side);
    }
#pragma unroll
    for (int i = Rows - 3; i > 0; --i) {
      const UnitRow<T> own = rows_[i];
      const UnitRow<T>& next = rows_[i + 1];
      rows_[i] = {own.before - own.after * next.before, T{} - own.after * next.after,
                  own.side - own.after * next.side};
    }
    rows_[0] = rows_[0].without_next(rows_[1]);
  }

  __device__ void write_link(T* link) const {
    rows_.front().write(link);
    rows_.back().write(link + L::last);
  }

  // The unknown of row i is at 1 + i.
  [[nodiscard]] __device__ std::array<T, Rows + 2> solve(const typename L::Ends& ends) const {
    std::array<T, Rows + 2> x{};
    x[1] = ends[1];
    x[Rows] = ends[2];
#pragma unroll
    for (int i = 1; i < Rows - 1; ++i) x[1 + i] = rows_[i].solve(ends[1], ends[2]);
    return x;
  }

 private:
  std::array<UnitRow<T>, Rows> rows_{};
};

}  // namespace sparsebridge::impl
