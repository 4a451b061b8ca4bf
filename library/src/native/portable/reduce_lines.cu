// The sums and norms of the rows or the columns of a matrix.
#include "column_loop.cuh"
#include "native/primitives/reducers.cuh"
#include "native/primitives/transform_each.cuh"
#include "native/primitives/visit_entries.cuh"
#include "ops/entries.hpp"

namespace sparsebridge::impl {
namespace {

bool follows_rows(const ReduceLines& op) {
  return op.matrix.format == Format::csr && !op.by_column;
}

bool has_short_dense_lines(const ReduceLines& op) {
  return op.matrix.format == Format::dense &&
         (op.by_column ? op.matrix.rows : op.matrix.columns) <= ReduceLines::short_line;
}

Index result_count(const ReduceLines& op) {
  return op.by_column ? op.matrix.columns : op.matrix.rows;
}

// A thread takes each line of a dense matrix.
template <class R, class T>
void reduce_short_lines(const Device& device, const ReduceLines& op) {
  constexpr int together = 4;  // Loads that overlap.
  const Matrix dense = op.by_column ? op.matrix.transposed() : op.matrix;
  const T* const values = typed<T>(dense.values);
  const Index next_line = dense.place_of(1, 0);
  const Index next_value = dense.place_of(0, 1);
  const auto length = static_cast<int>(dense.columns);
  auto* const results = typed<typename R::Result>(op.result);
  const auto reduce = [=] ON_DEVICE(Index line) {
    typename R::State state = R::identity();
    for (int first = 0; first < length; first += together) {
      std::array<T, together> loaded;
      for (int k = 0; k < together; ++k)
        loaded[k] = values[line * next_line + std::min(first + k, length - 1) * next_value];
      for (int k = 0; k < together; ++k) {
        if (first + k < length) state = joined<R>(state, loaded[k]);
      }
    }
    results[line] = R::finish(state);
  };
  for_each(device, dense.rows, reduce, length);
}

// For lines whose entries lie anywhere: joins each term(line, value) into states[line], by R.
template <class R, class T, class Term>
void join_into_lines(const Device& device, const ReduceLines& op, typename R::State* states,
                     const Term& term) {
  device.zero(states, result_count(op) * sizeof(*states));
  if (op.matrix.format == Format::csr) return reduce_columns<R, T>(device, op.matrix, states, term);
  const T* const values = typed<T>(op.matrix.values);
  const bool by_column = op.by_column;
  const auto join = [=] ON_DEVICE(Entry entry) {
    const Index line = by_column ? entry.column : entry.row;
    R::join_into(states[line], term(line, values[entry.place]));
  };
  for_each_stored(device, op.matrix, join, AddsTo::any_row);
}

// The state of such a reducer has the bits of its result, and is joined where that lies.
template <class R>
struct ScatteredLines {
  ScatteredLines(Carver& /*carver*/, const ReduceLines& /*op*/) {}

  template <class T>
  ON_DEVICE typename R::State operator()(Index /*line*/, T value) const {
    return R::of(value);
  }

  template <class T>
  void reduce(const Device& device, const ReduceLines& op) const {
    join_into_lines<R, T>(device, op, typed<typename R::State>(op.result), *this);
  }
};

// A 2-norm keeps each of its three sums in an array of its own. Few doubles are tiny or huge, and
// no floats, so the pass seldom touches more than one.
template <class Real>
struct ScatteredLines<TwoNormReducer<Real>> {
  using R = TwoNormReducer<Real>;
  static constexpr bool is_double = std::is_same_v<Real, double>;

  double* usual;
  unsigned* has_extremes;
  double* tiny;
  double* huge;
  void* end;

  ScatteredLines(Carver& carver, const ReduceLines& op)
      : usual(is_double ? typed<double>(op.result) : carver.take<double>(result_count(op))),
        has_extremes(carver.take<unsigned>(1)),
        tiny(carver.take<double>(is_double ? result_count(op) : 0)),
        huge(carver.take<double>(is_double ? result_count(op) : 0)),
        end(carver.rest()) {}

  template <class T>
  ON_DEVICE double operator()(Index line, T value) const {
    const Squares squares = R::with(R::identity(), value);
    if (squares.tiny != 0 || squares.huge != 0) {
      set_bits(has_extremes, 1);
      add_to(tiny[line], squares.tiny);
      add_to(huge[line], squares.huge);
    }
    return squares.usual;
  }

  template <class T>
  void reduce(const Device& device, const ReduceLines& op) const {
    device.zero_between(has_extremes, end);
    join_into_lines<SumReducer<double>, T>(device, op, usual, *this);
    finish(device, result_count(op), typed<Real>(op.result));
  }

  void finish(const Device& device, Index count, Real* norms) const {
    const ScatteredLines sums = *this;
    transform_each(
        device, count, [=] ON_DEVICE(Index i) { return sums.usual[i]; },
        [=] ON_DEVICE(Index i, double sum) {
          norms[i] = *sums.has_extremes == 0 ? static_cast<Real>(std::sqrt(sum))
                                             : R::finish({sums.tiny[i], sum, sums.huge[i]});
        });
  }
};

// Calls body(R{}, T{}) with the reducer and the type of the values.
template <class Body>
void with_reducer_of(const ReduceLines& op, const Body& body) {
  with_arithmetic(op.matrix.values.type, [&]<class T>(T) {
    with_reducer<T>(op.reduction, [&](auto reducer) { body(reducer, T{}); });
  });
}

}  // namespace

std::size_t workspace_size(const Device&, const ReduceLines& op) {
  std::size_t bytes = 0;
  if (has_short_dense_lines(op)) return bytes;
  with_reducer_of(op, [&]<class R>(R, auto) {
    bytes = follows_rows(op) ? size_of_layout<RowReduction<typename R::State>>(op.matrix)
                             : size_of_layout<ScatteredLines<R>>(op);
  });
  return bytes;
}

void run(const Device& device, const ReduceLines& op) {
  with_reducer_of(op, [&]<class R, class T>(R, T) {
    if (has_short_dense_lines(op)) return reduce_short_lines<R, T>(device, op);
    if (!follows_rows(op))
      return carve<ScatteredLines<R>>(op.workspace, op).template reduce<T>(device, op);
    reduce_rows<R, T>(device, op.matrix,
                      carve<RowReduction<typename R::State>>(op.workspace, op.matrix),
                      typed<typename R::Result>(op.result));
  });
}

}  // namespace sparsebridge::impl
