// ILU(0) and IC(0) on the host, and on a GPU past the tuned sizes. Each row is eliminated from left
// to right by the finished rows that its lower triangle names, so it has the dependencies of a
// solve. CSR is taken as 1 x 1 blocks.
#include "for_each_level.cuh"
#include "native/portable/block_values.cuh"
#include "native/portable/fallbacks.hpp"

namespace sparsebridge::impl {
namespace {

// Calls body(a, b) for each pair of entries of the two spans with the same index. It merges spans
// of like lengths, and searches one that is much the longer, so that a very long row is not walked
// once for each of its entries.
template <class Body>
ON_DEVICE void for_each_common(const int* indices, Span a, Span b, const Body& body) {
  constexpr Index longest_walk = 8;
  const auto skip = [&](Span& span, Index others, int index) {
    const Index length = span.last - span.first;
    span.first += length <= longest_walk * others ? 1 : first_where(length, [&](Index k) {
      return indices[span.first + k] >= index;
    });
  };
  while (a.first < a.last && b.first < b.last) {
    const int of_a = indices[a.first];
    const int of_b = indices[b.first];
    if (of_a == of_b) {
      body(a.first++, b.first++);
    } else if (of_a < of_b) {
      skip(a, b.last - b.first, of_b);
    } else {
      skip(b, a.last - a.first, of_a);
    }
  }
}

template <class T, bool HasBlocks>
struct Elimination {
  CsrView<int> matrix;
  Dependencies lower;
  Blocks<T, HasBlocks> at;
  Booster<T> booster;

  ON_DEVICE void operator()(Index line, Index /*column*/) const {
    const Index end = matrix.offsets[line + 1] - matrix.base;
    for (Index entry = lower.spans[line].first; entry < lower.spans[line].last; ++entry) {
      const Index above = matrix.indices[entry] - matrix.base;
      const Index pivots = lower.diagonals[above];
      if (pivots < 0) return;
      for (int row = 0; row < at.size(); ++row) divide(entry, row, pivots, at.size());
      for_each_common(matrix.indices, {entry + 1, end},
                      {pivots + 1, matrix.offsets[above + 1] - matrix.base},
                      [&](Index target, Index source) {
                        for (int row = 0; row < at.size(); ++row)
                          subtract(target, row, entry, source, at.size());
                      });
    }
    const Index diagonal = lower.diagonals[line];
    for (int row = 0; diagonal >= 0 && row < at.size(); ++row) {
      divide(diagonal, row, diagonal, row);
      booster.apply(at(diagonal, row, row));
      for (Index target = diagonal + 1; row > 0 && target < end; ++target)
        subtract(target, row, diagonal, target, row);
    }
  }

  // Turns the first `count` values of a block's row into multipliers of the rows of `pivots`.
  ON_DEVICE void divide(Index entry, int row, Index pivots, int count) const {
    for (int k = 0; k < count; ++k) {
      const T multiplier = at(entry, row, k) = at(entry, row, k) / at(pivots, k, k);
      for (int column = k + 1; column < at.size(); ++column)
        at(entry, row, column) -= multiplier * at(pivots, k, column);
    }
  }

  ON_DEVICE void subtract(Index target, int row, Index multipliers, Index source, int count) const {
    for (int k = 0; k < count; ++k) {
      for (int column = 0; column < at.size(); ++column)
        at(target, row, column) -= at(multipliers, row, k) * at(source, k, column);
    }
  }
};

template <class T, bool HasBlocks>
struct Cholesky {
  CsrView<int> matrix;
  Dependencies lower;
  Blocks<T, HasBlocks> at;

  ON_DEVICE void operator()(Index line, Index /*column*/) const {
    const Span left = lower.spans[line];
    for (Index entry = left.first; entry < left.last + (lower.diagonals[line] < 0 ? 0 : 1);
         ++entry) {
      const Index above = matrix.indices[entry] - matrix.base;
      const Index pivots = lower.diagonals[above];
      if (pivots < 0) return;
      const bool is_diagonal = entry == pivots;
      for_each_common(
          matrix.indices, {left.first, entry}, lower.spans[above], [&](Index own, Index other) {
            for (int row = 0; row < at.size(); ++row) {
              for (int column = 0; column < (is_diagonal ? row + 1 : at.size()); ++column)
                at(entry, row, column) -= dot(own, row, other, column, at.size());
            }
          });
      for (int row = 0; row < at.size(); ++row) {
        for (int column = 0; column < (is_diagonal ? row + 1 : at.size()); ++column) {
          const T rest = at(entry, row, column) - dot(entry, row, pivots, column, column);
          at(entry, row, column) = is_diagonal && column == row
                                       ? signed_root(rest)
                                       : rest / unsigned_pivot(at(pivots, column, column));
        }
      }
    }
  }

  [[nodiscard]] ON_DEVICE T dot(Index entry, int row, Index other, int other_row, int count) const {
    T sum{};
    for (int k = 0; k < count; ++k)
      sum += at(entry, row, k) * conjugated_if(true, at(other, other_row, k));
    return sum;
  }
};

class NativeFactorise : public Plan<Factorise> {
 public:
  NativeFactorise(const Device& device, const Factorise& op)
      : schedule_(device, op.matrix, true, false) {}

  void run(Context& context, const Factorise& op) override {
    with_arithmetic(op.matrix.values.type, [&]<class T>(T) {
      if (op.matrix.format == Format::bsr) return factorise<T, true>(context.device, op);
      factorise<T, false>(context.device, op);
    });
  }

 private:
  template <class T, bool HasBlocks>
  void factorise(const Device& device, const Factorise& op) const {
    const Matrix& matrix = op.matrix;
    const Blocks<T, HasBlocks> blocks(matrix);
    const Index cost = divide_up(matrix.nnz, matrix.lines()) * matrix.block.size();
    const auto eliminate = [&](const auto& body) {
      for_each_by_level(device, schedule_.levels(), 1, body, cost);
    };
    if (op.is_cholesky)
      return eliminate(
          Cholesky<T, HasBlocks>{CsrView<int>(matrix), schedule_.dependencies(), blocks});
    eliminate(Elimination<T, HasBlocks>{CsrView<int>(matrix), schedule_.dependencies(), blocks,
                                        Booster<T>(op.boost, matrix.values.type)});
  }

  Schedule schedule_;
};

}  // namespace

PlanFor<Factorise> analyse_portable(const Device& device, const Factorise& op) {
  return std::make_unique<NativeFactorise>(device, op);
}

}  // namespace sparsebridge::impl
