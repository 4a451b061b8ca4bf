// Sums and products of two sparse matrices.
#include <algorithm>
#include <climits>
#include <numeric>

#include "concurrent.hpp"
#include "residuals.hpp"

namespace clients::bench::cases {
namespace {

// Of a thinned product. One thread of Eigen takes seconds over this many.
constexpr std::size_t most_multiplications = 1 << 24;
// Of a whole square. cuSPARSE needs half of an H100's memory for about this many.
constexpr std::size_t most_in_a_square = 4'000'000'000;

// From the length of each row, which stands where the row's end will.
std::vector<int> offsets_from(std::vector<int> lengths) {
  if (std::reduce(lengths.begin(), lengths.end(), 0L) > INT_MAX) {
    throw Unsuitable("the result would have too many entries");
  }
  std::partial_sum(lengths.begin(), lengths.end(), lengths.begin());
  return lengths;
}

HostMatrix sparse_result(const Shared<std::vector<int>>& offsets, int columns) {
  const int entries = offsets->back();
  return {static_cast<int>(offsets->size()) - 1,
          columns,
          entries,
          offsets,
          HostArray::unwritten<int>(entries),
          HostArray::unwritten<double>(entries)};
}

// Every k-th row, with k odd so as not to follow the bits of R-MAT's rows, and raised until the
// product with the whole matrix is small enough.
Csr<double> left_factor(const Csr<double>& csr) {
  for (long stride = 1; stride / 2 < csr.rows; stride += 2 * (1 + stride / 16)) {
    Csr<double> rows{0, csr.columns, 0, {0}, {}, {}};
    std::size_t multiplications = 0;
    for (long row = stride / 2; row < csr.rows && multiplications <= most_multiplications;
         row += stride, ++rows.rows) {
      for (int entry = csr.start(row); entry < csr.end(row); ++entry) {
        const int column = rows.indices.emplace_back(csr.indices[entry]);
        rows.values.push_back(csr.values[entry]);
        multiplications += csr.end(column) - csr.start(column);
      }
      rows.offsets.push_back(rows.entries());
    }
    if (multiplications > 0 && multiplications <= most_multiplications) return rows;
  }
  throw Unsuitable("the product would be empty or too large");
}

std::size_t count_multiplications(const Csr<double>& a, const Csr<double>& b) {
  return std::transform_reduce(a.indices.begin(), a.indices.end(), std::size_t{0}, std::plus{},
                               [&](int k) -> std::size_t { return b.end(k) - b.start(k); });
}

std::vector<int> product_offsets(const Csr<double>& a, const Csr<double>& b) {
  std::vector<int> lengths(a.rows + 1);
  for_each_piece(a.rows, a.rows / (4 * most_workers()) + 1,
                 [&](std::size_t, std::size_t first, std::size_t end) {
                   std::vector<int> last_row(b.columns, -1);
                   for (auto row = static_cast<int>(first); row < static_cast<int>(end); ++row) {
                     int length = 0;
                     for (int entry = a.start(row); entry < a.end(row); ++entry) {
                       const int k = a.indices[entry];
                       for (int other = b.start(k); other < b.end(k); ++other)
                         length += std::exchange(last_row[b.indices[other]], row) == row ? 0 : 1;
                     }
                     lengths[row + 1] = length;
                   }
                 });
  return offsets_from(std::move(lengths));
}

}  // namespace

// A plus its transpose.
Case csrgeam2(const Request& request) {
  const SparseOperand a = square_csr(request);
  const SparseOperand b = transposed(request);
  std::vector<int> lengths(a.csr->rows + 1);
  for_each_index(a.csr->rows, [&](int row) {
    thread_local std::vector<int> columns;
    columns.clear();
    const auto left = a.csr->indices.begin();
    const auto right = b.csr->indices.begin();
    std::set_union(left + a.csr->start(row), left + a.csr->end(row), right + b.csr->start(row),
                   right + b.csr->end(row), std::back_inserter(columns));
    lengths[row + 1] = columns.size();
  });
  const auto offsets = share(offsets_from(std::move(lengths)));
  return {.in = a.given,
          .out = sparse_result(offsets, a.csr->columns),
          .right = b.given,
          .is_close = [=](const Computed& c) { return is_sum(*a.csr, *b.csr, *offsets, c); }};
}

Case spgemm(const Request& request, LeftFactor left) {
  const auto b = square_csr(request).csr;
  const auto a =
      left == whole ? b : request.matrix.shared("left factor", [&] { return left_factor(*b); });
  const std::size_t multiplications = count_multiplications(*a, *b);
  if (multiplications > most_in_a_square) throw Unsuitable("the square would be too much work");
  const auto offsets = request.matrix.shared(left == whole ? "square" : "thinned product",
                                             [&] { return product_offsets(*a, *b); });
  // Only the rows of B that A names are read, at 12 bytes a multiplication.
  const double read =
      std::min(1.0, 12.0 * multiplications / (12.0 * b->entries() + 4.0 * (b->rows + 1)));
  return {.in = host_matrix(a),
          .out = sparse_result(offsets, b->columns),
          .floor = {.right = {read, read, read}},
          .right = host_matrix(b),
          .is_close = [=](const Computed& c) { return is_product(*a, *b, *offsets, c); }};
}

// Only the values of the result are written again.
Case spgemm_reuse(const Request& request, LeftFactor left) {
  Case result = spgemm(request, left);
  result.floor.out = {0, 0, 1};
  return result;
}

}  // namespace clients::bench::cases
