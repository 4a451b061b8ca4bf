/**
 * @file
 * To and from the host. to_device() validates sizes, offsets and indices, and names the first bad
 * position; it keeps the order of the entries, and duplicates. Both directions wait for the stream.
 */
#ifndef SPARSEBRIDGE_CPP_TRANSFER_HPP
#define SPARSEBRIDGE_CPP_TRANSFER_HPP

#include <sparsebridge/cpp/detail/rearrange.hpp>
#include <sparsebridge/cpp/detail/transfer.hpp>
#include <sparsebridge/cpp/host.hpp>
#include <sparsebridge/cpp/matrix.hpp>

namespace sparsebridge {

template <class T, class I>
[[nodiscard]] Coo<T, I> to_device(const Context& context, const HostCoo<T, I>& host) {
  return detail::Access::typed<Coo<T, I>>(
      detail::upload_triplets(context, host.rows, host.columns, host.base, host.row_indices,
                              host.column_indices, host.values));
}

template <class T, class I>
[[nodiscard]] Csr<T, I> to_device(const Context& context, const HostCsr<T, I>& host) {
  using namespace detail;
  return Access::typed<Csr<T, I>>(upload(
      context,
      layout_of<T, I>(Format::csr, host.rows, host.columns, length(host.column_indices), host.base),
      host_array(host.row_offsets, "row_offsets"),
      host_array(host.column_indices, "column_indices"), host.values));
}

template <class T, class I>
[[nodiscard]] Csc<T, I> to_device(const Context& context, const HostCsc<T, I>& host) {
  using namespace detail;
  return Access::typed<Csc<T, I>>(upload(
      context,
      layout_of<T, I>(Format::csc, host.rows, host.columns, length(host.row_indices), host.base),
      host_array(host.column_offsets, "column_offsets"),
      host_array(host.row_indices, "row_indices"), host.values));
}

template <class T, class I>
[[nodiscard]] Bsr<T, I> to_device(const Context& context, const HostBsr<T, I>& host) {
  using namespace detail;
  return Access::typed<Bsr<T, I>>(
      upload(context,
             layout_of<T, I>(Format::bsr, host.rows, host.columns, length(host.column_indices),
                             host.base, host.block),
             host_array(host.row_offsets, "row_offsets"),
             host_array(host.column_indices, "column_indices"), host.values));
}

template <class T, class I>
[[nodiscard]] Ell<T, I> to_device(const Context& context, const HostEll<T, I>& host) {
  using namespace detail;
  return Access::typed<Ell<T, I>>(
      upload(context, layout_of<T, I>(Format::ell, host.rows, host.columns, host.width, host.base),
             {}, host_array(host.column_indices, "column_indices"), host.values));
}

template <class T>
[[nodiscard]] Dense<T> to_device(const Context& context, const HostDense<T>& host) {
  using namespace detail;
  return Access::typed<Dense<T>>(upload(
      context, dense_layout_of<T>(host.rows, host.columns, host.order), {}, {}, host.values));
}

template <class T, class I>
[[nodiscard]] SparseVector<T, I> to_device(const Context& context,
                                           const HostSparseVector<T, I>& host) {
  using namespace detail;
  const Layout layout = layout_of<T, I>(Format::csr, 1, at_least(0, host.size, "the size"),
                                        length(host.indices), host.base);
  const std::vector<I> offsets{static_cast<I>(layout.base),
                               static_cast<I>(layout.base + layout.size)};
  return Access::typed<SparseVector<T, I>>(upload(context, layout, host_array(offsets, "offsets"),
                                                  host_array(host.indices, "indices"),
                                                  host.values));
}

template <class T>
[[nodiscard]] Vector<T> to_device(const Context& context, const std::vector<T>& host) {
  using namespace detail;
  return Access::typed<Vector<T>>(
      upload(context, dense_layout_of<T>(1, length(host), Order::row_major), {}, {}, host));
}

/** The Host struct of the same format, or for a dense vector a std::vector. */
template <Format F, class T, class I>
[[nodiscard]] auto to_host(const Operand<F, T, I>& operand) {
  const detail::Stored matrix = detail::packed(detail::Access::stored(operand));
  [[maybe_unused]] const Size rows = matrix.rows;
  [[maybe_unused]] const Size columns = matrix.columns;
  [[maybe_unused]] const auto base = static_cast<Base>(matrix.base);
  detail::Downloaded<T, I> arrays(matrix);
  if constexpr (F == Format::coo || F == Format::csr || F == Format::csc) {
    using Host =
        std::conditional_t<F == Format::coo, HostCoo<T, I>,
                           std::conditional_t<F == Format::csr, HostCsr<T, I>, HostCsc<T, I>>>;
    return Host{
        rows, columns, std::move(arrays.major), std::move(arrays.indices), std::move(arrays.values),
        base};
  } else if constexpr (F == Format::bsr) {
    return HostBsr<T, I>{rows,
                         columns,
                         matrix.block,
                         std::move(arrays.major),
                         std::move(arrays.indices),
                         std::move(arrays.values),
                         base};
  } else if constexpr (F == Format::ell) {
    return HostEll<T, I>{
        rows, columns, matrix.size, std::move(arrays.indices), std::move(arrays.values), base};
  } else if constexpr (F == Format::dense) {
    return HostDense<T>{rows, columns, std::move(arrays.values), matrix.block.order};
  } else if constexpr (F == Format::sparse_vector) {
    return HostSparseVector<T, I>{columns, std::move(arrays.indices), std::move(arrays.values),
                                  base};
  } else {
    return std::move(arrays.values);
  }
}

}  // namespace sparsebridge

#endif
