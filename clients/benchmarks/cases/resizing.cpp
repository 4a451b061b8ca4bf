#include "resizing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "generators.hpp"

namespace clients::bench {
namespace {

void require_int(double count, const std::string& what) {
  if (count >= std::numeric_limits<int>::max()) {
    throw std::overflow_error("there would be too many " + what + " for an int");
  }
}

int nearest_count(double count) { return static_cast<int>(std::max(std::lround(count), 1L)); }

// With corners, a grid has (3 side - 2)^dimensions pairs of neighbours, each a square of unknowns.
int side_with_corners(int entries, int dimensions, int unknowns) {
  const double per_pair = unknowns * unknowns;
  const int side = nearest_count((std::pow(entries / per_pair, 1.0 / dimensions) + 2) / 3);
  require_int(per_pair * std::pow(3 * side - 2, dimensions), "entries");
  return side;
}

// It has 7 side^3 - 6 side^2 entries, which is nearly 7 (side - 2/7)^3.
Csr<double> stencil_of_size(int entries) {
  const int side = nearest_count(std::cbrt(entries / 7.0) + 2.0 / 7);
  require_int((7.0 * side - 6) * side * side, "entries");
  return stencil_matrix(side, false, 1);
}

Csr<double> uniform_of_size(int entries) {
  const int rows = nearest_count(entries / 16.0);
  require_int(16.0 * rows, "entries");
  return random_matrix(rows, rows, [](int) { return 16; });
}

// The scale doubles the size at each step, so the edge factor, from 11 to 23, does the rest.
Csr<double> rmat_of_size(int entries) {
  // A fit to the share of edges that are duplicates: 18% at scale 12, and 3.5% at scale 21.
  const double duplicates = std::min(3.2 * std::pow(entries, -0.26), 0.5);
  const double edges = entries / (1 - duplicates);
  const int scale = nearest_count(std::log2(edges / 16));
  const int edge_factor = nearest_count(std::ldexp(edges, -scale));
  require_int(std::ldexp(edge_factor, scale), "edges");
  return rmat_matrix(scale, edge_factor);
}

// The window spans as many planes of the grid as at the family's own size.
Csr<double> mesh_of_size(int entries) {
  const int side = side_with_corners(entries, 3, 2);
  return mesh_matrix(side, 2, nearest_count(20'000.0 * side * side / (64 * 64)));
}

// A node draws 5.4 entries, of which 5.25 are distinct.
Csr<double> circuit_of_size(int entries) {
  const int nodes = nearest_count(entries / 5.25);
  require_int(5.41 * nodes, "edges");
  return circuit_matrix(nodes);
}

template <class T>
Csr<T> repeated_csr(const Csr<T>& one, int entries) {
  const int copies = one.entries() == 0 ? 1 : std::max(entries / one.entries(), 1);
  require_int(1.0 * copies * one.rows, "rows");
  require_int(1.0 * copies * one.columns, "columns");
  Csr<T> all{copies * one.rows, copies * one.columns, 0, {0}, {}, {}};
  all.offsets.reserve(all.rows + 1);
  all.indices.reserve(copies * one.indices.size());
  all.values.reserve(copies * one.values.size());
  for (int copy = 0; copy < copies; ++copy) {
    for (int row = 0; row < one.rows; ++row) all.offsets.push_back(all.entries() + one.end(row));
    for (const int column : one.indices) all.indices.push_back(copy * one.columns + column);
    all.values.insert(all.values.end(), one.values.begin(), one.values.end());
  }
  return all;
}

}  // namespace

std::optional<Csr<double>> family_of_size(const std::string& name, int entries) {
  if (name == "stencil") return stencil_of_size(entries);
  if (name == "fem") return stencil_matrix(side_with_corners(entries, 3, 3), true, 3);
  if (name == "uniform") return uniform_of_size(entries);
  if (name == "rmat") return rmat_of_size(entries);
  if (name == "plane") return plane_matrix(side_with_corners(entries, 2, 1));
  if (name == "mesh") return mesh_of_size(entries);
  if (name == "circuit") return circuit_of_size(entries);
  return std::nullopt;
}

AnyCsr repeated(const AnyCsr& matrix, int entries) {
  return std::visit([&](const auto& csr) -> AnyCsr { return repeated_csr(csr, entries); }, matrix);
}

}  // namespace clients::bench
