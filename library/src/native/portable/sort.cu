// Sorts and transposes of any size: a radix sort of entry numbers, 31 bits of the keys at a time.
#include <algorithm>
#include <utility>

#include "for_each.cuh"
#include "native/portable/fallbacks.hpp"
#include "native/portable/sort_with_values.hpp"
#include "native/portable/sorted_entries.hpp"
#include "native/primitives/lines.hpp"
#include "native/primitives/values.cuh"
#include "radix_pass.hpp"

namespace sparsebridge::impl {
namespace {

struct OrderLayout {
  Triplets first;
  Triplets second;
  WideRadixPass pass;

  OrderLayout(Carver& carver, Index nnz, ValueType high)
      : first(Triplets::take(carver, nnz, high)),
        second(Triplets::take(carver, nnz, high)),
        pass(carver, nnz) {}
};

Order order_in(Triplets numbers) {
  return {numbers.tags.as<int>(), static_cast<const int*>(numbers.values)};
}

void write_numbers(const Device& device, Index nnz, Triplets numbers) {
  for_each(device, nnz, [=] ON_DEVICE(Index i) {
    numbers.tags.set(i, i & int_max);
    if (numbers.values != nullptr)
      static_cast<int*>(numbers.values)[i] = static_cast<int>(i >> int_bits);
  });
}

void fetch_keys(const Device& device, const Matrix& matrix, bool of_rows, int shift,
                Triplets numbers) {
  const Order order = order_in(numbers);
  for_each(device, matrix.nnz, [=] ON_DEVICE(Index i) {
    numbers.keys.set(
        i, (of_rows ? matrix.row_of(order[i]) : matrix.column_of(order[i])) >> shift & int_max);
  });
}

}  // namespace

SortedEntries::SortedEntries(const Device& device, const Matrix& matrix, bool by_column)
    : nnz_(matrix.nnz) {
  if (nnz_ == 0) return;
  const ValueType high = nnz_ <= int_max ? no_values : value_type_of<int>;
  memory_ = device.borrow(size_of_layout<OrderLayout>(nnz_, high));
  auto [from, to, pass] = carve<OrderLayout>(memory_.get(), nnz_, high);
  write_numbers(device, nnz_, from);
  for (const bool of_rows : {false, true}) {
    if (!of_rows && !by_column) continue;
    const Index largest = (of_rows ? matrix.rows : matrix.columns) - 1;
    for (int shift = 0; shift < 63 && largest >> shift > 0; shift += int_bits) {
      fetch_keys(device, matrix, of_rows, shift, from);
      const Digits digits(static_cast<int>(std::min<Index>(largest >> shift, int_max)),
                          WideRadixPass::usual_bits);
      for (int i = 0; i < digits.count(); ++i) {
        pass.run(device, from, to, value_type_of<int>, digits[i]);
        std::swap(from, to);
      }
    }
  }
  order_ = order_in(from);
  spare_ = to.keys.data;  // The tags follow the keys.
}

void SortedEntries::permute(const Device& device, Indices from, Indices to, int shift) const {
  const Order order = order_;
  const Indices spare{spare_, true};
  write_indices(device, spare, nnz_, [=] ON_DEVICE(Index i) { return from[order[i]]; });
  copy_indices(device, spare, to, nnz_, shift);
}

void run_portable(const Device& device, const Transpose& op) {
  const Matrix csc = op.input.transposed();
  const Matrix csr = op.output;
  const SortedEntries sorted(device, csc, /*by_column=*/false);
  const Order order = sorted.order();
  for_each(device, csc.nnz, [=] ON_DEVICE(Index i) {
    csr.indices.set(i, csc.column_of(order[i]) + csr.base);
    copy_value(csr.values, i, csc.values, order[i]);
  });
  for_each(device, csr.rows + 1, [=] ON_DEVICE(Index row) {
    csr.offsets.set(
        row, csr.base + first_where(csc.nnz, [&](Index i) { return csc.row_of(order[i]) >= row; }));
  });
}

void run_portable(const Device& device, const CooToCsr& op) {
  for_each(device, op.input.rows + 1, [=] ON_DEVICE(Index row) {
    op.output.offsets.set(row, start_of(op.input, row) + op.output.base);
  });
}

void run_portable(const Device& device, const CsrToCoo& op) {
  for_each(device, op.input.nnz, [=] ON_DEVICE(Index i) {
    op.output.row_indices.set(i, op.input.line_of(i) + op.output.base);
  });
}

void run_portable(const Device& device, const SortCoo& op) {
  const SortCoo sort = op.by_row();
  const int shift = op.output.base - op.input.base;
  const SortedEntries sorted(device, sort.input, /*by_column=*/true);
  sorted.permute(device, sort.input.row_indices, sort.output.row_indices, shift);
  sorted.permute(device, sort.input.indices, sort.output.indices, shift);
  if (op.permutation.data == nullptr) return;
  if (!op.is_in_place()) fill_sequence(device, op.permutation, op.input.nnz, 0, 1);
  sorted.permute(device, op.permutation, op.permutation);
}

void run_portable(const Device& device, const SortIntoCsr& op) {
  sort_in_steps(device, op, [&](const auto& step) { run_with_workspace(device, device, step); });
}

void run_portable(const Device& device, const SortCsr& op) {
  const SortedEntries sorted(device, op.input, /*by_column=*/true);
  sorted.permute(device, op.input.indices, op.input.indices);
  if (op.permutation.data != nullptr) sorted.permute(device, op.permutation, op.permutation);
}

SortCoo sort_of_copy(const Device& device, const SortCoo& op) {
  if (op.is_in_place()) return op;
  const int shift = op.output.base - op.input.base;
  copy_indices(device, op.input.row_indices, op.output.row_indices, op.input.nnz, shift);
  copy_indices(device, op.input.indices, op.output.indices, op.input.nnz, shift);
  if (op.permutation.data != nullptr) fill_sequence(device, op.permutation, op.input.nnz, 0, 1);
  return {op.output, op.output, op.permutation, op.by_column, op.workspace};
}

}  // namespace sparsebridge::impl
