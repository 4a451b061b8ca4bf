// Checks of computed results within a bound on rounding, on all the host's cores.
#pragma once

#include <cmath>
#include <cstring>
#include <limits>
#include <span>

#include "operands.hpp"

namespace clients::bench {

// With the sum of its terms' magnitudes, to which its rounding error is proportional.
struct Sum {
  double value;
  double magnitude;

  static Sum of(double term) { return {term, std::abs(term)}; }
  void add(double factor, Sum other) {
    value += factor * other.value;
    magnitude += std::abs(factor) * other.magnitude;
  }
};

// The relative errors of one addition, and of storing a sum in a narrower type.
struct Rounding {
  double addition = std::numeric_limits<double>::epsilon();
  double storing = 0;
};

// Whether rounding explains their difference, with that many terms between them.
bool agree(Sum first, Sum second, std::size_t terms, Rounding rounding = {});

// Fills `to` with every `step`-th value of an array, from `first` on.
using ReadValues = std::function<void(std::size_t first, std::size_t step, std::span<double> to)>;

template <class T>
ReadValues reader_of(const void* values) {
  return [bytes = static_cast<const char*>(values)](std::size_t first, std::size_t step,
                                                    std::span<double> to) {
    for (std::size_t k = 0; k < to.size(); ++k) {
      T value{};
      std::memcpy(static_cast<void*>(&value), bytes + (first + k * step) * sizeof value,
                  sizeof value);
      to[k] = value;
    }
  };
}

// These multiply both sides of their equation by one probe vector, and compare every row.

// C = A B, where C lies as B does.
bool is_product(const Csr<double>& a, const DenseOperand& b, const double* c);
// The same for other types, where `like` has only B's shape.
bool is_product(const Csr<double>& a, const DenseOperand& like, const ReadValues& b,
                const ReadValues& c, Rounding rounding);
// L X = B, for the lower triangle of A.
bool is_solution(const Csr<double>& a, const DenseOperand& b, const double* x);
// C = A + B and C = A B, with sorted rows at the given offsets.
bool is_sum(const Csr<double>& a, const Csr<double>& b, const std::vector<int>& offsets,
            const Computed& c);
bool is_product(const Csr<double>& a, const Csr<double>& b, const std::vector<int>& offsets,
                const Computed& c);

// L U = A at each of A's entries, and L L^T = A at each of its lower triangle's.
bool is_incomplete_lu(const Csr<double>& a, const double* factors);
bool is_incomplete_cholesky(const Csr<double>& a, const double* factor);

}  // namespace clients::bench
