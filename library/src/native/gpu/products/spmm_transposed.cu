// SpMV and SpMM with a transpose, where that is not worth making. The entries are read as they lie,
// split evenly among the threads, and each term is added to its place atomically.
#include "line_loops.cuh"
#include "native/gpu/products/spmm.hpp"
#include "native/primitives/slots.hpp"
#include "native/primitives/spmm_operands.cuh"

namespace sparsebridge::impl {
namespace {

bool follows_tiles(const SpMM& op) {
  return op.sparse.stored.format == Format::csr && op.output.columns == 1;
}

template <class P>
void add_vector_terms(const Device& device, const SpmmOperands<P>& op, bool skips_diagonal,
                      const LineTiles& tiles) {
  using T = typename P::Sum;
  visit_rows(
      device, op.sparse, tiles,
      [=] __device__(Entry entry) -> T { return op.term(entry.place, entry.row, 0); },
      [=] __device__(Entry entry, T term) {
        if (!skips_diagonal || entry.row != entry.column)
          add_to(op.output(entry.column, 0), op.alpha.get() * term);
      });
}

// Neighbouring threads take the columns of one entry, and so share its search for its row.
template <class P>
void add_terms(const Device& device, const SpmmOperands<P>& op, bool skips_diagonal) {
  for_each_2d(device, op.sparse.value_count(), op.columns,
              [=] __device__(Index place, Index column) {
                const Entry entry = entry_with_value(op.sparse, place);
                if (entry.lies_in(op.sparse) && (!skips_diagonal || entry.row != entry.column))
                  add_to(op.output(entry.column, column),
                         op.alpha.get() * op.term(place, entry.row, column));
              });
}

}  // namespace

std::size_t transposed_scratch_size(const SpMM& op) {
  return follows_tiles(op) ? size_of_layout<LineTiles>(op.sparse.stored) : 0;
}

void add_transposed_product(const Device& device, const SpMM& op) {
  with_precision(op, [&]<class P>(P) {
    if (!follows_tiles(op)) return add_terms(device, SpmmOperands<P>(op), op.skips_diagonal);
    add_vector_terms(device, SpmmOperands<P>(op), op.skips_diagonal,
                     carve<LineTiles>(op.workspace, op.sparse.stored));
  });
}

}  // namespace sparsebridge::impl
