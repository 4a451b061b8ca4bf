// Zeroing chosen rows and columns, and setting their diagonal.
#include "native/portable/diagonal_places.cuh"
#include "native/primitives/arithmetic.cuh"
#include "native/primitives/visit_entries.cuh"
#include "ops/verify.hpp"

namespace sparsebridge::impl {
namespace {

// A bit for each row or column that is chosen.
struct Choices {
  unsigned* words;

  ON_DEVICE void add(Index line) const { set_bits(&words[line / 32], 1U << line % 32); }
  template <class I>
  [[nodiscard]] ON_DEVICE bool has(I line) const {
    return (words[line >> 5] >> (line & 31) & 1) != 0;
  }
};

struct ZeroLayout {
  DiagonalPlaces found;  // Only those of the chosen rows are written.
  Findings* findings;
  Choices chosen;
  void* end;

  ZeroLayout(Carver& carver, const ZeroRowsColumns& op)
      : found(carver, op.matrix),
        findings(carver.take<Findings>(1)),
        chosen{carver.take<unsigned>(divide_up(op.choices(), 32))},
        end(carver.rest()) {}
};

// In CSR. A search finds it if the row is sorted, as most are. -1 if there is none.
ON_DEVICE Index any_diagonal_of(const Matrix& csr, Index row) {
  const Span span = span_of(csr, row);
  if (const Index entry = diagonal_of(csr, row, span); entry >= 0) return entry;
  for (Index entry = span.first; entry < span.last; ++entry) {
    if (csr.indices[entry] - csr.base == row) return entry;
  }
  return -1;
}

// Marks the chosen lines and finds their diagonals. The matrix is not written to.
template <class T>
void check_choices(const Device& device, const ZeroRowsColumns& op, const ZeroLayout& layout) {
  const DiagonalPlaces found = layout.found;
  const Choices chosen = layout.chosen;
  Findings* const findings = layout.findings;
  const KernelScalar<T> diagonal(op.diagonal);
  const Index length = diagonal_length(op.matrix);
  const bool is_csr = op.matrix.format == Format::csr;
  const auto note_missing = [=] ON_DEVICE(Index line) {
    if (!is_zero(diagonal.get())) raise_to(findings->rows_from_missing, length - line);
  };
  device.zero_between(findings, layout.end);
  for_each(device, op.count, [=] ON_DEVICE(Index i) {
    const Index index = op.chosen[i];
    if (index < op.matrix.base || index - op.matrix.base >= op.choices()) {
      raise_to(findings->choices_from_outside, op.count - i);
      return;
    }
    const Index line = index - op.matrix.base;
    chosen.add(line);
    if (line >= length) return;
    const Index place = is_csr ? any_diagonal_of(op.matrix, line) : -1;
    found.places.set(line, place + 1);
    if (is_csr && place < 0) note_missing(line);
  });
  if (is_csr) return;
  for_each_stored(device, op.matrix, [=] ON_DEVICE(Entry entry) {
    if (entry.row == entry.column && chosen.has(entry.row)) (void)found.offer(entry);
  });
  for_each(device, op.count, [=] ON_DEVICE(Index i) {
    const Index line = op.chosen[i] - op.matrix.base;
    if (line >= 0 && line < length && found[line] < 0) note_missing(line);
  });
}

// This and the next two write nothing if the check has failed.
template <class T, class I>
void zero_chosen_columns(const Device& device, const Matrix& csr, const ZeroLayout& layout) {
  const Choices chosen = layout.chosen;
  const Findings* const findings = layout.findings;
  const I* const indices = csr.indices.as<I>();
  const int base = csr.base;
  T* const values = typed<T>(csr.values);
  transform_with<8>(
      device, csr.nnz, [=] ON_DEVICE { return findings->are_fine(); },
      [=] ON_DEVICE(Index place, bool) { return chosen.has(indices[place] - base); },
      [=] ON_DEVICE(Index place, bool is_chosen, bool is_fine) {
        if (is_chosen && is_fine) values[place] = {};
      });
}

template <class T>
void zero_choices_in_csr(const Device& device, const ZeroRowsColumns& op,
                         const ZeroLayout& layout) {
  const DiagonalPlaces found = layout.found;
  const Findings* const findings = layout.findings;
  const KernelScalar<T> diagonal(op.diagonal);
  const Index length = diagonal_length(op.matrix);
  T* const values = typed<T>(op.matrix.values);
  if (op.zeros_columns) {
    op.matrix.indices.is_int64 ? zero_chosen_columns<T, Index>(device, op.matrix, layout)
                               : zero_chosen_columns<T, int>(device, op.matrix, layout);
  }
  const Index row_sharers = op.matrix.nnz / op.matrix.rows < 24 ? 8 : 32;  // Threads for a row.
  for_each_2d(device, op.count, row_sharers, [=] ON_DEVICE(Index i, Index lane) {
    if (!findings->are_fine()) return;
    const Index row = op.chosen[i] - op.matrix.base;
    const Index own = row < length ? found[row] : -1;
    if (lane == 0 && own >= 0) values[own] = diagonal.get();
    if (!op.zeros_rows) return;
    const Index end = op.matrix.start(row + 1);
    for (Index place = op.matrix.start(row) + lane; place < end; place += row_sharers) {
      if (place != own) values[place] = {};
    }
  });
}

// In any other format, whose rows are always among the choices.
template <class T>
void zero_choices(const Device& device, const ZeroRowsColumns& op, const ZeroLayout& layout) {
  const DiagonalPlaces found = layout.found;
  const Choices chosen = layout.chosen;
  const Findings* const findings = layout.findings;
  const KernelScalar<T> diagonal(op.diagonal);
  const bool zeros_columns = op.zeros_columns;
  T* const values = typed<T>(op.matrix.values);
  for_each_stored(device, op.matrix, [=] ON_DEVICE(Entry entry) {
    const bool is_chosen = chosen.has(entry.row) || (zeros_columns && chosen.has(entry.column));
    if (!is_chosen || !findings->are_fine()) return;
    const bool is_diagonal = entry.row == entry.column && found[entry.row] == entry.place;
    values[entry.place] = is_diagonal ? diagonal.get() : T{};
  });
}

}  // namespace

std::size_t workspace_size(const Device&, const ZeroRowsColumns& op) {
  return size_of_layout<ZeroLayout>(op);
}

void run(const Device& device, const ZeroRowsColumns& op) {
  const Matrix& matrix = op.matrix;
  const auto layout = carve<ZeroLayout>(op.workspace, op);
  Findings findings{};
  with_arithmetic(matrix.values.type, [&]<class T>(T) {
    check_choices<T>(device, op, layout);
    findings = device.read_before(layout.findings, [&] {
      (matrix.format == Format::csr ? zero_choices_in_csr<T> : zero_choices<T>)(device, op, layout);
    });
  });
  if (findings.choices_from_outside > 0)
    require_range(device, "chosen row", op.chosen, op.count, matrix.base, op.choices());
  findings.require_no_missing_diagonal(matrix);
}

}  // namespace sparsebridge::impl
