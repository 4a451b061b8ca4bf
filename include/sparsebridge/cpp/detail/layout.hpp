// A matrix without its arrays, with its types as run-time values.
#ifndef SPARSEBRIDGE_CPP_DETAIL_LAYOUT_HPP
#define SPARSEBRIDGE_CPP_DETAIL_LAYOUT_HPP

#include <sparsebridge/cpp/detail/value_type.hpp>
#include <sparsebridge/cpp/error.hpp>

namespace sparsebridge::detail {

constexpr bool is_vector(Format format) {
  return format == Format::vector || format == Format::sparse_vector;
}
constexpr bool is_dense(Format format) {
  return format == Format::dense || format == Format::vector;
}
// A vector is kept as a matrix of one row.
constexpr Format matrix_format(Format format) {
  if (!is_vector(format)) return format;
  return format == Format::vector ? Format::dense : Format::csr;
}

// For counts of elements, which must leave room to be counted in bytes.
inline Size product(Size a, Size b) {
  if (b > 0 && a > (Size{1} << 56) / b) {
    throw Error(HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES, "the matrix is larger than any memory");
  }
  return a * b;
}

inline Size divide_up(Size length, Size piece) {
  return length / piece + (length % piece == 0 ? 0 : 1);
}

struct Layout {
  Format format;
  ValueType type;
  int index_bytes;
  Size rows;
  Size columns;
  Size size = 0;  // Entries, blocks, or the width of ELL.
  int base = 0;
  Block block{};     // Its order is also that of a dense matrix.
  Size leading = 0;  // For dense.
  // Known to have no duplicates and, unless it is COO, to be sorted. Looking may find that out.
  mutable bool is_tidy = false;

  [[nodiscard]] bool has_offsets() const {
    return format == Format::csr || format == Format::csc || format == Format::bsr;
  }
  [[nodiscard]] bool is_by_column() const {
    return format == Format::csc || (format == Format::dense && block.order == Order::column_major);
  }
  // The rows, block rows or columns that the matrix is stored by, and their length.
  [[nodiscard]] Size lines() const {
    return is_by_column() ? columns : divide_up(rows, block.rows);
  }
  [[nodiscard]] Size line_length() const {
    return is_by_column() ? rows : divide_up(columns, block.columns);
  }

  // The major array has the offsets, or the rows of COO.
  [[nodiscard]] Size major_count() const {
    if (has_offsets()) return product(lines(), 1) + 1;
    return format == Format::coo ? size : 0;
  }
  [[nodiscard]] Size index_count() const { return product(size, format == Format::ell ? rows : 1); }
  [[nodiscard]] Size value_count() const {
    if (format == Format::dense) return product(rows, columns);
    return product(index_count(), product(block.rows, block.columns));
  }
};

template <class T, class I>
Layout layout_of(Format format, Size rows, Size columns, Size size, Base base, Block block = {}) {
  constexpr ValueType type = value_type_of<std::remove_const_t<T>>();
  return {matrix_format(format),     type, index_bytes_of<I>(), rows, columns, size,
          base == Base::one ? 1 : 0, block};
}

// With nothing between its lines.
template <class T>
Layout dense_layout_of(Size rows, Size columns, Order order) {
  Layout layout = layout_of<T, int>(Format::dense, rows, columns, 0, Base::zero, {1, 1, order});
  layout.leading = layout.line_length();
  layout.is_tidy = true;
  return layout;
}

inline Size at_least(Size least, Size number, const char* name) {
  if (number >= least) return number;
  refuse(std::string(name) + " is " + std::to_string(number) + ", but must be at least " +
         std::to_string(least));
}

inline void require_fit(const Layout& layout, Size number, const char* what) {
  const Size most = layout.index_bytes == 4 ? std::numeric_limits<std::int32_t>::max()
                                            : std::numeric_limits<Size>::max();
  if (number <= most - layout.base) return;
  throw Error(HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES,
              std::to_string(number) + " " + what + " are more than " +
                  std::to_string(8 * layout.index_bytes) + "-bit indices can count");
}

// After this, the counts of a layout can be asked for.
inline void check_layout(const Layout& layout) {
  at_least(0, layout.rows, "the number of rows");
  at_least(0, layout.columns, "the number of columns");
  at_least(0, layout.size, layout.format == Format::ell ? "the width" : "the number of entries");
  at_least(1, layout.block.rows, "the number of rows in a block");
  at_least(1, layout.block.columns, "the number of columns in a block");
  if (layout.format == Format::dense) {
    product(at_least(layout.line_length(), layout.leading, "the leading dimension"),
            layout.lines());
    return;
  }
  require_fit(layout, layout.rows, "rows");
  require_fit(layout, layout.columns, "columns");
  if (layout.has_offsets()) require_fit(layout, layout.size, "entries");
  if (layout.format != Format::ell && layout.size > 0 &&
      (layout.rows == 0 || layout.columns == 0)) {
    refuse("a matrix without rows or columns cannot have entries");
  }
}

}  // namespace sparsebridge::detail

#endif
