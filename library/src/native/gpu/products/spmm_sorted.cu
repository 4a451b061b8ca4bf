// CSR takes the tuned transpose. Any other matrix is written as triplets, which are sorted by the
// row of the result that they add to. Padding gets a row past the last, where no product reads it.
#include "native/gpu/products/spmm_sorted.hpp"

#include "for_each.cuh"
#include "native/gpu/sort/sort_by_key.hpp"
#include "native/primitives/slots.hpp"
#include "ops/sort.hpp"

namespace sparsebridge::impl {
namespace {

bool is_plain_transpose(const SpMM& op) {
  const Matrix& stored = op.sparse.stored;
  return stored.format == Format::csr && !op.skips_diagonal &&
         stored.offsets.is_int64 == stored.indices.is_int64;
}

struct SortLayout {
  Indices targets;
  Indices sources;
  SortByKey sort;
  Triplets spare;
  Indices more_targets;

  SortLayout(Carver& carver, const Device& device, const Matrix& csr)
      : targets(carver.take_indices(csr.nnz, false)),
        sources(carver.take_indices(csr.nnz, false)),
        sort(carver, device, static_cast<int>(csr.nnz), static_cast<int>(csr.rows) + 1),
        spare(Triplets::take(carver, csr.nnz, csr.values.type)),
        more_targets(carver.take_indices(csr.nnz, false)) {}
};

void write_triplets(const Device& device, const SpMM& op, int* targets, int* sources) {
  const Matrix stored = op.sparse.stored;
  const bool is_transposed = op.sparse.is_transposed;
  const bool skips_diagonal = op.skips_diagonal;
  const auto unused = static_cast<int>(op.output.rows);
  for_each(device, stored.value_count(), [=] __device__(Index place) {
    const Entry entry = stored.format == Format::coo
                            ? Entry{stored.row_of(place), stored.column_of(place), place}
                            : entry_with_value(stored, place);
    const bool counts = entry.lies_in(stored) && (!skips_diagonal || entry.row != entry.column);
    targets[place] = counts ? static_cast<int>(is_transposed ? entry.column : entry.row) : unused;
    sources[place] = static_cast<int>(is_transposed ? entry.row : entry.column);
  });
}

}  // namespace

bool can_sort_into_rows(const SpMM& op) {
  const Matrix& stored = op.sparse.stored;
  return std::max({stored.rows, stored.columns, stored.value_count()}) < int_max;
}

SortedProduct::SortedProduct(Carver& carver, const SpMM& op) : given_(op), sorted_(op) {
  const Matrix& stored = op.sparse.stored;
  const bool is_int64 = is_plain_transpose(op) && stored.indices.is_int64;
  const Index entries = stored.value_count();
  Matrix csr = csr_matrix(op.sparse.rows(), op.sparse.columns(), entries, 0,
                          carver.take_indices(op.sparse.rows() + 2, is_int64));
  csr.indices = carver.take_indices(entries, is_int64);
  csr.values = carver.take_values(entries, stored.values.type);
  sorted_.sparse = {csr, false, op.sparse.is_conjugated};
  sorted_.skips_diagonal = false;
  sorted_.workspace = carver.rest();
}

std::size_t SortedProduct::scratch_size(const Device& device) const {
  const Matrix& csr = sorted_.sparse.stored;
  return is_plain_transpose(given_) ? workspace_size(device, Transpose{given_.sparse.stored, csr})
                                    : size_of_layout<SortLayout>(device, csr);
}

void SortedProduct::fill(const Device& device) const {
  const Matrix& csr = sorted_.sparse.stored;
  if (is_plain_transpose(given_))
    return run(device, Transpose{given_.sparse.stored, csr, sorted_.workspace});
  const auto layout = carve<SortLayout>(sorted_.workspace, device, csr);
  write_triplets(device, given_, layout.targets.as<int>(), layout.sources.as<int>());
  const Triplets in_output{layout.more_targets, csr.indices, csr.values.data};
  const Triplets result{layout.sort.has_buckets() ? Indices{} : in_output.keys, in_output.tags,
                        in_output.values};
  layout.sort.run(device,
                  {.from = {layout.targets, layout.sources, given_.sparse.stored.values.data},
                   .to = {},
                   .type = csr.values.type,
                   .key_offsets = {csr.offsets, static_cast<int>(csr.rows) + 1, 0}},
                  {result, layout.spare, in_output.as_scratch()});
}

}  // namespace sparsebridge::impl
