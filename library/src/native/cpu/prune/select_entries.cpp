// Selecting rows, columns and diagonals of CSR: each row is counted, and then copied.
#include "native/portable/select_entries.cuh"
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

// The new column of each entry of the input, counted from 0, and whether the entry is kept.
template <class I, bool Renumbers>
class EntryFilter {
 public:
  EntryFilter(const SelectEntries& op, ChosenColumns chosen)
      : indices_(op.input.indices.as<I>()),
        base_(op.input.base),
        chosen_(chosen),
        lowest_(op.diagonals.lowest),
        range_(op.diagonals.highest - lowest_) {}

  [[nodiscard]] Index column(Index place) const {
    const Index old = indices_[place] - base_;
    return Renumbers ? chosen_.new_number(old) : old;
  }
  // Without branches: a diagonal below the lowest wraps round to a large number.
  [[nodiscard]] bool keeps(Index row, Index place) const {
    const Index old = indices_[place] - base_;
    if (Renumbers) return chosen_.has(old);
    return static_cast<std::uint64_t>(old - row) - lowest_ <= range_;
  }

 private:
  const I* indices_;
  int base_;
  ChosenColumns chosen_;
  std::uint64_t lowest_;
  std::uint64_t range_;
};

template <class Body>
void with_filter(const SelectEntries& op, ChosenColumns chosen, const Body& body) {
  with_index_type(op.input.indices, [&]<class I>(I) {
    chosen.has_all() ? body(EntryFilter<I, false>(op, chosen))
                     : body(EntryFilter<I, true>(op, chosen));
  });
}

void count_kept(const SelectEntries& op, const Candidates& candidates, ChosenColumns chosen,
                Index* lengths) {
  with_filter(op, chosen, [&](const auto filter) {
    for_each_selected_row(candidates, [=](Index row, Span span) {
      Index kept = 0;
      for (Index place = span.first; place < span.last; ++place) kept += filter.keeps(row, place);
      lengths[row] = kept;
    });
  });
}

template <class Value>
void copy_kept(const SelectEntries& op, const Candidates& candidates, ChosenColumns chosen,
               Indices starts, int base) {
  const auto* const from = static_cast<const Value*>(op.input.values.data);
  auto* const to = static_cast<Value*>(op.output.values.data);
  const Indices indices = op.output.indices;
  const int output_base = op.output.base;
  with_filter(op, chosen, [&](const auto filter) {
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
  NumberedColumns numbers(device, op);
  Matrix counted = candidates.rows();
  ScratchIndices offsets;
  if (!op.keeps_whole_rows()) {
    offsets = {device, counted.rows + 1, true};
    auto* const ends = offsets.array.as<Index>();
    ends[0] = 0;
    count_kept(op, candidates, numbers.get(), ends + 1);
    lengths_to_ends(device, ends + 1, counted.rows, Index{0});
    counted = csr_matrix(counted.rows, 0, device.read(ends + counted.rows), 0, offsets.array);
  }
  return make_plan<SelectEntries>(
      counted.nnz, [counted, rows = std::move(candidates), columns = std::move(numbers),
                    kept = std::move(offsets)](Context& context, const SelectEntries& now) {
        copy_indices(context.device, counted.offsets, now.output.offsets, counted.rows + 1,
                     now.output.base - counted.base);
        with_word<Word>(now.output.values.type, [&]<class Value>(Value) {
          copy_kept<Value>(now, rows, columns.get(), counted.offsets, counted.base);
        });
      });
}

}  // namespace sparsebridge::impl
