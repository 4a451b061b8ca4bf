// Copies, sorts, transposes and diagonals, for any format and type.
#ifndef SPARSEBRIDGE_CPP_DETAIL_REARRANGE_HPP
#define SPARSEBRIDGE_CPP_DETAIL_REARRANGE_HPP

#include <sparsebridge/cpp/detail/convert.hpp>

#include <utility>

namespace sparsebridge::detail {

// The matrix itself, unless it is dense with room between its lines.
inline Stored packed(const Stored& matrix) {
  const bool has_gaps = matrix.format == Format::dense && matrix.leading != matrix.line_length();
  return has_gaps ? convert(matrix, matrix) : matrix;
}

// What `later` is given from now on follows what `earlier` has been given.
inline void order_after(const Context& later, const Context& earlier) {
  if (later.stream() == earlier.stream()) return;
  hipEvent_t event = nullptr;
  check(hipEventCreateWithFlags(&event, hipEventDisableTiming), "creating an event");
  hipError_t error = hipEventRecord(event, earlier.stream());
  if (error == hipSuccess) error = hipStreamWaitEvent(later.stream(), event, 0);
  (void)hipEventDestroy(event);
  check(error, "ordering two streams");
}

inline Stored clone(const Stored& matrix, const Context& context) {
  const Stored source = packed(matrix);
  Stored result = allocate(context, source);
  order_after(context, source.context);
  const auto copy_array = [&](const Array& to, const Array& from, Size bytes) {
    copy(context, to.get(), from.get(), bytes, hipMemcpyDeviceToDevice);
  };
  copy_array(result.major, source.major, source.major_count() * source.index_bytes);
  copy_array(result.indices, source.indices, source.index_count() * source.index_bytes);
  copy_array(result.values, source.values, source.value_count() * source.type.bytes);
  // The source may be changed or released as soon as this returns.
  order_after(source.context, context);
  return result;
}

inline void sort(const Stored& sparse) {
  if (sparse.is_tidy && sparse.format != Format::coo) return;
  check(sparsebridgeSort(sparse.context.handle(), Descriptor(sparse), HIPSPARSE_ACTION_NUMERIC));
}

inline Stored conjugated_in_place(Stored matrix) {
  if (matrix.type.is_complex) {
    check(sparsebridgeConjugate(matrix.context.handle(), Descriptor(matrix)));
  }
  return matrix;
}

constexpr Format transposed_format(Format format) {
  if (format == Format::csr) return Format::csc;
  return format == Format::csc ? Format::csr : format;
}

// The same arrays, read as the transpose. Not for BSR and ELL.
inline Stored transposed_view(Stored matrix) {
  std::swap(matrix.rows, matrix.columns);
  matrix.format = transposed_format(matrix.format);
  if (matrix.format == Format::coo) std::swap(matrix.major, matrix.indices);
  if (matrix.format == Format::dense) {
    matrix.block.order = matrix.is_by_column() ? Order::row_major : Order::column_major;
  }
  return matrix;
}

inline Stored transpose(const Stored& matrix) {
  if (matrix.format == Format::coo) {
    // Converting would take memory for every row, which COO is often chosen to avoid.
    Stored result = clone(transposed_view(matrix), matrix.context);
    sort(result);
    return result;
  }
  Layout target = matrix;
  std::swap(target.rows, target.columns);
  std::swap(target.block.rows, target.block.columns);
  const bool has_view = matrix.format != Format::bsr && matrix.format != Format::ell;
  // Blocks may hold more entries than their index type counts.
  const bool is_long = matrix.value_count() >= std::numeric_limits<std::int32_t>::max();
  const Layout by_column = reformatted(matrix, Format::csc, is_long ? 8 : matrix.index_bytes);
  return convert(transposed_view(has_view ? matrix : convert(matrix, by_column)), target);
}

// Square CSR that shares its values with `vector`, on the diagonal `offset` above the main one.
inline Stored diagonal(const Stored& vector, Size offset, int index_bytes) {
  const Size count = vector.columns;
  const Size shift = product(std::abs(std::max(offset, -std::numeric_limits<Size>::max())), 1);
  Layout layout{Format::csr, vector.type, index_bytes, count + shift, count + shift, count};
  layout.is_tidy = true;
  check_layout(layout);
  Stored matrix{layout, vector.context};
  matrix.values = vector.values;
  matrix.major = allocate(matrix.context, layout.major_count() * index_bytes);
  matrix.indices = allocate(matrix.context, count * index_bytes);
  const bool is_below = offset < 0;
  fill(matrix, matrix.major, is_below ? shift : 0, count + 1, 0, 1);
  fill(matrix, matrix.major, is_below ? 0 : count + 1, shift, is_below ? 0 : count, 0);
  fill(matrix, matrix.indices, 0, count, is_below ? 0 : shift, 1);
  return matrix;
}

}  // namespace sparsebridge::detail

#endif
