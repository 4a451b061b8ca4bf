#include <algorithm>
#include <numeric>

#include "core/error.hpp"
#include "native/primitives/schedule.hpp"

namespace sparsebridge::impl {
namespace {

// A matrix whose index arrays have been copied to the host.
class HostPattern {
 public:
  HostPattern(const Device& device, const Matrix& matrix) : matrix_(matrix) {
    download(device, matrix_.offsets, matrix.lines() + 1);
    download(device, matrix_.row_indices, matrix.nnz);
    download(device, matrix_.indices, matrix.nnz);
  }

  [[nodiscard]] const Matrix& get() const { return matrix_; }

 private:
  void download(const Device& device, Indices& array, Index count) {
    if (array.data == nullptr || count == 0) return;
    const std::size_t bytes = ((count - 1) * array.stride + 1) * array.width();
    void* const copy =
        copies_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(bytes)).get();
    device.download(copy, array.data, bytes);
    array.data = copy;
  }

  Matrix matrix_;
  std::vector<std::unique_ptr<std::byte[]>> copies_;
};

struct HostDependencies {
  std::vector<Span> spans;
  std::vector<Index> diagonals;
  std::vector<Index> indices;  // These two only once it is transposed.
  std::vector<Index> entries;

  HostDependencies(const Matrix& matrix, bool is_lower)
      : spans(matrix.lines()), diagonals(matrix.lines()) {
    Span whole{0, 0};
    for (Index line = 0; line < std::ssize(spans); ++line) {
      whole.first = whole.last;
      if (matrix.format != Format::coo) whole.last = matrix.start(line + 1);
      while (matrix.format == Format::coo && whole.last < matrix.nnz &&
             matrix.row_of(whole.last) <= line)
        ++whole.last;
      const Index edge = first_from(matrix, whole, line);
      diagonals[line] = diagonal_of(matrix, line, {edge, std::min(edge + 1, whole.last)});
      spans[line] = is_lower ? Span{whole.first, edge}
                             : Span{diagonals[line] < 0 ? edge : edge + 1, whole.last};
      if (const auto [first, last] = spans[line];
          first < last &&
          (matrix.column_of(first) < 0 || matrix.column_of(last - 1) >= matrix.lines()))
        refuse("the matrix has a column index that is out of range");
    }
  }

  // A counting sort by column.
  void transpose(const Matrix& matrix) {
    std::vector<Span> columns(spans.size());
    for (const Span span : spans) {
      for (Index entry = span.first; entry < span.last; ++entry)
        ++columns[matrix.column_of(entry)].last;
    }
    Index terms = 0;
    for (Span& column : columns) terms += std::exchange(column, {terms, terms}).last;
    indices.resize(terms);
    entries.resize(terms);
    for (Index line = 0; line < std::ssize(spans); ++line) {
      for (Index entry = spans[line].first; entry < spans[line].last; ++entry) {
        const Index term = columns[matrix.column_of(entry)].last++;
        indices[term] = line + matrix.base;
        entries[term] = entry;
      }
    }
    spans = std::move(columns);
  }
};

// Fills in all of `levels` that is on the host, and returns the order.
std::vector<Index> sort_by_level(const std::vector<Span>& spans, Indices indices, int base,
                                 Levels& levels) {
  levels.lines = std::ssize(spans);
  std::vector<Index> level_of(spans.size());
  for (Index step = 0; step < levels.lines; ++step) {
    const Index line = levels.goes_forwards ? step : levels.lines - 1 - step;
    Index level = 0;
    for (Index term = spans[line].first; term < spans[line].last; ++term)
      level = std::max(level, level_of[indices[term] - base] + 1);
    level_of[line] = level;
    levels.terms += spans[line].last - spans[line].first;
  }
  levels.starts.resize(*std::max_element(level_of.begin(), level_of.end()) + 2);
  for (const Index level : level_of) ++levels.starts[level];
  std::partial_sum(levels.starts.begin(), levels.starts.end(), levels.starts.begin());
  std::vector<Index> order(spans.size());
  for (Index line = levels.lines - 1; line >= 0; --line)
    order[--levels.starts[level_of[line]]] = line;
  return order;
}

}  // namespace

template <class T>
T* Schedule::keep(const Device& device, const std::vector<T>& array) {
  if (array.empty()) return nullptr;
  void* const memory = memory_.emplace_back(device.allocate(sizeof(T) * array.size())).get();
  device.upload(memory, array.data(), sizeof(T) * array.size());
  return static_cast<T*>(memory);
}

Schedule::Schedule(const Device& device, const Matrix& matrix, bool is_lower, bool is_transposed) {
  const HostPattern pattern(device, matrix);
  HostDependencies found(pattern.get(), is_lower);
  if (is_transposed) found.transpose(pattern.get());
  levels_.goes_forwards = is_lower != is_transposed;
  const Indices indices =
      is_transposed ? Indices{found.indices.data(), true} : pattern.get().indices;
  levels_.order = keep(device, sort_by_level(found.spans, indices, matrix.base, levels_));
  levels_.device_starts = keep(device, levels_.starts);
  dependencies_ = {keep(device, found.spans), keep(device, found.diagonals),
                   is_transposed ? Indices{keep(device, found.indices), true} : matrix.indices,
                   matrix.base, keep(device, found.entries)};
}

}  // namespace sparsebridge::impl
