// A counting sort by column, in one of two ways. Neither has counters for each thread and column.
//
// Where neighbouring rows keep to a narrow span of columns, as in a solver's matrix, entries go
// straight to their places: each thread counts only over its own span. Otherwise every such write
// would miss the cache, so the entries are first split into bands of columns.
#include "ops/sort.hpp"

#include "native/portable/fallbacks.hpp"
#include "native/primitives/cpu/bands.hpp"
#include "native/primitives/cpu/column_span.hpp"
#include "native/primitives/cpu/scan.hpp"
#include "native/primitives/views.hpp"

namespace sparsebridge::impl {
namespace {

struct TransposeLayout {
  std::size_t spare_ints;
  int* spare;  // The records of the bands, or the counters of the spans.
  Bands bands;

  TransposeLayout(Carver& carver, const Transpose& op)
      : spare_ints(op.input.nnz * record_width(op.input.values.type) / sizeof(int)),
        spare(carver.take<int>(spare_ints)),
        bands(carver, static_cast<int>(op.input.nnz)) {}
};

template <class I>
struct Views {
  CsrView<I> input;
  CsrView<I> output;
};

// Calls visit(record, position) for each entry of the range. The key is its column, from 0,
// and the tag its row in the output's base.
template <class Value, class I, class Visit>
void for_each_entry(const Views<I>& op, Range entries, const Visit visit) {
  const CsrView<I> csr = op.input;
  const int base = op.output.base;
  auto row = static_cast<int>(
      first_where(csr.rows, [&](Index line) { return csr.start(line + 1) > entries.first; }));
  for (int i = entries.first; i < entries.last; ++row) {
    for (const int end = std::min(csr.start(row + 1), entries.last); i < end; ++i) {
      visit(Record<Value>{csr.column(i), row + base, load<Value>(csr.values, i)}, i);
    }
  }
}

template <class Value, class I>
void prefetch_entry(const CsrView<I>& output, int place) {
  __builtin_prefetch(output.indices + place, 1);
  if (!std::is_empty_v<Value>) __builtin_prefetch(static_cast<Value*>(output.values) + place, 1);
}

// One thread's entries, the columns that they lie in, and a counter for each of those.
struct Span {
  Range entries;
  Range columns;
  int* counters;
};

struct Spans {
  std::array<Span, most_parts> list;
  int count;
};

// None unless they are narrow, and their counters fit the workspace.
template <class I>
Spans find_spans(const Device& device, const Views<I>& op, const TransposeLayout& layout) {
  const int parts = part_count(op.input.nnz);
  std::array<Range, most_parts> columns{};
  const auto are_narrow = [&](int longest_sample) {
    for_each_part(parts, [&](int part) {
      const auto [first, last] = part_of(op.input.nnz, part, parts);
      columns[part] = column_span(op.input.indices, op.input.base,
                                  Range{first, first + std::min(last - first, longest_sample)});
    });
    Index width = 0;
    for (int part = 0; part < parts; ++part) width += columns[part].last - columns[part].first;
    return width <= std::min(Index{op.input.nnz}, Index{parts} << 20);
  };
  if (!are_narrow(256)) return {};
  Spans spans{{}, std::min(device.processors(), parts)};
  if (spans.count == 1 && op.input.columns <= op.input.nnz) {
    spans.list[0] = {{0, op.input.nnz}, {0, op.input.columns}, layout.spare};
    return spans;
  }
  if (!are_narrow(op.input.nnz)) return {};
  std::size_t used = 0;
  for (int i = 0; i < spans.count; ++i) {
    const auto [first, last] = part_of(parts, i, spans.count);
    Range hull = columns[first];
    for (int part = first; part < last; ++part) {
      hull = {std::min(hull.first, columns[part].first), std::max(hull.last, columns[part].last)};
    }
    const Range entries{part_of(op.input.nnz, first, parts).first,
                        part_of(op.input.nnz, last - 1, parts).last};
    spans.list[i] = {entries, hull, layout.spare + used};
    used += hull.last - hull.first;
    if (used > layout.spare_ints) return {};
  }
  return spans;
}

// Writes the offsets, and leaves in each counter the place of its span's first entry in the column.
template <class I>
void count_in_spans(const Device& device, const Views<I>& op, const Spans& spans) {
  const I base = op.output.base;
  I* const offsets = op.output.offsets;
  for_each_part(spans.count, [&](int part) {
    const auto [entries, columns, counters] = spans.list[part];
    const I* const indices = op.input.indices;
    const int first_index = columns.first + op.input.base;
    std::fill_n(counters, columns.last - columns.first, 0);
    for (int i = entries.first; i < entries.last; ++i) ++counters[indices[i] - first_index];
  });
  // From the last span to the first.
  const auto for_each_counter = [&](Range within, const auto visit) {
    for (int part = spans.count - 1; part >= 0; --part) {
      const auto [entries, columns, counters] = spans.list[part];
      const int last = std::min(columns.last, within.last);
      for (int column = std::max(columns.first, within.first); column < last; ++column) {
        visit(offsets[column], counters[column - columns.first]);
      }
    }
  };
  for_each_range(op.input.columns, [&](Range columns) {
    std::fill(offsets + columns.first, offsets + columns.last, 0);
    for_each_counter(columns, [](I& length, int count) { length += count; });
  });
  lengths_to_ends(device, offsets, op.input.columns, base);
  for_each_range(op.input.columns, [&](Range columns) {
    for_each_counter(
        columns, [base](I& end, int& count) { count = static_cast<int>((end -= count) - base); });
  });
}

template <class Value, class I>
void place_span(const Views<I>& op, const Span span) {
  const auto place = [span, output = op.output](const Record<Value> record) {
    const int next = span.counters[record.key - span.columns.first]++;
    output.indices[next] = record.tag;
    store(output.values, next, record.value);
  };
  // Each entry of a row is a stream of writes, and the processor follows only a few by itself.
  constexpr int most_streams = 12;
  constexpr int lookahead = 48;
  const auto [first, last] = span.entries;
  const bool has_long_rows = op.input.nnz / op.input.rows > most_streams;
  const int middle = has_long_rows ? std::max(first, last - lookahead) : first;
  const int first_index = span.columns.first + op.input.base;
  for_each_entry<Value>(
      op, {first, middle},
      [=, output = op.output, ahead = op.input.indices + std::min(lookahead, op.input.nnz)](
          const Record<Value> record, int i) {
        prefetch_entry<Value>(output, span.counters[ahead[i] - first_index]);
        place(record);
      });
  for_each_entry<Value>(op, {middle, last}, [place](Record<Value> record, int) { place(record); });
}

// The band's own offsets serve as its counters.
template <class Value, class I>
void place_band(const Record<Value>* records, const Band band, const CsrView<I> output) {
  I* const offsets = output.offsets;
  std::fill(offsets + band.keys.first, offsets + band.keys.last, 0);
  for (int i = band.entries.first; i < band.entries.last; ++i) {
    ++offsets[records[i].key];
    // In order now, since it is about to be written out of order.
    if (i % 4 == 0) prefetch_entry<Value>(output, i);
  }
  I end = band.entries.first + output.base;
  for (int column = band.keys.first; column < band.keys.last; ++column) {
    offsets[column] = end += offsets[column];
  }
  // Filling each column from its end leaves its counter at its start.
  for (int i = band.entries.last - 1; i >= band.entries.first; --i) {
    const Record<Value> record = records[i];
    const I place = --offsets[record.key] - output.base;
    output.indices[place] = record.tag;
    store(output.values, place, record.value);
  }
}

template <class I>
void transpose(const Device& device, const Transpose& matrices) {
  const Views<I> op{CsrView<I>(matrices.input), CsrView<I>(matrices.output)};
  auto layout = carve<TransposeLayout>(matrices.workspace, matrices);
  const Spans spans = find_spans(device, op, layout);
  Bands& bands = layout.bands;
  if (spans.count > 0) {
    count_in_spans(device, op, spans);
  } else {
    bands.plan(matrices.input.indices, op.input.columns, op.input.base);
  }
  with_value(matrices.input.values.type, [&]<class Value>(Value) {
    if (spans.count > 0) {
      return for_each_part(spans.count, [&](int part) { place_span<Value>(op, spans.list[part]); });
    }
    auto* const records = reinterpret_cast<Record<Value>*>(layout.spare);
    bands.distribute(records, [&](Range entries, const auto& emit) {
      for_each_entry<Value>(op, entries, [emit](Record<Value> record, int) { emit(record); });
    });
    bands.pass_over_each([&](int band) { place_band(records, bands[band], op.output); });
  });
  op.output.offsets[op.input.columns] = op.input.nnz + op.output.base;
}

}  // namespace

std::size_t workspace_size(const Device&, const Transpose& op) {
  return fits_int(op) ? size_of_layout<TransposeLayout>(op) : 0;
}

void run(const Device& device, const Transpose& op) {
  if (!fits_int(op)) return run_portable(device, op);
  with_one_width(device, op, OutputOffsets::written, [&](const Transpose& same) {
    with_index_type(same.input.indices, [&]<class I>(I) { transpose<I>(device, same); });
  });
}

}  // namespace sparsebridge::impl
