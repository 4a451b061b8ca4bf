// The entries of a Matrix Market file, with its symmetry expanded.
#ifndef SPARSEBRIDGE_CPP_DETAIL_MATRIX_MARKET_ENTRIES_HPP
#define SPARSEBRIDGE_CPP_DETAIL_MATRIX_MARKET_ENTRIES_HPP

#include <sparsebridge/cpp/detail/matrix_market_header.hpp>
#include <sparsebridge/cpp/detail/numbers.hpp>
#include <sparsebridge/cpp/detail/validate.hpp>
#include <sparsebridge/cpp/host.hpp>

#include <sys/mman.h>

#include <memory>

namespace sparsebridge::detail {

using Place = std::pair<Size, Size>;

[[noreturn]] inline void refuse_entry(const std::string& name, Place place,
                                      const std::string& problem) {
  refuse(name + ": entry (" + std::to_string(place.first + 1) + ", " +
         std::to_string(place.second + 1) + ") " + problem);
}

template <class T>
T read_value(TextReader& text, Field field) {
  if (field == Field::pattern) return T(1);
  const char* const first = field == Field::complex ? "real part" : "value";
  if constexpr (is_complex<T>) {
    using Real = decltype(T().real());
    const Real real = read_real<Real>(text, first);
    return {real, field == Field::complex ? read_real<Real>(text, "imaginary part") : Real()};
  } else {
    const T real = read_real<T>(text, first);
    if (field == Field::complex && read_real<double>(text, "imaginary part") != 0) {
      text.refuse_word("imaginary part", "is not zero: read the file with a complex type");
    }
    return real;
  }
}

template <class T>
T mirrored(const TextReader& text, T value, Symmetry symmetry) {
  if constexpr (is_complex<T>) {
    if (symmetry == Symmetry::symmetric) return value;
    return {mirrored(text, value.real(), symmetry), -value.imag()};
  } else {
    if (symmetry != Symmetry::skew) return value;
    if constexpr (is_integer<T>) {
      if (has_sign<T> ? value == smallest<T> : value != 0) {
        text.fail(std::string("the matrix is skew-symmetric, and the negative of this value is out "
                              "of range for ") +
                  value_type_of<T>().name);
      }
      return static_cast<T>(-static_cast<Int128>(+value));
    } else {
      return -value;
    }
  }
}

// Faulting in small pages would take a fifth of the time to read a file.
template <class T>
void reserve(std::vector<T>& array, Size count) {
  array.reserve(count);
  if constexpr (!std::is_same_v<T, bool>) {
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    void* first = array.data();
    std::size_t bytes = array.capacity() * sizeof(T);
    if (std::align(huge_page, huge_page, first, bytes) != nullptr) {
      (void)madvise(first, bytes - bytes % huge_page, MADV_HUGEPAGE);
    }
  }
}

// An array file goes down each column, from the top or from the diagonal.
inline Size first_array_row(Symmetry symmetry, Size column) {
  if (symmetry == Symmetry::general) return 0;
  return symmetry == Symmetry::skew ? column + 1 : column;
}

// Summing would double every value of a file that was written whole. An entry off the diagonal is
// followed by its mirror image.
inline void require_one_triangle(const std::string& name, const HostArray& rows,
                                 const HostArray& columns) {
  std::array<std::vector<Place>, 2> triangles;
  for (Size k = 0; k < rows.count; ++k) {
    const Size row = rows[k];
    const Size column = columns[k];
    if (row == column) continue;
    triangles[row < column ? 0 : 1].emplace_back(std::minmax(row, column));
    ++k;
  }
  for (std::vector<Place>& places : triangles) std::sort(places.begin(), places.end());
  for (const Place& place : triangles[0]) {
    if (std::binary_search(triangles[1].begin(), triangles[1].end(), place)) {
      refuse_entry(name, place,
                   "is stored in both triangles: keep one, or make the symmetry general");
    }
  }
}

template <class T, class I>
HostCoo<T, I> read_entries(TextReader& text, FileHeader header, bool keeps_array_zeros) {
  // One less than the type holds, so that base 1 fits too.
  constexpr Size largest_size = std::numeric_limits<I>::max() - 1;
  const bool mirrors = header.symmetry != Symmetry::general;
  const Size expected = read_size(text, header, largest_size) * (mirrors ? 2 : 1);
  HostCoo<T, I> matrix{header.rows, header.columns};
  if (!header.is_array || keeps_array_zeros) {
    reserve(matrix.row_indices, expected);
    reserve(matrix.column_indices, expected);
    reserve(matrix.values, expected);
  }
  const auto add = [&matrix](Size i, Size j, T value) {
    matrix.row_indices.push_back(static_cast<I>(i));
    matrix.column_indices.push_back(static_cast<I>(j));
    matrix.values.push_back(value);
  };
  std::array<bool, 2> has_triangle{};
  Size row = first_array_row(header.symmetry, 0) - 1;
  Size column = 0;
  for (Size line = 0; line < header.lines; ++line) {
    if (!next_data_line(text)) {
      text.fail("the file ends after " + std::to_string(line) + " of its " +
                std::to_string(header.lines) + " entries");
    }
    if (!header.is_array) {
      row = read_bounded(text, "row", 1, header.rows) - 1;
      column = read_bounded(text, "column", 1, header.columns) - 1;
    } else if (++row == header.rows) {
      row = first_array_row(header.symmetry, ++column);
    }
    const T value = read_value<T>(text, header.field);
    text.end_line("the entry");
    if (header.is_array && !keeps_array_zeros && value == T()) continue;
    add(row, column, value);
    if (mirrors && row != column) {
      add(column, row, mirrored(text, value, header.symmetry));
      has_triangle[row < column ? 0 : 1] = true;
    }
  }
  if (next_data_line(text)) {
    text.fail("there are more entries than the " + std::to_string(header.lines) +
              " of the size line");
  }
  if (length(matrix.values) > largest_size) {
    text.fail("the matrix has more entries than 32-bit indices can count");
  }
  if (has_triangle[0] && has_triangle[1]) {
    require_one_triangle(text.name(), host_array(matrix.row_indices, ""),
                         host_array(matrix.column_indices, ""));
  }
  return matrix;
}

}  // namespace sparsebridge::detail

#endif
