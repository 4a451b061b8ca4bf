// On the device a sum of duplicates wraps or becomes infinite, which would misread a file.
#ifndef SPARSEBRIDGE_CPP_DETAIL_MATRIX_MARKET_SUMS_HPP
#define SPARSEBRIDGE_CPP_DETAIL_MATRIX_MARKET_SUMS_HPP

#include <sparsebridge/cpp/detail/matrix_market_entries.hpp>

#include <cmath>
#include <map>

namespace sparsebridge::detail {

// Adds as the device does. False if the type cannot hold the sum.
template <class T>
bool try_add(T& sum, T value) {
  if constexpr (is_complex<T>) {
    auto real = sum.real();
    auto imaginary = sum.imag();
    if (!try_add(real, value.real()) || !try_add(imaginary, value.imag())) return false;
    sum = {real, imaginary};
    return true;
  } else if constexpr (is_integer<T>) {
    return !__builtin_add_overflow(sum, value, &sum);
  } else {
    const bool were_finite = std::isfinite(+sum) && std::isfinite(+value);
    sum = sum + value;
    return !were_finite || std::isfinite(+sum);
  }
}

// Spares most files the search for their duplicates. Rounding adds no more to a sum than the term
// itself does, so no sum is beyond twice the total of the magnitudes.
template <class T>
bool may_overflow(const std::vector<T>& values) {
  if constexpr (is_integer<T>) {
    return true;
  } else {
    double total = 0;
    for (const T value : values) {
      if constexpr (is_complex<T>) {
        total += std::abs(+value.real()) + std::abs(+value.imag());
      } else {
        total += std::abs(+value);
      }
    }
    constexpr std::size_t bytes = sizeof(T) / (is_complex<T> ? 2 : 1);
    constexpr double nearly_largest = bytes == 2 ? 6e4 : bytes == 4 ? 1e38 : 1e308;
    return std::isnan(total) || total > nearly_largest / 2;
  }
}

template <class T, class I>
void require_sums_fit(const std::string& name, const HostCoo<T, I>& matrix) {
  if (!may_overflow(matrix.values)) return;
  std::map<Place, T> sums;
  for (std::size_t k = 0; k < matrix.values.size(); ++k) {
    const Place place{matrix.row_indices[k], matrix.column_indices[k]};
    if (!try_add(sums[place], matrix.values[k])) {
      refuse_entry(
          name, place,
          std::string("has duplicates whose sum is out of range for ") + value_type_of<T>().name);
    }
  }
}

}  // namespace sparsebridge::detail

#endif
