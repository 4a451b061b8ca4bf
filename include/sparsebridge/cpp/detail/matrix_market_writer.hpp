// Matrix Market text from host arrays, handed on in pieces.
#ifndef SPARSEBRIDGE_CPP_DETAIL_MATRIX_MARKET_WRITER_HPP
#define SPARSEBRIDGE_CPP_DETAIL_MATRIX_MARKET_WRITER_HPP

#include <sparsebridge/cpp/detail/numbers.hpp>
#include <sparsebridge/cpp/detail/validate.hpp>

namespace sparsebridge::detail {

template <class T>
constexpr const char* field_name() {
  if (is_complex<T>) return "complex";
  return is_integer<T> ? "integer" : "real";
}

// `layout` is COO, or dense and by column. put(text) takes each piece.
template <class T, class Put>
void write_entries(const Layout& layout, const HostArray& rows, const HostArray& columns,
                   const std::vector<T>& values, const Put& put) {
  const bool is_array = layout.format == Format::dense;
  std::string text = std::string("%%MatrixMarket matrix ") + (is_array ? "array " : "coordinate ") +
                     field_name<T>() + " general\n" + std::to_string(layout.rows) + " " +
                     std::to_string(layout.columns) +
                     (is_array ? "" : " " + std::to_string(layout.size)) + "\n";
  for (Size k = 0; k < length(values); ++k) {
    if (!is_array) {
      append_number(text, rows[k] - layout.base + 1);
      append_number(text += ' ', columns[k] - layout.base + 1);
      text += ' ';
    }
    append_value<T>(text, values[k]);
    text += '\n';
    if (text.size() >= std::size_t{64} << 10) {
      put(text);
      text.clear();
    }
  }
  put(text);
}

}  // namespace sparsebridge::detail

#endif
