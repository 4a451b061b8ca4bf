// Solves with the lower triangle of a symmetric matrix, and its incomplete factorisations.
#include "residuals.hpp"

namespace clients::bench::cases {
namespace {

// Beyond these, a call would take a second or more.
constexpr int most_levels = 500'000;
constexpr double most_merged_entries = 5e9;

enum class Work { solve, factorisation };

void require_short(const Csr<double>& csr, Work work) {
  std::vector<int> levels(csr.rows, 1);
  double merged_entries = 0;
  for (int row = 0; row < csr.rows; ++row) {
    for (int entry = csr.start(row); csr.indices[entry] < row; ++entry) {
      const int k = csr.indices[entry];
      levels[row] = std::max(levels[row], levels[k] + 1);
      if (work == Work::factorisation) merged_entries += csr.end(k) - csr.start(k);
    }
    if (levels[row] > most_levels) throw Unsuitable("the chain of dependencies is too long");
    if (merged_entries > most_merged_entries) throw Unsuitable("too many rows wait for long ones");
  }
}

}  // namespace

Case solve(const Request& request, MakeOperand* make, int columns, Placement placement) {
  const SparseOperand a = make(request);
  require_short(*a.csr, Work::solve);
  const DenseOperand b = random_dense(request.matrix, a.csr->rows, columns);
  const auto is_close = [a, b](const Computed& x) { return is_solution(*a.csr, b, x.values); };
  return {a.given, b.result(b.rows),     {{1, 0.5, 0.5}}, b.given(), is_close,
          0,       placement == in_place};
}

Case factorise(const Request& request, MakeOperand* make, Factors kind) {
  const SparseOperand a = make(request);
  require_short(*a.csr, Work::factorisation);
  const auto is_right = kind == lu ? is_incomplete_lu : is_incomplete_cholesky;
  const auto is_close = [=](const Computed& found) {
    return a.given.block.size() == 1 ? is_right(*a.csr, found.values)
                                     : is_right(*a.csr, unblocked(a, found.values).get());
  };
  const HostMatrix factors{.values = HostArray::unwritten<double>(a.given.values.size())};
  const Passes passes = kind == lu ? Passes{} : Passes{0.5, 0.5, 0.5};
  return {.in = a.given,
          .out = factors,
          .floor = {passes, passes},
          .is_close = is_close,
          .in_place = true};
}

}  // namespace clients::bench::cases
