/**
 * @file
 * Views of device arrays. Sizes, null pointers and alignment are checked; what the arrays hold is
 * trusted, unless the handle is in checked mode. A view is read-only if any array is const.
 */
#ifndef SPARSEBRIDGE_CPP_VIEWS_HPP
#define SPARSEBRIDGE_CPP_VIEWS_HPP

#include <sparsebridge/cpp/detail/rearrange.hpp>
#include <sparsebridge/cpp/matrix.hpp>

namespace sparsebridge {
namespace detail {

template <Format F, class Major, class I, class T>
auto view_of(const Context& context, const Layout& layout, Major* major, I* indices, T* values) {
  static_assert(std::is_same_v<const Major, const I>, "both index arrays have the same type");
  using Value = std::conditional_t<std::is_const_v<Major> || std::is_const_v<I>, const T, T>;
  return Access::typed<View<F, Value, std::remove_const_t<I>>>(
      wrap(context, layout, major, indices, values, F == Format::sparse_vector));
}

template <class Value, Format F, class T, class I>
auto transposed_view_of(const Operand<F, T, I>& matrix) {
  static_assert(F == Format::coo || F == Format::csr || F == Format::csc || F == Format::dense,
                "only COO, CSR, CSC and dense arrays can be read as their transpose");
  return Access::typed<View<transposed_format(F), Value, I>>(
      transposed_view(Access::stored(matrix)));
}

}  // namespace detail

template <class T, class Major, class I>
auto coo_view(const Context& context, Size rows, Size columns, Size nnz, Major* row_indices,
              I* column_indices, T* values, Base base = Base::zero) {
  return detail::view_of<Format::coo>(
      context, detail::layout_of<T, I>(Format::coo, rows, columns, nnz, base), row_indices,
      column_indices, values);
}

template <class T, class Major, class I>
auto csr_view(const Context& context, Size rows, Size columns, Size nnz, Major* row_offsets,
              I* column_indices, T* values, Base base = Base::zero) {
  return detail::view_of<Format::csr>(
      context, detail::layout_of<T, I>(Format::csr, rows, columns, nnz, base), row_offsets,
      column_indices, values);
}

template <class T, class Major, class I>
auto csc_view(const Context& context, Size rows, Size columns, Size nnz, Major* column_offsets,
              I* row_indices, T* values, Base base = Base::zero) {
  return detail::view_of<Format::csc>(
      context, detail::layout_of<T, I>(Format::csc, rows, columns, nnz, base), column_offsets,
      row_indices, values);
}

/** `rows` and `columns` are the true shape, in elements. */
template <class T, class Major, class I>
auto bsr_view(const Context& context, Size rows, Size columns, Block block, Size blocks,
              Major* row_offsets, I* column_indices, T* values, Base base = Base::zero) {
  return detail::view_of<Format::bsr>(
      context, detail::layout_of<T, I>(Format::bsr, rows, columns, blocks, base, block),
      row_offsets, column_indices, values);
}

template <class T, class I>
auto ell_view(const Context& context, Size rows, Size columns, Size width, I* column_indices,
              T* values, Base base = Base::zero) {
  return detail::view_of<Format::ell>(
      context, detail::layout_of<T, I>(Format::ell, rows, columns, width, base),
      static_cast<I*>(nullptr), column_indices, values);
}

template <class T, class I>
auto sparse_vector_view(const Context& context, Size size, Size nnz, I* indices, T* values,
                        Base base = Base::zero) {
  return detail::view_of<Format::sparse_vector>(
      context,
      detail::layout_of<T, I>(Format::csr, 1, detail::at_least(0, size, "the size"), nnz, base),
      static_cast<I*>(nullptr), indices, values);
}

/** Without a leading dimension, one line follows another directly. */
template <class T>
DenseView<T> dense_view(const Context& context, Size rows, Size columns, T* values,
                        Order order = Order::column_major,
                        std::optional<Size> leading_dimension = std::nullopt) {
  detail::Layout layout = detail::dense_layout_of<T>(rows, columns, order);
  layout.leading = leading_dimension.value_or(layout.leading);
  return detail::Access::typed<DenseView<T>>(
      detail::wrap(context, layout, nullptr, nullptr, values));
}

template <class T>
VectorView<T> vector_view(const Context& context, Size size, T* values) {
  const detail::Layout layout =
      detail::dense_layout_of<T>(1, detail::at_least(0, size, "the size"), Order::row_major);
  return detail::Access::typed<VectorView<T>>(
      detail::wrap(context, layout, nullptr, nullptr, values));
}

/** The transpose on the same arrays: CSR as CSC, CSC as CSR, COO, or dense in the other order. */
template <Format F, class T, class I>
auto transposed_view(const Operand<F, T, I>& matrix) {
  return detail::transposed_view_of<const T>(matrix);
}

template <Format F, class T, class I>
auto transposed_view(Owning<F, T, I>& matrix) {
  return detail::transposed_view_of<T>(matrix);
}

template <Format F, class T, class I>
auto transposed_view(const View<F, T, I>& matrix) {
  return detail::transposed_view_of<T>(matrix);
}

}  // namespace sparsebridge

#endif
