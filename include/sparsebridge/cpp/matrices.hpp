/**
 * @file
 * Reading and changing the values of a matrix where they lie, for float, double and std::complex of
 * either. The matrix has any format, and its pattern never changes. matrices.h has the rules.
 */
#ifndef SPARSEBRIDGE_CPP_MATRICES_HPP
#define SPARSEBRIDGE_CPP_MATRICES_HPP

#include <sparsebridge/cpp/vectors.hpp>

namespace sparsebridge {
namespace detail {

template <class T, class A>
sparsebridgeCppMatrix_t read_matrix_of(const A& matrix) {
  require_matrix<format_of<A>>();
  static_assert(
      is_blas<T>,
      "this needs values of float, double or std::complex of either: cast<T>() gives those");
  return Access::raw(matrix);
}

template <class T, class A>
sparsebridgeCppMatrix_t written_matrix_of(A& matrix) {
  require_writable<A>();
  return read_matrix_of<T>(matrix);
}

template <class T, class X>
sparsebridgeCppMatrix_t read_vector_of(const X& vector) {
  require_vector_of<T, X>();
  return Access::raw(vector);
}

template <class T, class X>
sparsebridgeCppMatrix_t written_vector_of(X& vector) {
  require_writable<X>();
  return read_vector_of<T>(vector);
}

template <class T, class A>
void write_diagonal(A& matrix, T alpha, sparsebridgeCppMatrix_t vector, bool adds) {
  check(sparsebridgeCppWriteDiagonal(written_matrix_of<T>(matrix), &alpha, vector, adds));
}

template <class T, class A, class Rows>
void zero_lines(A& matrix, const Rows& rows, T diagonal, bool columns_too) {
  require_index_list<Rows>();
  check(sparsebridgeCppZeroRows(written_matrix_of<T>(matrix), Access::raw(rows), &diagonal,
                                columns_too));
}

template <class R, class A, class Y>
void reduce_lines(const A& matrix, bool by_column, int reduction, Y& result) {
  check(sparsebridgeCppReduceLines(read_matrix_of<ValueOf<A>>(matrix), by_column, reduction,
                                   written_vector_of<R>(result)));
}

template <class R, class A>
Vector<R> reduced_lines(const A& matrix, bool by_column, int reduction) {
  auto result = filled<Vector<R>>(
      matrix.context(), vector_layout_of<R>(by_column ? matrix.columns() : matrix.rows()), nullptr);
  reduce_lines<R>(matrix, by_column, reduction, result);
  return result;
}

}  // namespace detail

/** Writes the diagonal, with duplicates summed, and 0 where the matrix stores nothing. */
template <Format F, class T, class I, class Y, class = detail::ValueOf<Y>>
void get_diagonal(const Operand<F, T, I>& matrix, Y&& result) {
  detail::check(sparsebridgeCppGetDiagonal(detail::read_matrix_of<T>(matrix),
                                           detail::written_vector_of<T>(result)));
}

template <Format F, class T, class I>
[[nodiscard]] Vector<T> get_diagonal(const Operand<F, T, I>& matrix) {
  const auto layout = detail::vector_layout_of<T>(std::min(matrix.rows(), matrix.columns()));
  auto result = detail::filled<Vector<T>>(matrix.context(), layout, nullptr);
  sparsebridge::get_diagonal(matrix, result);
  return result;
}

/** To a vector or a number. It waits for a check, and refuses a matrix that lacks any of it. */
template <class A, Format G, class U, class J, class T = detail::ValueOf<A>>
void set_diagonal(A&& matrix, const Operand<G, U, J>& values) {
  detail::write_diagonal(matrix, T(1), detail::read_vector_of<T>(values), /*adds=*/false);
}
template <class A>
void set_diagonal(A&& matrix, detail::ValueOf<A> value) {
  detail::write_diagonal(matrix, value, nullptr, /*adds=*/false);
}

/** Adds alpha times a vector, a vector or a number. It waits and refuses as set_diagonal() does. */
template <class A, Format G, class U, class J>
void add_diagonal(A&& matrix, detail::ValueOf<A> alpha, const Operand<G, U, J>& values) {
  detail::write_diagonal(matrix, alpha, detail::read_vector_of<detail::ValueOf<A>>(values),
                         /*adds=*/true);
}
template <class A, Format G, class U, class J, class T = detail::ValueOf<A>>
void add_diagonal(A&& matrix, const Operand<G, U, J>& values) {
  sparsebridge::add_diagonal(matrix, T(1), values);
}
template <class A>
void add_diagonal(A&& matrix, detail::ValueOf<A> value) {
  detail::write_diagonal(matrix, value, nullptr, /*adds=*/true);
}

/** Multiplies row i by left[i], and column j by right[j]. */
template <class A, class Left, class Right, class T = detail::ValueOf<A>>
void scale(A&& matrix, const Left& left, const Right& right) {
  using namespace detail;
  check(sparsebridgeCppScaleLines(written_matrix_of<T>(matrix), read_vector_of<T>(left),
                                  read_vector_of<T>(right)));
}

template <class A, class Left, class T = detail::ValueOf<A>>
void scale_rows(A&& matrix, const Left& left) {
  using namespace detail;
  check(sparsebridgeCppScaleLines(written_matrix_of<T>(matrix), read_vector_of<T>(left), nullptr));
}

template <class A, class Right, class T = detail::ValueOf<A>>
void scale_columns(A&& matrix, const Right& right) {
  using namespace detail;
  check(sparsebridgeCppScaleLines(written_matrix_of<T>(matrix), nullptr, read_vector_of<T>(right)));
}

/**
 * Sets the values of some rows to 0, and their diagonal to `diagonal`. It waits for a check, and
 * refuses a row that does not exist, or that stores no diagonal where one other than 0 is wanted.
 *
 * @param rows A Vector of indices, in the matrix's base.
 */
template <class A, class Rows>
void zero_rows(A&& matrix, const Rows& rows, detail::ValueOf<A> diagonal = 1) {
  detail::zero_lines(matrix, rows, diagonal, /*columns_too=*/false);
}

/** The same for those rows and the same columns, which keeps a matrix symmetric. */
template <class A, class Rows>
void zero_rows_columns(A&& matrix, const Rows& rows, detail::ValueOf<A> diagonal = 1) {
  detail::zero_lines(matrix, rows, diagonal, /*columns_too=*/true);
}

/** Each of these four returns a new Vector, or writes to the one that it is given last. */
template <Format F, class T, class I>
[[nodiscard]] Vector<T> row_sums(const Operand<F, T, I>& matrix) {
  return detail::reduced_lines<T>(matrix, /*by_column=*/false, SPARSEBRIDGE_REDUCE_SUM);
}
template <Format F, class T, class I, class Y>
void row_sums(const Operand<F, T, I>& matrix, Y&& result) {
  detail::reduce_lines<T>(matrix, /*by_column=*/false, SPARSEBRIDGE_REDUCE_SUM, result);
}

template <Format F, class T, class I>
[[nodiscard]] Vector<T> column_sums(const Operand<F, T, I>& matrix) {
  return detail::reduced_lines<T>(matrix, /*by_column=*/true, SPARSEBRIDGE_REDUCE_SUM);
}
template <Format F, class T, class I, class Y>
void column_sums(const Operand<F, T, I>& matrix, Y&& result) {
  detail::reduce_lines<T>(matrix, /*by_column=*/true, SPARSEBRIDGE_REDUCE_SUM, result);
}

/** A norm is real. Duplicates are summed first, so it may wait to look for them. */
template <Format F, class T, class I>
[[nodiscard]] auto row_norms(const Operand<F, T, I>& matrix, Norm kind = Norm::two) {
  using namespace detail;
  return reduced_lines<NormType<T>>(matrix, /*by_column=*/false, reduction_of(kind));
}
template <Format F, class T, class I, class Y>
void row_norms(const Operand<F, T, I>& matrix, Norm kind, Y&& result) {
  using namespace detail;
  reduce_lines<NormType<T>>(matrix, /*by_column=*/false, reduction_of(kind), result);
}

template <Format F, class T, class I>
[[nodiscard]] auto column_norms(const Operand<F, T, I>& matrix, Norm kind = Norm::two) {
  using namespace detail;
  return reduced_lines<NormType<T>>(matrix, /*by_column=*/true, reduction_of(kind));
}
template <Format F, class T, class I, class Y>
void column_norms(const Operand<F, T, I>& matrix, Norm kind, Y&& result) {
  using namespace detail;
  reduce_lines<NormType<T>>(matrix, /*by_column=*/true, reduction_of(kind), result);
}

}  // namespace sparsebridge

#endif
