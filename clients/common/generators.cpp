#include "generators.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <future>

#include "reference.hpp"

namespace clients {
namespace {

// columns_of(row, columns) appends a row's columns, in any order and perhaps more than once.
template <class ColumnsOf>
Csr<double> matrix_from_rows(int rows, int columns, const ColumnsOf& columns_of) {
  Csr<double> matrix{rows, columns, 0, {0}, {}, {}};
  std::vector<int> found;
  for (int row = 0; row < rows; ++row) {
    found.clear();
    columns_of(row, found);
    std::sort(found.begin(), found.end());
    matrix.indices.insert(matrix.indices.end(), found.begin(),
                          std::unique(found.begin(), found.end()));
    matrix.offsets.push_back(matrix.entries());
  }
  Random random(1);
  matrix.values.resize(matrix.indices.size());
  for (double& value : matrix.values) value = random.value();
  return matrix;
}

Csr<double> even_matrix(int rows, int columns, int row_length) {
  return random_matrix(rows, columns, [=](int) { return row_length; });
}

// Half of the entries are in one row.
Csr<double> huge_row_matrix() {
  return random_matrix(1 << 21, 1 << 24, [](int row) { return row == 1 << 20 ? 1 << 23 : 4; });
}

Csr<double> empty_rows_matrix() {
  Random random(5);
  return random_matrix(1 << 25, 1 << 21, [&](int) { return random.below(32) == 0 ? 16 : 0; });
}

}  // namespace

Csr<double> stencil_matrix(int side, bool with_corners, int unknowns_per_node) {
  std::vector<std::array<int, 3>> steps;
  for (int i = 0; i < 27; ++i) {
    const std::array step{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
    if (with_corners || std::abs(step[0]) + std::abs(step[1]) + std::abs(step[2]) <= 1) {
      steps.push_back(step);
    }
  }
  const int rows = side * side * side * unknowns_per_node;
  return matrix_from_rows(rows, rows, [&](int row, std::vector<int>& columns) {
    const int node = row / unknowns_per_node;
    const std::array at{node % side, node / side % side, node / side / side};
    for (const auto& step : steps) {
      const int x = at[0] + step[0];
      const int y = at[1] + step[1];
      const int z = at[2] + step[2];
      if (std::min({x, y, z}) < 0 || std::max({x, y, z}) >= side) continue;
      for (int unknown = 0; unknown < unknowns_per_node; ++unknown) {
        columns.push_back(((z * side + y) * side + x) * unknowns_per_node + unknown);
      }
    }
  });
}

Csr<double> random_matrix(int rows, int columns, const std::function<int(int)>& row_length) {
  Random random(2);
  return matrix_from_rows(rows, columns, [&](int row, std::vector<int>& found) {
    // A sorted draw with repeats from a shorter range, spread apart so that none repeats.
    const int length = std::min(row_length(row), columns);
    for (int i = 0; i < length; ++i) found.push_back(random.below(columns - length + 1));
    std::sort(found.begin(), found.end());
    for (int i = 0; i < length; ++i) found[i] += i;
  });
}

Csr<double> rmat_matrix(int scale, int edge_factor) {
  const int size = 1 << scale;
  // An edge is a row and a column; grouping them by row is a transpose of one entry per edge.
  const int edge_count = size * edge_factor;
  Csr<int> edges{
      1, size, 0, {0, edge_count}, std::vector<int>(edge_count), std::vector<int>(edge_count)};
  const auto draw_edges = [&](int first, int count) {
    Random random(3);
    random.skip(std::uint64_t{1} * first * scale);
    for (int edge = first; edge < first + count; ++edge) {
      int row = 0;
      int column = 0;
      for (int level = 0; level < scale; ++level) {
        const int draw = random.below(100);
        const int quadrant = static_cast<int>(draw >= 57) + static_cast<int>(draw >= 76) +
                             static_cast<int>(draw >= 95);
        row = row * 2 + quadrant / 2;
        column = column * 2 + quadrant % 2;
      }
      edges.indices[edge] = row;
      edges.values[edge] = column;
    }
  };
  // The draws take most of the time, so a large matrix shares them among threads.
  constexpr int share = 1 << 22;
  std::vector<std::future<void>> shares;
  for (int first = share; first < edge_count; first += share) {
    shares.push_back(
        std::async(std::launch::async, draw_edges, first, std::min(share, edge_count - first)));
  }
  draw_edges(0, std::min(share, edge_count));
  for (auto& drawn : shares) drawn.get();
  const Csr<int> by_row = host_csr_to_csc(edges);
  return matrix_from_rows(size, size, [&](int row, std::vector<int>& columns) {
    columns.assign(by_row.values.begin() + by_row.start(row),
                   by_row.values.begin() + by_row.end(row));
  });
}

const std::map<std::string, Csr<double> (*)()>& matrix_families() {
  static const std::map<std::string, Csr<double> (*)()> families{
      {"stencil", [] { return stencil_matrix(192, false, 1); }},
      {"fem", [] { return stencil_matrix(56, true, 3); }},
      {"uniform", [] { return even_matrix(1 << 21, 1 << 21, 16); }},
      {"rmat", [] { return rmat_matrix(21, 16); }},
      {"small", [] { return stencil_matrix(20, false, 1); }},
      {"huge-row", huge_row_matrix},
      {"huge-column", [] { return host_csr_to_csc(huge_row_matrix()); }},
      {"empty-rows", empty_rows_matrix},
      {"wide", [] { return even_matrix(1 << 10, 1 << 26, 1 << 14); }},
      {"tall", [] { return even_matrix(1 << 23, 64, 2); }},
      {"dense-1", [] { return even_matrix(10000, 10000, 100); }},
      {"dense-50", [] { return even_matrix(10000, 10000, 5000); }},
      {"dense-small", [] { return even_matrix(300, 300, 30); }}};
  return families;
}

std::vector<int> random_permutation(int count) {
  std::vector<int> permutation = host_identity(count);
  Random random(4);
  for (int i = count - 1; i > 0; --i) std::swap(permutation[i], permutation[random.below(i + 1)]);
  return permutation;
}

}  // namespace clients
