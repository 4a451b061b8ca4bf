// SDDMM: a product of dense matrices, at the entries of a sparse one.
#include <algorithm>

#include "concurrent.hpp"
#include "ell_formats.hpp"
#include "narrow.hpp"

namespace clients::bench::cases {
namespace {

constexpr std::size_t most_dense_values = std::size_t{1} << 31;

// Of the rows of A and the columns of B, the share that an entry names.
double used_share(const Csr<double>& csr) {
  std::vector<char> used(std::size_t{1} * csr.rows + csr.columns);
  for (int row = 0; row < csr.rows; ++row) used[row] = csr.end(row) > csr.start(row) ? 1 : 0;
  for (const int column : csr.indices) used[csr.rows + column] = 1;
  return static_cast<double>(std::ranges::count(used, 1)) / used.size();
}

// The right operand holds the rows of A, and then the columns of B.
Case sampled(const Request& request, SparseOperand c, int depth) {
  const std::size_t lines = std::size_t{1} * c.csr->rows + c.csr->columns;
  if (lines * depth > most_dense_values) throw Unsuitable("the dense factors would be too large");
  const Scalar scalar = request.scalar;
  const HostArray factors = random_values(request.matrix, scalar, lines * depth);
  const std::size_t size = c.csr->entries();
  c.given.values = {};
  const auto is_close = [=](const Computed& result) {
    const Csr<double>& csr = *c.csr;
    const auto found = unblocked(c, widened(reader(scalar, result.values), size).data());
    const ReadValues read = reader(scalar, factors.storage().first);
    return holds_for_each(csr.rows, [&](std::size_t row) {
      thread_local std::vector<double> a, b;
      a.resize(depth);
      b.resize(depth);
      read(row * depth, 1, a);
      for (int entry = csr.start(row); entry < csr.end(row); ++entry) {
        read((std::size_t{1} * csr.rows + csr.indices[entry]) * depth, 1, b);
        Sum wanted{};
        for (int k = 0; k < depth; ++k) wanted.add(a[k], Sum::of(b[k]));
        if (!agree(wanted, Sum::of(found[entry]), depth, rounding_of(scalar))) return false;
      }
      return true;
    });
  };
  return {.in = c.given,
          .out = {.values = unwritten(scalar, size)},
          .floor = {.right = {0, 0, used_share(*c.csr)}},
          .right = {.rows = static_cast<int>(lines), .columns = depth, .values = factors},
          .is_close = is_close};
}

}  // namespace

Case sddmm(const Request& request, int depth) { return sampled(request, in_csr(request), depth); }

Case sddmm_bsr(const Request& request) {
  const TestMatrix full = with_full_blocks(request);
  return sampled(request, in_blocks(request.on(full)), 64);
}

}  // namespace clients::bench::cases
