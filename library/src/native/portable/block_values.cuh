// The values of a matrix whose entries are square blocks, or single values.
#pragma once

#include "native/primitives/arithmetic.cuh"
#include "ops/solvers.hpp"

namespace sparsebridge::impl {

// Without blocks, the compiler drops the loops over a block's rows and columns.
template <class T, bool HasBlocks = true>
class Blocks {
 public:
  explicit Blocks(const Matrix& matrix, bool is_transposed = false)
      : values_(typed<T>(matrix.values)),
        size_(matrix.block.rows),
        row_step_(matrix.is_row_major() != is_transposed ? size_ : 1),
        column_step_(matrix.is_row_major() != is_transposed ? 1 : size_) {}

  [[nodiscard]] EVERYWHERE int size() const { return HasBlocks ? size_ : 1; }
  EVERYWHERE T& operator()(Index entry, Index row, Index column) const {
    return values_[HasBlocks ? entry * size_ * size_ + row * row_step_ + column * column_step_
                             : entry];
  }

 private:
  T* values_;
  int size_;
  int row_step_;
  int column_step_;
};

// In IC(0), a negative pivot counts with its magnitude, as on both vendors. Its root is stored
// negated, which find_zero_pivot() reports and undoes.
template <class T>
EVERYWHERE T signed_root(T square) {
  const auto magnitude = std::sqrt(std::fabs(real_part(square)));
  return from_real<T>(real_part(square) < 0 ? -magnitude : magnitude);
}

template <class T>
EVERYWHERE T unsigned_pivot(T root) {
  return from_real<T>(std::fabs(real_part(root)));
}

// An optional Boost as a kernel takes it.
template <class T>
class Booster {
 public:
  Booster(const std::optional<Boost>& boost, ValueType type) {
    if (!boost) return;
    tolerance_ = boost->tolerance;
    std::memcpy(&value_, ScalarValue(boost->value, type).bytes.data(), sizeof(T));
  }

  EVERYWHERE void apply(T& pivot) const {
    if (tolerance_ >= 0 && magnitude_of(pivot) <= tolerance_) pivot = value_;
  }

 private:
  double tolerance_ = -1;
  T value_{};
};

}  // namespace sparsebridge::impl
