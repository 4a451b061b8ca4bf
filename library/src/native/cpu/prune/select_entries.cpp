// Selecting rows, columns and diagonals of CSR: each row is counted, and then copied.
#include "native/portable/select_entries.cuh"
#include "core/error.hpp"
#include "line_loops.cuh"

namespace sparsebridge::impl {
namespace {

// Calls body(row, span) for each row of the output, with the places of its candidates in the input.
template <class Body>
void for_each_selected_row(const Candidates& candidates, const Body& body) {
  const Indices starts = candidates.starts();
  for_each_range_of_rows(candidates.rows(), [&](RangeOf<Index> range) {
    // Copies, which the compiler knows that no store changes.
    const auto [rows, own] = std::tuple(candidates.rows(), body);
    for (Index row = range.first; row < range.last; ++row) {
      const Index first = starts.data == nullptr ? rows.start(row) : starts[row];
      own(row, Span{first, first + rows.start(row + 1) - rows.start(row)});
    }
  });
}

// For each column of the input: its new number from 1, or 0 to drop it. Null if all are chosen.
ScratchIndices number_columns(const Device& device, const SelectEntries& op) {
  if (op.columns.data == nullptr) return {};
  if (op.input.columns >= Index{1} << 56) too_many("columns");
  ScratchIndices numbers(device, op.input.columns, op.output.columns >= int_max);
  device.zero(numbers.array.data, op.input.columns * numbers.array.width());
  for_each(device, op.output.columns,
           [&](Index i) { numbers.array.set(op.columns[i] - op.input.base, i + 1); });
  return numbers;
}

// The new column of each entry of the input, counted from 0, and whether the entry is kept.
template <class I, bool Renumbers>
class EntryFilter {
 public:
  EntryFilter(const SelectEntries& op, Indices numbers)
      : indices_(op.input.indices.as<I>()),
        base_(op.input.base),
        numbers_(numbers),
        lowest_(op.diagonals.lowest),
        range_(op.diagonals.highest - lowest_) {}

  [[nodiscard]] Index column(Index place) const {
    const Index old = indices_[place] - base_;
    return Renumbers ? numbers_[old] - 1 : old;
  }
  // Without branches: a diagonal below the lowest wraps round to a large number.
  [[nodiscard]] bool keeps(Index row, Index place) const {
    const Index old = indices_[place] - base_;
    if (Renumbers) return numbers_[old] != 0;
    return static_cast<std::uint64_t>(old - row) - lowest_ <= range_;
  }

 private:
  const I* indices_;
  int base_;
  Indices numbers_;
  std::uint64_t lowest_;
  std::uint64_t range_;
};

template <class Body>
void with_filter(const SelectEntries& op, Indices numbers, const Body& body) {
  with_index_type(op.input.indices, [&]<class I>(I) {
    numbers.data == nullptr ? body(EntryFilter<I, false>(op, numbers))
                            : body(EntryFilter<I, true>(op, numbers));
  });
}

void count_kept(const SelectEntries& op, const Candidates& candidates, Indices numbers,
                Index* lengths) {
  with_filter(op, numbers, [&](const auto filter) {
    for_each_selected_row(candidates, [=](Index row, Span span) {
      Index kept = 0;
      for (Index place = span.first; place < span.last; ++place) kept += filter.keeps(row, place);
      lengths[row] = kept;
    });
  });
}

template <class Value>
void copy_kept(const SelectEntries& op, const Candidates& candidates, Indices numbers,
               Indices starts, int base) {
  const auto* const from = static_cast<const Value*>(op.input.values.data);
  auto* const to = static_cast<Value*>(op.output.values.data);
  const Indices indices = op.output.indices;
  const int output_base = op.output.base;
  with_filter(op, numbers, [&](const auto filter) {
    for_each_selected_row(candidates, [=](Index row, Span span) {
      Index next = starts[row] - base;
      for (Index place = span.first; place < span.last; ++place) {
        if (!filter.keeps(row, place)) continue;
        indices.set(next, filter.column(place) + output_base);
        if (to != nullptr) to[next] = from[place];
        ++next;
      }
    });
  });
}

}  // namespace

PlanFor<SelectEntries> analyse(const Device& device, const SelectEntries& op) {
  Candidates candidates(device, op);
  ScratchIndices numbers = number_columns(device, op);
  Matrix counted = candidates.rows();
  ScratchIndices offsets;
  if (!op.keeps_whole_rows()) {
    offsets = {device, counted.rows + 1, true};
    auto* const ends = offsets.array.as<Index>();
    ends[0] = 0;
    count_kept(op, candidates, numbers.array, ends + 1);
    lengths_to_ends(device, ends + 1, counted.rows, Index{0});
    counted = csr_matrix(counted.rows, 0, device.read(ends + counted.rows), 0, offsets.array);
  }
  return make_plan<SelectEntries>(
      counted.nnz, [counted, rows = std::move(candidates), columns = std::move(numbers),
                    kept = std::move(offsets)](Context& context, const SelectEntries& now) {
        copy_indices(context.device, counted.offsets, now.output.offsets, counted.rows + 1,
                     now.output.base - counted.base);
        with_word<Word>(now.output.values.type, [&]<class Value>(Value) {
          copy_kept<Value>(now, rows, columns.array, counted.offsets, counted.base);
        });
      });
}

}  // namespace sparsebridge::impl
