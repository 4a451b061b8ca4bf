// Reading and writing the diagonal.
#include "native/portable/diagonal_places.cuh"
#include "native/primitives/arithmetic.cuh"
#include "native/primitives/transform_each.cuh"
#include "native/primitives/values.cuh"
#include "native/primitives/visit_entries.cuh"
#include "ops/entries.hpp"

namespace sparsebridge::impl {
namespace {

template <class T>
void add_up_diagonal(const Device& device, const GetDiagonal& op) {
  const T* const values = typed<T>(op.matrix.values);
  T* const diagonal = typed<T>(op.diagonal);
  visit_diagonal(
      device, op.matrix, carve<LineTiles>(op.workspace, op.matrix), AddsTo::own_row,
      [=] ON_DEVICE(Index row) { diagonal[row] = {}; },
      [=] ON_DEVICE(Entry entry) { return values[entry.place]; },
      [=] ON_DEVICE(Entry entry, T value) { add_without_flushing(diagonal[entry.row], value); });
}

struct SetLayout {
  Findings* findings;
  DiagonalPlaces found;
  LineTiles tiles;

  SetLayout(Carver& carver, const Matrix& matrix)
      : findings(carver.take<Findings>(1)), found(carver, matrix), tiles(carver, matrix) {}
};

void locate_whole_diagonal(const Device& device, const Matrix& matrix, const SetLayout& layout) {
  const DiagonalPlaces found = layout.found;
  Findings* const findings = layout.findings;
  const Index length = diagonal_length(matrix);
  device.zero(findings, sizeof(Findings));
  visit_diagonal(
      device, matrix, layout.tiles, AddsTo::nothing,
      [=] ON_DEVICE(Index row) { found.places.set(row, 0); },
      [=] ON_DEVICE(Entry entry) { return found.offer(entry); },
      [=] ON_DEVICE(Entry, Index earlier) {
        if (earlier != 0) raise_to(findings->duplicates, 1);
      });
  transform_each<8>(
      device, length, [=] ON_DEVICE(Index row) { return found[row]; },
      [=] ON_DEVICE(Index row, Index place) {
        if (place < 0) raise_to(findings->rows_from_missing, length - row);
      });
}

void zero_duplicates(const Device& device, const Matrix& matrix, const SetLayout& layout) {
  const DiagonalPlaces found = layout.found;
  const Values values = matrix.values;
  visit_diagonal(
      device, matrix, layout.tiles, AddsTo::nothing, [] ON_DEVICE(Index) {},
      [=] ON_DEVICE(Entry entry) { return found[entry.row]; },
      [=] ON_DEVICE(Entry entry, Index last) {
        if (last != entry.place) zero_value(values, entry.place);
      });
}

// It writes nothing if the check has failed, so that the host need not wait between the two.
template <class T>
void write_diagonal(const Device& device, const SetDiagonal& op, const SetLayout& layout) {
  const DiagonalPlaces found = layout.found;
  const Findings* const findings = layout.findings;
  const KernelScalar<T> alpha(op.alpha);
  const T* const diagonal = typed<T>(op.diagonal);
  T* const values = typed<T>(op.matrix.values);
  const bool adds = op.adds;
  for_each(device, diagonal_length(op.matrix), [=] ON_DEVICE(Index row) {
    if (!findings->are_fine()) return;
    T term = alpha.get();
    // A complex infinity times 1 would have a part that is NaN.
    if (diagonal != nullptr)
      term = is_zero(term - from_real<T>(1)) ? diagonal[row] : scaled(term, diagonal[row]);
    T& value = values[found[row]];
    value = adds ? value + term : term;
  });
}

template <class T>
void scale_diagonal_as(const Device& device, const Matrix& csr, double factor) {
  const auto real_factor = static_cast<RealOf<T>>(factor);
  T* const values = typed<T>(csr.values);
  for_each(device, csr.rows, [=] ON_DEVICE(Index row) {
    const Index entry = diagonal_of(csr, row, span_of(csr, row));
    if (entry >= 0) values[entry] = real_factor * values[entry];
  });
}

}  // namespace

std::size_t workspace_size(const Device&, const GetDiagonal& op) {
  return op.matrix.format == Format::csr ? size_of_layout<LineTiles>(op.matrix) : 0;
}

void run(const Device& device, const GetDiagonal& op) {
  with_arithmetic(op.diagonal.type, [&]<class T>(T) { add_up_diagonal<T>(device, op); });
}

std::size_t workspace_size(const Device&, const SetDiagonal& op) {
  return size_of_layout<SetLayout>(op.matrix);
}

void run(const Device& device, const SetDiagonal& op) {
  const Matrix& matrix = op.matrix;
  const auto layout = carve<SetLayout>(op.workspace, matrix);
  locate_whole_diagonal(device, matrix, layout);
  const Findings findings = device.read_before(layout.findings, [&] {
    with_arithmetic(matrix.values.type, [&]<class T>(T) { write_diagonal<T>(device, op, layout); });
  });
  findings.require_no_missing_diagonal(matrix);
  if (findings.duplicates > 0 && !op.adds) zero_duplicates(device, matrix, layout);
}

void scale_diagonal(const Device& device, const Matrix& csr, double factor) {
  with_arithmetic(csr.values.type, [&]<class T>(T) { scale_diagonal_as<T>(device, csr, factor); });
}

}  // namespace sparsebridge::impl
