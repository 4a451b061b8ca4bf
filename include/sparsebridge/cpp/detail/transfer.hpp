// Copies between host and device, for any format and type. Both directions wait.
#ifndef SPARSEBRIDGE_CPP_DETAIL_TRANSFER_HPP
#define SPARSEBRIDGE_CPP_DETAIL_TRANSFER_HPP

#include <sparsebridge/cpp/detail/stored.hpp>
#include <sparsebridge/cpp/detail/validate.hpp>

namespace sparsebridge::detail {

// A value as it lies on the device, which std::vector<bool> does not offer.
template <class T>
using Cell = std::conditional_t<std::is_same_v<T, bool>, unsigned char, T>;

inline Stored upload(const Context& context, Layout layout, const HostArray& major,
                     const HostArray& indices, const HostArray& values) {
  validate(layout, major, indices, values);
  layout.is_tidy = layout.is_tidy || is_in_order(layout, major, indices);
  Stored matrix = allocate(context, layout);
  const auto send = [&](const Array& to, const HostArray& from) {
    copy(context, to.get(), from.data, from.count * from.bytes, hipMemcpyHostToDevice);
  };
  send(matrix.major, major);
  send(matrix.indices, indices);
  send(matrix.values, values);
  context.synchronize();  // The caller may now free its arrays.
  return matrix;
}

template <class T>
Stored upload(const Context& context, const Layout& layout, const HostArray& major,
              const HostArray& indices, const std::vector<T>& values) {
  if constexpr (std::is_same_v<T, bool>) {
    return upload(context, layout, major, indices,
                  std::vector<Cell<T>>(values.begin(), values.end()));
  } else {
    return upload(context, layout, major, indices, host_array(values, "values"));
  }
}

template <class T, class I>
Stored upload_triplets(const Context& context, Size rows, Size columns, Base base,
                       const std::vector<I>& row_indices, const std::vector<I>& column_indices,
                       const std::vector<T>& values) {
  return upload(context, layout_of<T, I>(Format::coo, rows, columns, length(values), base),
                host_array(row_indices, "row_indices"),
                host_array(column_indices, "column_indices"), values);
}

// A dense matrix has nothing between its lines.
inline void download(const Stored& matrix, void* major, void* indices, void* values) {
  const auto fetch = [&](void* to, const Array& from, Size bytes) {
    copy(matrix.context, to, from.get(), bytes, hipMemcpyDeviceToHost);
  };
  fetch(major, matrix.major, matrix.major_count() * matrix.index_bytes);
  fetch(indices, matrix.indices, matrix.index_count() * matrix.index_bytes);
  fetch(values, matrix.values, matrix.value_count() * matrix.type.bytes);
  matrix.context.synchronize();
}

template <class T, class I>
struct Downloaded {
  std::vector<I> major;
  std::vector<I> indices;
  std::vector<T> values;

  explicit Downloaded(const Stored& matrix) {
    major.resize(matrix.major_count());
    indices.resize(matrix.index_count());
    std::vector<Cell<T>> cells(matrix.value_count());
    download(matrix, major.data(), indices.data(), cells.data());
    if constexpr (std::is_same_v<T, bool>) {
      values.assign(cells.begin(), cells.end());
    } else {
      values = std::move(cells);
    }
  }
};

}  // namespace sparsebridge::detail

#endif
