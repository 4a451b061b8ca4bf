// Sums, norms and extremes. A reducer turns each value into a State, joins states in any grouping,
// and finishes the last one. For the sums and norms, a state of zero bytes is the identity.
#pragma once

#include <sparsebridge/vectors.h>

#include <limits>

#include "counters.cuh"
#include "native/primitives/arithmetic.cuh"
#include "native/primitives/narrow_floats.cuh"
#include "native/primitives/same_bits.cuh"

namespace sparsebridge::impl {

// hypot() takes an infinite part over one that is NaN.
template <class T>
ON_DEVICE auto magnitude_or_nan(T value) {
  if constexpr (!is_real<T>) {
    if (std::isnan(value.real) || std::isnan(value.imag)) return std::fabs(value.real + value.imag);
  }
  return magnitude_of(value);
}

template <class T>
struct SumReducer {
  using State = T;
  using Result = T;

  ON_DEVICE static State identity() { return {}; }
  ON_DEVICE static State of(T value) { return value; }
  ON_DEVICE static State join(State a, State b) { return a + b; }
  ON_DEVICE static void join_into(State& shared, State term) { add_without_flushing(shared, term); }
  ON_DEVICE static Result finish(State state) { return state; }
};

template <class Real>
struct OneNormReducer : SumReducer<Real> {
  template <class T>
  ON_DEVICE static Real of(T value) {
    return magnitude_or_nan(value);
  }
};

// Blue's method: huge and tiny values are scaled, and their squares have sums of their own.
struct Squares {
  double tiny;
  double usual;
  double huge;
};

template <class Real>
struct TwoNormReducer {
  using State = Squares;
  using Result = Real;

  static constexpr double up = 0x1p537;
  static constexpr double down = 0x1p-538;

  ON_DEVICE static State identity() { return {}; }
  ON_DEVICE static State of(Complex<Real> value) { return join(of(value.real), of(value.imag)); }
  ON_DEVICE static State of(Real value) {
    const double size = std::fabs(static_cast<double>(value));
    const bool is_tiny = sizeof(Real) == sizeof(double) && size < 0x1p-511;
    const bool is_huge = sizeof(Real) == sizeof(double) && size > 0x1p486;
    const double scaled = size * (is_tiny ? up : is_huge ? down : 1);
    const double square = scaled * scaled;
    return {is_tiny ? square : 0, is_tiny || is_huge ? 0 : square, is_huge ? square : 0};
  }
  ON_DEVICE static State with(State state, double value) {
    if (std::fabs(value) < 0x1p-511 || std::fabs(value) > 0x1p486)
      return join(state, of(static_cast<Real>(value)));
    return {state.tiny, state.usual + value * value, state.huge};
  }
  ON_DEVICE static State with(State state, Complex<Real> value) {
    return with(with(state, value.real), value.imag);
  }
  // A CPU first sums the squares as they are. Within these bounds none has overflowed, and those
  // that vanished are far below the rounding.
  using Unscaled = SumReducer<double>;
  static bool needs_no_scaling(double sum) { return sum >= 0x1p-900 && sum <= 0x1p970; }
  static double square(double value) { return value * value; }
  static double square(Complex<Real> value) { return square(value.real) + square(value.imag); }
  ON_DEVICE static State join(State a, State b) {
    return {a.tiny + b.tiny, a.usual + b.usual, a.huge + b.huge};
  }
  ON_DEVICE static Result finish(State state) {
    double norm = std::sqrt(state.usual);
    if (state.huge > 0) {
      norm = std::sqrt(state.huge + state.usual * down * down) / down;
    } else if (state.tiny > 0) {
      norm = std::hypot(norm, std::sqrt(state.tiny) / up);
    }
    return static_cast<Real>(norm);
  }
};

// Magnitudes order like their bits, with NaN above all others.
template <class Real>
struct InfinityNormReducer {
  using State = std::conditional_t<sizeof(Real) == 4, unsigned, unsigned long long>;
  using Result = Real;

  ON_DEVICE static State identity() { return 0; }
  template <class T>
  ON_DEVICE static State of(T value) {
    return same_bits<State>(magnitude_or_nan(value));
  }
  ON_DEVICE static State join(State a, State b) { return a > b ? a : b; }
  ON_DEVICE static void join_into(State& shared, State term) { fetch_and_raise(&shared, term); }
  ON_DEVICE static Result finish(State state) { return same_bits<Real>(state); }
};

template <class Real, bool IsLargest>
struct ExtremeReducer {
  using State = Real;
  using Result = Real;

  ON_DEVICE static State identity() {
    return (IsLargest ? -1 : 1) * std::numeric_limits<Real>::infinity();
  }
  ON_DEVICE static State of(Real value) { return value; }
  ON_DEVICE static State join(State a, State b) {
    return (IsLargest ? b > a : b < a) || std::isnan(b) ? b : a;
  }
  ON_DEVICE static Result finish(State state) { return state; }
};

// A reducer may have a quicker way to take one more value.
template <class R, class T>
ON_DEVICE typename R::State joined(typename R::State state, T value) {
  if constexpr (requires { R::with(state, value); }) {
    return R::with(state, value);
  } else {
    return R::join(state, R::of(value));
  }
}

// The states of an array's values, each taken as a T.
template <class R, class Stored, class T = Stored>
struct ValueTerms {
  const Stored* values;

  [[nodiscard]] ON_DEVICE T value(Index i) const { return converted<T>(values[i]); }
  ON_DEVICE typename R::State operator()(Index i) const { return R::of(value(i)); }
};

// Calls body(R{}) with the reducer of a sum or a norm of values of type T.
template <class T, class Body>
void with_reducer(sparsebridgeReduction_t reduction, const Body& body) {
  switch (reduction) {
    case SPARSEBRIDGE_REDUCE_SUM: return body(SumReducer<T>{});
    case SPARSEBRIDGE_REDUCE_NORM_1: return body(OneNormReducer<RealOf<T>>{});
    case SPARSEBRIDGE_REDUCE_NORM_2: return body(TwoNormReducer<RealOf<T>>{});
    case SPARSEBRIDGE_REDUCE_NORM_INF: return body(InfinityNormReducer<RealOf<T>>{});
    default: throw std::logic_error("a reduction reached code that has no case for it");
  }
}

}  // namespace sparsebridge::impl
