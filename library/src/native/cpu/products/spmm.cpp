// SpMV and SpMM. Each element of the result belongs to one thread, which adds its
// terms in their stored order, so no result depends on the number of threads.
#include "ops/spmm.hpp"
#include "native/cpu/products/row_walkers.hpp"
#include "native/cpu/products/spmm.hpp"
#include "native/primitives/cpu/parallel.hpp"
#include "native/primitives/spmm_operands.cuh"
#include "ops/row_order.hpp"

namespace sparsebridge::impl {
namespace {

// A width that the compiler knows keeps the sums in registers.
template <Index Width, class P, class Rows>
void multiply_tile(const SpMM& product, RangeOf<Index> range, Index left) {
  const SpmmOperands<P> op(product);
  Rows rows(product.sparse.stored, range.first);
  for (Index row = range.first; row < range.last; ++row) {
    std::array<typename P::Sum, Width> sums{};
    rows.for_each_in(row, [&](Index index, Index place) {
      for (Index k = 0; k < Width; ++k) sums[k] += op.term(place, index, left + k);
    });
    for (Index k = 0; k < Width; ++k) op.finish(row, left + k, sums[k]);
  }
}

template <class P, class Rows>
void multiply_rows(const SpMM& op) {
  const Index columns = op.output.columns;
  const auto work_before = [&](Index row) {
    return (row + elements_before(op.sparse.stored, row)) * columns;
  };
  for_each_balanced_range(op.output.rows, work_before, [&](RangeOf<Index> range) {
    if (std::is_same_v<Rows, Int32Rows> && op.is_vector) return multiply_vector(op, range);
    Index left = 0;
    for (; left + tile_columns<P> <= columns; left += tile_columns<P>)
      multiply_tile<tile_columns<P>, P, Rows>(op, range, left);
    for (; left < columns; ++left) multiply_tile<1, P, Rows>(op, range, left);
  });
}

bool is_unordered_coo(const Device& device, const SpMM& op) {
  if (op.sparse.stored.format != Format::coo || op.has_ordered_rows) return false;
  Index falls = 0;
  count_out_of_order(device, op.sparse.stored, RowOrder::grouped, &falls);
  return falls > 0;
}

// Each thread reads every row index, and adds the terms of its own rows.
template <class P>
void multiply_unordered(const Device& device, const SpMM& product) {
  const Matrix coo = product.sparse.view();
  const Index columns = product.output.columns;
  const int parts = std::min(device.processors(), part_count(coo.nnz * columns));
  scale(device, product.beta, product.output);
  for_each_part(parts, [&](int part) {
    const SpmmOperands<P> op(product);
    const auto own = part_of(coo.rows, part, parts);
    for (Index entry = 0; entry < coo.nnz; ++entry) {
      const Index row = coo.row_indices[entry] - coo.base;
      if (row < own.first || row >= own.last) continue;
      const Index source = coo.indices[entry] - coo.base;
      for (Index column = 0; column < columns; ++column)
        op.output(row, column) += op.alpha.get() * op.term(entry, source, column);
    }
  });
}

template <class P, class Rows>
void multiply(const Device& device, const SpMM& op) {
  if (is_unordered_coo(device, op)) return multiply_unordered<P>(device, op);
  if (op.sparse.is_transposed) return multiply_transposed(device, op);
  multiply_rows<P, Rows>(op);
}

}  // namespace

std::size_t workspace_size(const Device&, const SpMM&) { return 0; }

// Sharing out the rows is too quick to be worth keeping.
PlanFor<SpMM> analyse(const Device&, const SpMM&) { return nullptr; }

void run(const Device& device, const SpMM& op) {
  for (int number = 0; number < op.batch.count; ++number) {
    with_precision(op, [&]<class P>(P) {
      if (Int32Rows::can_walk(op.sparse.stored))
        return multiply<P, Int32Rows>(device, op.member(number));
      multiply<P, AnyRows>(device, op.member(number));
    });
  }
}

}  // namespace sparsebridge::impl
