#include "residuals.hpp"

#include <limits>

#include "concurrent.hpp"
#include "generators.hpp"

namespace clients::bench {
namespace {

// Far from 0, so that no column goes unseen.
Sum probe(int column) { return Sum::of(2 + Random(column).value()); }

int length(const Csr<double>& csr, int row) { return csr.end(row) - csr.start(row); }

// A row of a dense matrix, times the probe.
Sum dense_row(const HostMatrix& shape, const ReadValues& read, std::size_t row) {
  thread_local std::vector<double> values;
  values.resize(shape.columns);
  shape.block.row_major ? read(row * shape.columns, 1, values) : read(row, shape.rows, values);
  Sum sum{};
  for (int column = 0; column < shape.columns; ++column) sum.add(values[column], probe(column));
  return sum;
}

Sum sparse_row(const Csr<double>& csr, int row) {
  Sum sum{};
  for (int entry = csr.start(row); entry < csr.end(row); ++entry) {
    sum.add(csr.values[entry], probe(csr.indices[entry]));
  }
  return sum;
}

// A X = Y, where X and Y have the order and the columns of `like`.
bool maps(const Csr<double>& a, bool only_lower, const DenseOperand& like, const ReadValues& x,
          const ReadValues& y, Rounding rounding = {}) {
  const HostMatrix x_shape = like.result(a.columns);
  const HostMatrix y_shape = like.result(a.rows);
  const auto probed = std::make_unique_for_overwrite<Sum[]>(a.columns);
  for_each_index(a.columns, [&](int row) { probed[row] = dense_row(x_shape, x, row); });
  return holds_for_each(a.rows, [&](int row) {
    Sum sum{};
    for (int entry = a.start(row); entry < a.end(row); ++entry) {
      if (only_lower && a.indices[entry] > row) break;
      sum.add(a.values[entry], probed[a.indices[entry]]);
    }
    return agree(sum, dense_row(y_shape, y, row), length(a, row) + like.columns, rounding);
  });
}

bool has_rows(const Computed& c, const std::vector<int>& offsets, int columns, const Csr<double>& a,
              const std::function<Sum(int row)>& wanted) {
  if (!std::equal(offsets.begin(), offsets.end(), c.offsets)) return false;
  return holds_for_each(a.rows, [&](int row) {
    Sum sum{};
    int last = -1;
    for (int entry = offsets[row]; entry < offsets[row + 1]; ++entry) {
      if (c.indices[entry] <= last) return false;
      sum.add(c.values[entry], probe(last = c.indices[entry]));
    }
    const std::size_t terms = offsets[row + 1] - offsets[row];
    return last < columns && agree(sum, wanted(row), terms + length(a, row));
  });
}

// Calls visit(i, j) for the entries i of one run and j of another that have the same column.
template <class Visit>
void for_each_match(const int* columns, int i, int i_end, int j, int j_end, const Visit& visit) {
  while (i < i_end && j < j_end) {
    const int step = columns[i] - columns[j];
    if (step == 0) visit(i, j);
    i += static_cast<int>(step <= 0);
    j += static_cast<int>(step >= 0);
  }
}

}  // namespace

bool agree(Sum first, Sum second, std::size_t terms, Rounding rounding) {
  const double error = (terms + 8) * rounding.addition + rounding.storing;
  const double bound =
      error * (first.magnitude + second.magnitude) + std::numeric_limits<double>::min();
  return std::isfinite(bound) && std::abs(first.value - second.value) <= bound;
}

bool is_product(const Csr<double>& a, const DenseOperand& b, const double* c) {
  return maps(a, false, b, reader_of<double>(b.values->data()), reader_of<double>(c));
}

bool is_product(const Csr<double>& a, const DenseOperand& like, const ReadValues& b,
                const ReadValues& c, Rounding rounding) {
  return maps(a, false, like, b, c, rounding);
}

bool is_solution(const Csr<double>& a, const DenseOperand& b, const double* x) {
  return maps(a, true, b, reader_of<double>(x), reader_of<double>(b.values->data()));
}

bool is_sum(const Csr<double>& a, const Csr<double>& b, const std::vector<int>& offsets,
            const Computed& c) {
  return has_rows(c, offsets, a.columns, a, [&](int row) {
    Sum sum = sparse_row(a, row);
    sum.add(1, sparse_row(b, row));
    return sum;
  });
}

bool is_product(const Csr<double>& a, const Csr<double>& b, const std::vector<int>& offsets,
                const Computed& c) {
  std::vector<Sum> probed(b.rows);
  for_each_index(b.rows, [&](int row) { probed[row] = sparse_row(b, row); });
  return has_rows(c, offsets, b.columns, a, [&](int row) {
    Sum sum{};
    for (int entry = a.start(row); entry < a.end(row); ++entry) {
      sum.add(a.values[entry], probed[a.indices[entry]]);
    }
    return sum;
  });
}

bool is_incomplete_lu(const Csr<double>& a, const double* factors) {
  const int* const columns = a.indices.data();
  return holds_for_each(a.rows, [&](int row) {
    const int first = a.start(row);
    const int end = a.end(row);
    thread_local std::vector<Sum> product;
    product.assign(end - first, Sum{});
    Sum* const sums = product.data();
    for (int entry = first; entry < end && columns[entry] <= row; ++entry) {
      const int k = columns[entry];
      const double lower = k == row ? 1 : factors[entry];
      const int pivot = std::lower_bound(columns + a.start(k), columns + a.end(k), k) - columns;
      for_each_match(columns, entry, end, pivot, a.end(k),
                     [&](int i, int j) { sums[i - first].add(lower, Sum::of(factors[j])); });
    }
    for (int entry = first; entry < end; ++entry) {
      if (!agree(sums[entry - first], Sum::of(a.values[entry]), end - first)) return false;
    }
    return true;
  });
}

bool is_incomplete_cholesky(const Csr<double>& a, const double* factor) {
  const int* const columns = a.indices.data();
  return holds_for_each(a.rows, [&](int row) {
    for (int entry = a.start(row); entry < a.end(row) && columns[entry] <= row; ++entry) {
      const int k = columns[entry];
      Sum sum{};
      for_each_match(columns, a.start(row), entry + 1, a.start(k), a.end(k),
                     [&](int i, int j) { sum.add(factor[i], Sum::of(factor[j])); });
      if (!agree(sum, Sum::of(a.values[entry]), length(a, row))) return false;
    }
    return true;
  });
}

}  // namespace clients::bench
