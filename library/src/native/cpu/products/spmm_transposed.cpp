// SpMV and SpMM with a transpose. Each thread owns some rows of the result, and adds their terms in
// the stored order, so no result depends on the number of threads. A first pass finds which columns
// each band of CSR reaches. A thread then skips the bands that it has no share in, which in a
// banded matrix is nearly all of them.
#include "native/cpu/products/row_walkers.hpp"
#include "native/cpu/products/spmm.hpp"
#include "native/primitives/cpu/column_span.hpp"
#include "native/primitives/spmm_operands.cuh"

namespace sparsebridge::impl {
namespace {

// Rows of the stored matrix, and the columns that their entries lie among.
struct Band {
  RangeOf<Index> rows;
  RangeOf<Index> reach;
};

class Bands {
 public:
  Bands(const Matrix& sparse, bool are_shared) {
    bands_[0] = {{0, sparse.rows}, {0, sparse.columns}};
    if (!are_shared || sparse.format != Format::csr) return;
    count_ = part_count(sparse.nnz);
    const auto first_row = [&](int band) {
      return band == count_ ? sparse.rows : sparse.line_of(part_of(sparse.nnz, band, count_).first);
    };
    with_index_type(sparse.indices, [&]<class I>(I) {
      for_each_part(count_, [&](int band) {
        const RangeOf<Index> rows{first_row(band), first_row(band + 1)};
        const RangeOf<Index> entries{sparse.start(rows.first), sparse.start(rows.last)};
        bands_[band] = {rows, column_span(sparse.indices.as<I>(), sparse.base, entries)};
      });
    });
  }

  [[nodiscard]] auto begin() const { return bands_.begin(); }
  [[nodiscard]] auto end() const { return bands_.begin() + count_; }

 private:
  std::array<Band, most_parts> bands_{};
  int count_ = 1;
};

// Adds the band's terms whose row of the result is in `own`, for the columns from `left` on.
template <Index Width, class P, class Rows>
void add_band(const SpMM& product, const Band& band, RangeOf<Index> own, Index left) {
  if (band.reach.first >= own.last || band.reach.last <= own.first) return;
  const bool skips_diagonal = product.skips_diagonal;
  const bool takes_all =
      band.reach.first >= own.first && band.reach.last <= own.last && !skips_diagonal;
  if (takes_all && std::is_same_v<Rows, Int32Rows> && product.is_vector)
    return add_transposed_vector(product, band.rows);
  const SpmmOperands<P> op(product);
  const auto alpha = op.alpha.get();
  const auto owned = static_cast<std::uint64_t>(own.last - own.first);
  Rows rows(product.sparse.stored, band.rows.first);
  for (Index row = band.rows.first; row < band.rows.last; ++row) {
    std::array<typename P::Sum, Width> factors;
    for (Index k = 0; k < Width; ++k) factors[k] = alpha * op.dense_factor(op.input(row, left + k));
    const auto add = [&](Index target, Index place) {
      const auto value = op.sparse_factor(op.values[place]);
      for (Index k = 0; k < Width; ++k) op.output(target, left + k) += value * factors[k];
    };
    if (takes_all) {
      rows.for_each_in(row, add);
      continue;
    }
    rows.for_each_in(row, [&](Index target, Index place) {
      if (static_cast<std::uint64_t>(target - own.first) < owned &&
          (!skips_diagonal || target != row))
        add(target, place);
    });
  }
}

template <class P, class Rows>
void add_transposed(const Device& device, const SpMM& op) {
  constexpr int fewest_sharers = 3;  // Two mispredict more branches than they save work.
  const Matrix& sparse = op.sparse.stored;
  const Index columns = op.output.columns;
  const int threads =
      std::min(device.processors(), part_count(elements_before(sparse, sparse.rows) * columns));
  const auto column_parts =
      static_cast<int>(std::min<Index>(divide_up(columns, tile_columns<P>), threads));
  const int sharers = threads / column_parts >= fewest_sharers ? threads / column_parts : 1;
  const Bands bands(sparse, sharers > 1);
  for_each_part(column_parts * sharers, [&](int part) {
    const auto own = part_of(op.output.rows, part % sharers, sharers);
    auto [left, right] = part_of(columns, part / sharers, column_parts);
    for (; left + tile_columns<P> <= right; left += tile_columns<P>) {
      for (const Band& band : bands) add_band<tile_columns<P>, P, Rows>(op, band, own, left);
    }
    for (; left < right; ++left) {
      for (const Band& band : bands) add_band<1, P, Rows>(op, band, own, left);
    }
  });
}

}  // namespace

void multiply_transposed(const Device& device, const SpMM& op) {
  scale(device, op.beta, op.output);
  with_precision(op, [&]<class P>(P) {
    Int32Rows::can_walk(op.sparse.stored) ? add_transposed<P, Int32Rows>(device, op)
                                          : add_transposed<P, AnyRows>(device, op);
  });
}

}  // namespace sparsebridge::impl
