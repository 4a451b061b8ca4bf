// The lists of a selection, and the triplets that an assembly plan keeps.
#include <string>

#include "core/error.hpp"
#include "counters.cuh"
#include "native/portable/select_entries.cuh"
#include "native/primitives/lines.hpp"
#include "native/primitives/marks.cuh"
#include "native/primitives/reduce.cuh"
#include "native/primitives/transform_each.cuh"
#include "ops/arrays.hpp"
#include "ops/verify.hpp"

namespace sparsebridge::impl {
namespace {

struct ListFindings {
  static constexpr unsigned lies_outside = 1;
  static constexpr unsigned does_not_rise = 2;

  Index entries;
  unsigned flags;
};

// Looks at a few neighbours of a list, and answers with the entries of their lines.
template <class I, class Offset>
struct SurveyList {
  const I* list;
  Index count;
  I lowest;
  I highest;
  const Offset* offsets;  // Null to count no entries.
  unsigned* flags;

  ON_DEVICE Index operator()(Index group) const {
    const Index first = group * loads_per_call;
    I previous = first == 0 ? -1 : list[first - 1];
    std::array<I, loads_per_call> indices;
    for (Index k = 0; k < loads_per_call; ++k) indices[k] = list[std::min(first + k, count - 1)];
    unsigned found = 0;
    for (Index k = 0; k < loads_per_call; ++k) {
      if (indices[k] < lowest || indices[k] > highest) found |= ListFindings::lies_outside;
      if (indices[k] <= previous && first + k < count) found |= ListFindings::does_not_rise;
      previous = indices[k];
    }
    if (found != 0) set_bits(flags, found);
    if (offsets == nullptr || (found & ListFindings::lies_outside) != 0) return 0;
    Index entries = 0;
    for (Index k = 0; k < loads_per_call; ++k) {
      const Index line = indices[k] - lowest;
      const Index length = offsets[line + 1] - offsets[line];
      entries += first + k < count ? length : 0;
    }
    return entries;
  }
};

void survey_list(const Device& device, Indices list, Index count, int base, Index length,
                 Indices offsets, ListFindings* findings) {
  if (list.data == nullptr || count == 0) return;
  with_index_type(list, [&]<class I>(I) {
    with_index_type(offsets, [&]<class Offset>(Offset) {
      const auto highest = static_cast<I>(std::min(length - 1 + base, list.largest()));
      const SurveyList<I, Offset> survey{list.as<I>(),         count,           base, highest,
                                         offsets.as<Offset>(), &findings->flags};
      reduce_into<Reduction::sum>(device, &findings->entries, divide_up(count, loads_per_call),
                                  survey, loads_per_call);
    });
  });
}

// Writes the candidates' offsets into `memory`, as O.
template <class O, class I>
Indices place_rows(const Device& device, const SelectEntries& op, Device::Memory& memory,
                   I* starts) {
  const Index rows = op.output.rows;
  memory = device.borrow(size_of_layout<ScannedArray<O>>(rows + 1));
  const auto lengths = carve<ScannedArray<O>>(memory.get(), rows + 1);
  O* const offsets = lengths.data();
  const I* const from = op.input.offsets.as<I>();
  const Indices list = op.rows;
  const int base = op.input.base;
  transform_each(
      device, rows,
      [=] ON_DEVICE(Index i) {
        const Index row = list[i] - base;
        return std::array<I, 2>{from[row], from[row + 1]};
      },
      [=] ON_DEVICE(Index i, std::array<I, 2> ends) {
        starts[i] = ends[0] - base;
        offsets[i] = static_cast<O>(ends[1] - ends[0]);
        if (i == 0) offsets[rows] = 0;
      });
  lengths.scan(device, rows + 1);
  return {offsets, sizeof(O) == sizeof(Index)};
}

struct HasNoNegativeIndex {
  Indices rows;
  Indices columns;

  ON_DEVICE bool operator()(Index i) const { return rows[i] >= 0 && columns[i] >= 0; }
};

void require_inside_or_negative(const Device& device, const Matrix& coo) {
  const Index bad = find_first(device, coo.nnz, [=] ON_DEVICE(Index i) {
    if (!HasNoNegativeIndex{coo.row_indices, coo.indices}(i)) return false;
    return !Entry{coo.row_of(i), coo.column_of(i), i}.lies_in(coo);
  });
  if (bad == coo.nnz) return;
  refuse("the triplet at position " + std::to_string(bad) + " has row " +
         std::to_string(read_index(device, coo.row_indices, bad)) + " and column " +
         std::to_string(read_index(device, coo.indices, bad)) + ", which lie outside the matrix");
}

void copy_marked(const Device& device, const Marks& kept, const Matrix& from, const Matrix& to,
                 Indices positions) {
  kept.for_each_marked(device, [=] ON_DEVICE(Index, Index i, Index rank) {
    to.row_indices.set(rank, from.row_indices[i]);
    to.indices.set(rank, from.indices[i]);
    positions.set(rank, i);
  });
}

}  // namespace

ListSurvey survey_lists(const Device& device, const Matrix& input, const Matrix& output,
                        Indices rows, Indices columns) {
  if (rows.data == nullptr && columns.data == nullptr) return {};
  using Both = std::array<ListFindings, 2>;
  const Device::Memory memory = device.borrow(sizeof(Both));
  auto* const findings = static_cast<ListFindings*>(memory.get());
  const auto offsets_of = [&](Format format) {
    return input.format == format && input.nnz > 0 ? input.offsets : Indices{};
  };
  device.zero(findings, sizeof(Both));
  survey_list(device, rows, output.rows, input.base, input.rows, offsets_of(Format::csr), findings);
  survey_list(device, columns, output.columns, input.base, input.columns, offsets_of(Format::csc),
              findings + 1);
  const auto [of_rows, of_columns] = device.read(static_cast<const Both*>(memory.get()));
  if ((of_rows.flags & ListFindings::lies_outside) != 0)
    require_range(device, "chosen row", rows, output.rows, input.base, input.rows);
  if ((of_columns.flags & ListFindings::lies_outside) != 0)
    require_range(device, "chosen column", columns, output.columns, input.base, input.columns);
  return {of_rows.flags == 0, of_columns.flags == 0, of_rows.entries + of_columns.entries};
}

Candidates::Candidates(const Device& device, const SelectEntries& op) : rows_(op.input) {
  if (op.rows.data == nullptr) return;
  starts_ = {device, op.output.rows, op.input.offsets.is_int64};
  with_index_type(starts_.array, [&]<class I>(I) {
    const auto place = op.candidates < int_max ? place_rows<int, I> : place_rows<Index, I>;
    rows_ = csr_matrix(op.output.rows, op.input.columns, op.candidates, 0,
                       place(device, op, offsets_, starts_.array.as<I>()));
  });
}

KeptTriplets::KeptTriplets(const Device& device, const Matrix& coo) {
  require_inside_or_negative(device, coo);
  const Borrowed<Marks> kept(device, MarkGrid{1, coo.nnz});
  kept.mark(device, HasNoNegativeIndex{coo.row_indices, coo.indices});
  const Index count = kept.read_total(device);
  const bool is_int64 = std::max(coo.rows, coo.columns) >= int_max;
  rows_ = {device, count, is_int64};
  columns_ = {device, count, is_int64};
  positions_ = {device, count, coo.nnz > int_max};
  matrix_ = coo_matrix(coo.rows, coo.columns, count, coo.base, rows_.array, columns_.array,
                       as_values(positions_.array));
  copy_marked(device, kept, coo, matrix_, positions_.array);
}

}  // namespace sparsebridge::impl
