/**
 * @file
 * Matrices in host memory: plain structs, for to_device() and from to_host().
 */
#ifndef SPARSEBRIDGE_CPP_HOST_HPP
#define SPARSEBRIDGE_CPP_HOST_HPP

#include <sparsebridge/cpp/types.hpp>

#include <vector>

namespace sparsebridge {

template <class T, class I = std::int32_t>
struct HostCoo {
  Size rows = 0;
  Size columns = 0;
  std::vector<I> row_indices{};
  std::vector<I> column_indices{};
  std::vector<T> values{};
  Base base = Base::zero;
};

template <class T, class I = std::int32_t>
struct HostCsr {
  Size rows = 0;
  Size columns = 0;
  std::vector<I> row_offsets{};
  std::vector<I> column_indices{};
  std::vector<T> values{};
  Base base = Base::zero;
};

template <class T, class I = std::int32_t>
struct HostCsc {
  Size rows = 0;
  Size columns = 0;
  std::vector<I> column_offsets{};
  std::vector<I> row_indices{};
  std::vector<T> values{};
  Base base = Base::zero;
};

/** Rows and columns count elements; offsets and indices count blocks. */
template <class T, class I = std::int32_t>
struct HostBsr {
  Size rows = 0;
  Size columns = 0;
  Block block{};
  std::vector<I> row_offsets{};
  std::vector<I> column_indices{};
  std::vector<T> values{};
  Base base = Base::zero;
};

/** Slot k of a row is at k * rows + row. A row's unused slots are at its end, with index -1. */
template <class T, class I = std::int32_t>
struct HostEll {
  Size rows = 0;
  Size columns = 0;
  Size width = 0;
  std::vector<I> column_indices{};
  std::vector<T> values{};
  Base base = Base::zero;
};

template <class T>
struct HostDense {
  Size rows = 0;
  Size columns = 0;
  std::vector<T> values{};
  Order order = Order::column_major;
};

template <class T, class I = std::int32_t>
struct HostSparseVector {
  Size size = 0;
  std::vector<I> indices{};
  std::vector<T> values{};
  Base base = Base::zero;
};

}  // namespace sparsebridge

#endif
