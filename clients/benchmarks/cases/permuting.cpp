#include "permuting.hpp"

#include <algorithm>
#include <numeric>

#include "concurrent.hpp"
#include "generators.hpp"

namespace clients::bench {
namespace {

constexpr std::size_t rows_a_piece = 1 << 12;

// From a stream of its own, so that it is unrelated to the order in which the sorts get entries.
std::vector<int> draw_places(int count, Random& random) {
  std::vector<int> places(count);
  std::iota(places.begin(), places.end(), 0);
  for (int i = 1; i < count; ++i) std::swap(places[i], places[random.below(i + 1)]);
  return places;
}

template <class T>
Csr<T> permuted_csr(const Csr<T>& from) {
  Random random(10);
  const std::vector<int> new_row = draw_places(from.rows, random);
  const std::vector<int> new_column =
      from.rows == from.columns ? new_row : draw_places(from.columns, random);
  Csr<T> to = from;
  for (int row = 0; row < from.rows; ++row) {
    to.offsets[new_row[row] + 1] = from.end(row) - from.start(row);
  }
  std::partial_sum(to.offsets.begin(), to.offsets.end(), to.offsets.begin());
  for_each_piece(from.rows, rows_a_piece, [&](std::size_t, std::size_t first, std::size_t end) {
    std::vector<std::pair<int, int>> found;  // The new column, and the entry.
    for (int row = static_cast<int>(first); row < static_cast<int>(end); ++row) {
      found.clear();
      for (int entry = from.start(row); entry < from.end(row); ++entry) {
        found.emplace_back(new_column[from.indices[entry]], entry);
      }
      std::sort(found.begin(), found.end());
      int place = to.start(new_row[row]);
      for (const auto& [column, entry] : found) {
        to.indices[place] = column;
        to.values[place++] = from.values[entry];
      }
    }
  });
  return to;
}

}  // namespace

AnyCsr permuted(const AnyCsr& matrix) {
  return std::visit([](const auto& csr) -> AnyCsr { return permuted_csr(csr); }, matrix);
}

}  // namespace clients::bench
