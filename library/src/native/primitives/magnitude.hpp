// Magnitudes compared as bit patterns, which no flush-to-zero mode can disturb.
#pragma once

#include <cstdint>

#include "core/matrix.hpp"

namespace sparsebridge::impl {

// Without the sign, IEEE values order like their bits, with every NaN above infinity.
template <class Bits>
struct Magnitude {
  static constexpr int bit_count = 8 * sizeof(Bits) - 1;
  static constexpr Bits sign = Bits{1} << bit_count;
  static constexpr Bits infinity = sign - (Bits{1} << (sizeof(Bits) == 4 ? 23 : 52));

  static constexpr Bits of(Bits value) { return value & ~sign; }

  // The magnitude to compare against: a negative threshold acts as 0, and nothing exceeds NaN.
  static constexpr Bits cutoff(Bits threshold) {
    if (of(threshold) > infinity) return infinity;
    return (threshold & sign) != 0 ? 0 : threshold;
  }

  // The limit is from cutoff(). A NaN wraps the left side around to a huge number, and so fails.
  static constexpr bool exceeds(Bits value, Bits limit) {
    return infinity - of(value) < infinity - limit;
  }
};

// The values of a column-major dense matrix, numbered without the gaps between its columns.
struct DenseValues {
  const void* data;
  Index count;
  Index rows;
  Index leading;

  explicit DenseValues(const Matrix& dense)
      : data(dense.values.data),
        count(dense.rows * dense.columns),
        rows(dense.rows),
        leading(dense.leading) {}

  [[nodiscard]] constexpr Index place_of(Index i) const {
    return rows == leading ? i : i / rows * leading + i % rows;
  }
};

// Calls body(Bits{}) with the unsigned integer that is as wide as the real type.
template <class Body>
void with_bits(ValueType type, const Body& body) {
  if (!type.is_blas_real()) unhandled_value_type();
  type.is_single() ? body(std::uint32_t{}) : body(std::uint64_t{});
}

}  // namespace sparsebridge::impl
