// SDDMM. The threads share the values evenly, however long their rows are. Each dot product adds
// its terms in a fixed order, so no result depends on the number of threads.
#include "native/portable/sddmm.cuh"
#include "native/primitives/cpu/parallel.hpp"

namespace sparsebridge::impl {
namespace {

constexpr Index cache_line_bytes = 64;

// Several partial sums side by side are what lets the compiler use vectors.
template <class In>
SampledSum<In> dot_of_rows(const SddmmOperands<In>& op, RowPair rows) {
  using Sum = SampledSum<In>;
  constexpr Index lanes = 2 * chunk_bytes / sizeof(Sum);
  Sum sum{};
  Index k = 0;
  if (op.left.dense.column_step == 1 && op.right.dense.column_step == 1 && op.depth >= lanes) {
    const In* const left = op.left.dense.values + rows.left;
    const In* const right = op.right.dense.values + rows.right;
    std::array<Sum, lanes> sums{};
    for (; k + lanes <= op.depth; k += lanes) {
#pragma omp simd
      for (Index i = 0; i < lanes; ++i) sums[i] += op.product(left[k + i], right[k + i]);
    }
    for (const Sum part : sums) sum += part;
  }
  for (; k < op.depth; ++k) sum += op.term(rows.left, rows.right, k);
  return sum;
}

// The rows of a run of values are found first, so that they can be fetched ahead of their use.
template <class In>
void sample_places(const SDDMM& product, Index member, RangeOf<Index> range) {
  constexpr Index run_length = 128;
  constexpr Index ahead = 4;
  constexpr Index line_values = cache_line_bytes / sizeof(In);
  const SddmmOperands<In> op(product);
  const Index fetched = op.right.dense.column_step == 1 ? std::min(op.depth, 4 * line_values) : 0;
  const bool has_lines = op.sparse.is_compressed();
  const Index last_line = has_lines ? op.sparse.lines() - 1 : 0;
  Index line = op.line_of(member, op.entry_of(range.first), 0, last_line);
  std::array<RowPair, run_length + ahead> pairs{};
  for (Index first = range.first; first < range.last; first += run_length) {
    const Index count = std::min(run_length, range.last - first);
    for (Index i = 0; i < count; ++i) {
      while (line < last_line && op.ends_by(member, line, op.entry_of(first + i))) ++line;
      pairs[i] = op.rows_of(member, first + i, line);
    }
    for (Index i = 0; i < count; ++i) {
      for (Index k = 0; k < fetched; k += line_values)
        prefetch(op.right.dense.values, pairs[i + ahead].right + k);
      if (!pairs[i].is_padding) op.finish(member, first + i, dot_of_rows(op, pairs[i]));
    }
  }
}

// From column-major to row-major, in bands of rows that stay in the cache.
template <class In>
void transpose_bands(const SampledFactor& from, const PackedRows& to) {
  constexpr Index band_rows = 2 * cache_line_bytes / sizeof(In);
  constexpr Index band_columns = 8;
  const Index rows = from.dense.rows;
  const Index columns = from.dense.columns;
  const Index bands = divide_up(rows, band_rows);
  const auto copy = [&](RangeOf<Index> range) {
    for (Index band = range.first; band < range.last; ++band) {
      const In* const source = typed<In>(from.dense.values) + band / bands * from.stride;
      In* const target = typed<In>(to.dense.values) + band / bands * to.stride;
      const Index top = band % bands * band_rows;
      for (Index left = 0; left < columns; left += band_columns) {
        for (Index row = top; row < std::min(top + band_rows, rows); ++row) {
          for (Index k = left; k < std::min(left + band_columns, columns); ++k)
            target[row * to.dense.leading + k] = source[k * from.dense.leading + row];
        }
      }
    }
  };
  for_each_range(bands * to.copies, copy, band_rows * columns);
}

template <class In>
void sample(const SDDMM& given) {
  const SDDMM op = with_packed_factors(given, transpose_bands<In>);
  const Index places = op.sparse.value_count();
  const auto sample_range = [&](RangeOf<Index> range) {
    for (Index member = range.first / places; member * places < range.last; ++member) {
      const Index start = member * places;
      sample_places<In>(
          op, member,
          {std::max<Index>(range.first - start, 0), std::min(range.last - start, places)});
    }
  };
  for_each_range(places * op.members, sample_range, 2 + op.depth() / 4);
}

}  // namespace

std::size_t workspace_size(const Device&, const SDDMM& op) { return packed_size(op); }

void run(const Device&, const SDDMM& op) {
  with_factor_type(op, [&]<class In>(In) { sample<In>(op); });
}

}  // namespace sparsebridge::impl
