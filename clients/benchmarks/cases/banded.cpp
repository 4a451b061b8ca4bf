#include "banded.hpp"

#include "concurrent.hpp"
#include "generators.hpp"
#include "residuals.hpp"

namespace clients::bench::cases {
namespace {

struct Layout {
  int rows;
  int count;
  int step;    // Between the rows of one system.
  int length;  // Of a diagonal.

  [[nodiscard]] int cells() const { return rows * count; }
  [[nodiscard]] bool has_neighbour(int cell, int distance) const {
    const int column = cell / step % rows + distance;
    return column >= 0 && column < rows;
  }
};

// Every length is a multiple of 64, so each diagonal is aligned.
Layout layout_of(Systems systems, int entries, std::optional<int> chosen_rows) {
  const int rows = chosen_rows.value_or(systems == Systems::strided ? 256 : 64);
  const int unit = std::max(rows, 512);
  const int cells = (std::max(entries / 4 - 1, 0) / unit + 1) * unit;
  switch (systems) {
    case Systems::one_long: return {cells, 1, 1, cells};
    case Systems::one_matrix: return {512, cells / 512, 1, 512};
    case Systems::strided: return {rows, cells / rows, 1, cells};
    default: return {rows, cells / rows, cells / rows, cells};
  }
}

// The vendors want zeros where a diagonal leaves the matrix.
std::vector<double> random_diagonals(Layout layout, int diagonals) {
  std::vector<double> values;
  values.reserve(std::size_t{1} * diagonals * layout.length);
  Random random(10);
  for (int distance = -diagonals / 2; distance <= diagonals / 2; ++distance) {
    for (int cell = 0; cell < layout.length; ++cell) {
      const double value = random.value() + (distance == 0 ? diagonals + 1 : 0);
      values.push_back(layout.has_neighbour(cell, distance) ? value : 0);
    }
  }
  return values;
}

}  // namespace

Case banded(const Request& request, Systems systems, int diagonals, std::optional<int> rows) {
  const Layout layout = layout_of(systems, request.matrix.pattern().entries(), rows);
  const auto bands = share(random_diagonals(layout, diagonals));
  const DenseOperand b = random_dense(request.matrix, layout.rows, layout.count);
  const auto is_close = [=](const Computed& x) {
    return holds_for_each(layout.cells(), [&](int cell) {
      // A stable solve bounds the residual by the norms, which are about 1, and not row by row.
      Sum sum{0, 1};
      for (int k = 0; k < diagonals; ++k) {
        const int distance = k - diagonals / 2;
        if (!layout.has_neighbour(cell, distance)) continue;
        sum.add((*bands)[std::size_t{1} * k * layout.length + cell % layout.length],
                Sum::of(x.values[cell + distance * layout.step]));
      }
      return agree(sum, Sum::of((*b.values)[cell]), 64);
    });
  };
  return {.in = {layout.rows, layout.count, layout.cells(), {}, {}, bands},
          .out = b.result(b.rows),
          .right = b.given(),
          .is_close = is_close,
          .in_place = true};
}

}  // namespace clients::bench::cases
