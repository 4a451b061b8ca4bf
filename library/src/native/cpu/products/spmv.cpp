// One thread only reaches the speed of memory if it prefetches the arrays, and where the columns
// are scattered, the elements of the vector too.
#include <cstdlib>

#include "native/cpu/products/row_walkers.hpp"
#include "native/cpu/products/spmm.hpp"
#include "native/primitives/spmm_operands.cuh"

namespace sparsebridge::impl {
namespace {

constexpr Index entries_ahead = 256;
constexpr Index elements_ahead = 48;

// Whether the rows of a sample have nothing in common with their neighbours, so that the processor
// cannot foresee which elements of a vector they touch.
bool is_scattered(const Int32Rows& rows, RangeOf<Index> range) {
  constexpr int samples = 16;
  constexpr Index nearby = 256;
  int strays = 0;
  for (int k = 0; k < samples && range.last - range.first > 1; ++k) {
    const Index row = range.first + (range.last - range.first - 1) * k / samples;
    const Span own = rows.span(row);
    const Span next = rows.span(row + 1);
    if (own.first == own.last || next.first == next.last) continue;
    strays += std::abs(rows.column(own.last - 1) - rows.column(next.last - 1)) > nearby ? 1 : -1;
  }
  return strays > 0;
}

template <class P, bool IsScattered>
struct Entries {
  Int32Rows rows;
  const typename P::Sparse* values;
  Index last;
  bool is_conjugated;

  explicit Entries(const MatrixOp& sparse)
      : rows(sparse.stored, 0),
        values(typed<typename P::Sparse>(sparse.stored.values)),
        last(sparse.stored.nnz - 1),
        is_conjugated(sparse.is_conjugated) {}

  [[gnu::always_inline]] void prefetch_after(Index entry) const {
    prefetch(values, entry + entries_ahead);
    prefetch(rows.indices(), entry + entries_ahead);
  }
  [[nodiscard]] auto value(Index entry) const { return P::factor(values[entry], is_conjugated); }
  template <class Element>
  Element& element(Element* vector, Index entry) const {
    if constexpr (IsScattered)
      prefetch(vector, rows.column(std::min(entry + elements_ahead, last)));
    return vector[rows.column(entry)];
  }
};

// Two sums halve the wait for each addition.
template <class Result, class P, bool IsScattered>
void gather(const SpMM& op, const Entries<P, IsScattered> entries, RangeOf<Index> range) {
  using T = typename P::Sum;
  const T alpha = KernelScalar<T>(op.alpha).get();
  const T beta = KernelScalar<T>(op.beta).get();
  const auto* const x = typed<typename P::Dense>(op.input.stored.values);
  auto* const y = typed<Result>(op.output.values);
  const bool overwrites = is_zero(beta);
  const auto term = [&](Index entry) {
    return entries.value(entry) * converted<T>(entries.element(x, entry));
  };
  for (Index row = range.first; row < range.last; ++row) {
    auto [entry, last] = entries.rows.span(row);
    T even{};
    T odd{};
    for (; entry + 4 <= last; entry += 4) {
      entries.prefetch_after(entry);
      even += term(entry) + term(entry + 2);
      odd += term(entry + 1) + term(entry + 3);
    }
    if (entry + 2 <= last) {
      odd += term(entry) + term(entry + 1);
      entry += 2;
    }
    if (entry < last) even += term(entry);
    prefetch(y, row + elements_ahead);
    const T sum = alpha * (even + odd);
    y[row] = converted<Result>(overwrites ? sum : sum + beta * converted<T>(y[row]));
  }
}

template <class P, bool IsScattered>
void scatter(const SpMM& op, const Entries<P, IsScattered> entries, RangeOf<Index> range) {
  using T = typename P::Sum;
  const T alpha = KernelScalar<T>(op.alpha).get();
  const auto* const x = typed<typename P::Dense>(op.input.stored.values);
  T* const y = typed<T>(op.output.values);
  for (Index row = range.first; row < range.last; ++row) {
    auto [entry, last] = entries.rows.span(row);
    const T factor = alpha * converted<T>(x[row]);
    const auto add = [&](Index own) { entries.element(y, own) += entries.value(own) * factor; };
    for (; entry + 4 <= last; entry += 4) {
      entries.prefetch_after(entry);
      for (Index k = 0; k < 4; ++k) add(entry + k);
    }
    for (; entry < last; ++entry) add(entry);
  }
}

template <class Body>
void with_entries(const SpMM& op, RangeOf<Index> range, const Body& body) {
  with_precision(op, [&]<class P>(P) {
    if (is_scattered({op.sparse.stored, 0}, range)) return body(Entries<P, true>(op.sparse));
    body(Entries<P, false>(op.sparse));
  });
}

}  // namespace

void multiply_vector(const SpMM& op, RangeOf<Index> range) {
  with_entries(op, range, [&]<class P, bool IsScattered>(const Entries<P, IsScattered>& entries) {
    if constexpr (is_narrow_float<typename P::Dense>) {
      if (op.output.values.type.is_narrow_float())
        return gather<typename P::Dense>(op, entries, range);
    }
    gather<typename P::Sum>(op, entries, range);
  });
}

void add_transposed_vector(const SpMM& op, RangeOf<Index> range) {
  with_entries(op, range, [&](const auto& entries) { scatter(op, entries, range); });
}

}  // namespace sparsebridge::impl
