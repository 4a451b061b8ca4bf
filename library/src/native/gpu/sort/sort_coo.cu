// Where rows are many and short, coordinates are radix-sorted by row alone, and each row is then
// sorted in shared memory: one pass in place of one for each digit of the columns. COO often comes
// in order, so each step runs only if a check on the device finds that it is needed.
#include <algorithm>

#include "native/gpu/sort/conditional.hpp"
#include "native/gpu/sort/sort_by_key.hpp"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/gpu/launch.cuh"
#include "native/primitives/gpu/radix_pass.hpp"
#include "native/primitives/views.hpp"
#include "ops/row_order.hpp"

namespace sparsebridge::impl {
namespace {

// The passes, and then the sort of the rows, have their workspace at `rest`.
struct OffsetsLayout {
  Index* out_of_order;  // Of the whole order, and of the rows alone.
  Indices offsets;
  void* rest;

  OffsetsLayout(Carver& carver, const SortCoo& op)
      : out_of_order(carver.take<Index>(2)),
        offsets(carver.take_indices(sorts_within_rows(op.input) ? op.input.rows + 2 : 0,
                                    op.output.indices.is_int64)),
        rest(carver.rest()) {}
};

Triplets result_of(const SortCoo& op) {
  return {op.output.row_indices, op.output.indices, op.permutation.data,
          op.output.base - op.input.base};
}

// A sort in place cannot write its first pass to the caller's arrays, so it has a second spare.
PassTargets take_targets(Carver& carver, const SortCoo& op, int passes) {
  const auto take = [&] {
    Triplets spare = Triplets::take(carver, op.input.nnz, value_type_of<int>);
    if (op.permutation.data == nullptr) spare.values = nullptr;
    return spare;
  };
  const Triplets result = result_of(op);
  return {result, take(), op.is_in_place() && passes > 2 ? take() : result.as_scratch()};
}

PassArrays first_pass_of(const SortCoo& op) {
  const bool numbers_entries = !op.is_in_place() && op.permutation.data != nullptr;
  return {Triplets::of(op.input, numbers_entries ? nullptr : op.permutation.data),
          {},
          value_type_of<int>,
          numbers_entries};
}

class ByRowThenWithinRows {
 public:
  // An index may equal its dimension, so the matrix is given a row more.
  ByRowThenWithinRows(Carver& carver, const Device& device, const SortCoo& op)
      : by_row_(carver, device, static_cast<int>(op.input.nnz), static_cast<int>(op.input.rows) + 1,
                op.is_in_place()),
        targets_(take_targets(carver, op, by_row_.passes())) {}

  void run(const Device& device, const SortCoo& op, const OffsetsLayout& layout,
           Disorder disorder) const {
    const Matrix csr = csr_matrix(op.output.rows + 1, op.output.columns, op.output.nnz, 0,
                                  layout.offsets, op.output.indices);
    PassArrays arrays = first_pass_of(op);
    arrays.key_offsets = {csr.offsets, static_cast<int>(csr.rows), 0};
    by_row_.run(device, arrays, targets_, disorder.in_rows);
    if (disorder.in_rows.flag != nullptr) {
      run_if(disorder.in_entries.unless(disorder.in_rows), device,
             CooToCsr{coo_matrix(csr.rows, csr.columns, csr.nnz, 0, op.output.row_indices), csr});
    }
    run_if(disorder.in_entries, device, SortCsr{csr, op.permutation, layout.rest});
  }

 private:
  SortByKey by_row_;
  PassTargets targets_;
};

class ByColumnThenByRow {
 public:
  ByColumnThenByRow(Carver& carver, const SortCoo& op)
      : of_rows_(static_cast<int>(op.input.rows), RadixPass::usual_bits),
        of_columns_(static_cast<int>(op.input.columns), RadixPass::usual_bits),
        pass_(carver, static_cast<int>(op.input.nnz)),
        targets_(take_targets(carver, op, of_rows_.count() + of_columns_.count())) {}

  void run(const Device& device, const SortCoo& op, Condition is_needed) const {
    PassArrays arrays = first_pass_of(op);
    arrays.from = arrays.from.keyed_by_tags();
    const auto target_of = [&](int passes_after) {
      return targets_(passes_after + of_rows_.count()).keyed_by_tags();
    };
    pass_.sort(device, arrays, target_of, of_columns_, is_needed);
    pass_.sort(device, {targets_(of_rows_.count()), {}, arrays.type}, targets_, of_rows_,
               is_needed);
  }

 private:
  Digits of_rows_;
  Digits of_columns_;
  RadixPass pass_;
  PassTargets targets_;
};

// What a sort that is not in place does where it skips the radix passes.
__global__ void __launch_bounds__(tile_threads)
    copy_and_number(Condition condition, Triplets from, Triplets to, int nnz) {
  if (!condition.holds()) return;
  for_each_tile(tile_size, nnz, [&](Tile tile) {
    std::array<Index, tile_items> keys{};
    std::array<Index, tile_items> tags{};
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      keys[k] = from.keys[tile.first + min(slot_of(k), tile.count - 1)];
      tags[k] = from.tags[tile.first + min(slot_of(k), tile.count - 1)];
    }
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      if (slot_of(k) >= tile.count) continue;
      const int position = tile.first + slot_of(k);
      to.keys.set(position, keys[k] + to.shift);
      to.tags.set(position, tags[k] + to.shift);
      if (to.values != nullptr) static_cast<int*>(to.values)[position] = position;
    }
  });
}

Condition out_of_order(const Device& device, const Matrix& coo, RowOrder order, Index* count) {
  if (!is_worth_checking(device, coo)) return {};
  device.zero(count, sizeof(Index));
  count_out_of_order(device, coo, order, count);
  return {reinterpret_cast<const int*>(count)};  // The count's low half.
}

void sort_by_row(const Device& device, const SortCoo& op, Disorder disorder, Condition is_wanted) {
  const auto layout = carve<OffsetsLayout>(op.workspace, op);
  const bool within_rows = sorts_within_rows(op.input);
  const Condition needs_passes = within_rows ? disorder.in_rows : disorder.in_entries;
  if (!op.is_in_place() && needs_passes.flag != is_wanted.flag) {
    launch(device, copy_and_number, looping_grid(device, divide_up(op.input.nnz, tile_size), 8),
           is_wanted.unless(needs_passes), Triplets::of(op.input, nullptr), result_of(op),
           static_cast<int>(op.input.nnz));
  }
  within_rows
      ? carve<ByRowThenWithinRows>(layout.rest, device, op).run(device, op, layout, disorder)
      : carve<ByColumnThenByRow>(layout.rest, op).run(device, op, needs_passes);
}

std::size_t size_by_row(const Device& device, const SortCoo& op) {
  if (!sorts_within_rows(op.input))
    return size_of_layout<OffsetsLayout>(op) + size_of_layout<ByColumnThenByRow>(op);
  return size_of_layout<OffsetsLayout>(op) +
         std::max(size_of_layout<ByRowThenWithinRows>(device, op),
                  workspace_size(device, SortCsr{op.output, {}}));
}

}  // namespace

std::size_t workspace_size(const Device& device, const SortCoo& op) {
  if (!fits_int(op)) return 0;
  // The legacy size query is one call for the sorts by row and by column.
  SortCoo other = op;
  other.by_column = !op.by_column;
  return std::max(size_by_row(device, op.by_row()), size_by_row(device, other.by_row()));
}

void run(const Device& device, const SortCoo& op) {
  if (!fits_int(op)) return run_portable(device, op);
  SortCoo sort = op.by_row();
  // Interleaved arrays are copied first, so that a failed allocation leaves the input unchanged.
  IndexCopies copies(device, sort.output.indices.is_int64);
  if (op.is_in_place()) {
    copies.update(sort.output.row_indices, sort.output.nnz);
    copies.update(sort.output.indices, sort.output.nnz);
    sort.input = sort.output;
  }
  Index* const counts = carve<OffsetsLayout>(sort.workspace, sort).out_of_order;
  Disorder disorder{out_of_order(device, sort.input, RowOrder::sorted, counts), {}};
  if (sorts_within_rows(sort.input))
    disorder.in_rows = out_of_order(device, sort.input, RowOrder::grouped, counts + 1);
  sort_by_row(device, sort, disorder, {});
  copies.write_back();
}

void run_if(Disorder disorder, const Device& device, const SortCoo& op) {
  const Device::Memory workspace = device.borrow(workspace_size(device, op));
  sort_by_row(device, {op.input, op.output, op.permutation, false, workspace.get()}, disorder,
              disorder.in_entries);
}

}  // namespace sparsebridge::impl
