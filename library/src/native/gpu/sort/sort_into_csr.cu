// COO often comes in order. So one kernel copies the columns and values as they are, writes an
// offset wherever the row changes, and checks the order. The sort is queued behind it, and runs
// only if that check has failed.
#include "native/gpu/sort/conditional.hpp"
#include "native/portable/fallbacks.hpp"
#include "native/portable/sort_with_values.hpp"
#include "native/primitives/gpu/flag.cuh"
#include "native/primitives/values.cuh"

namespace sparsebridge::impl {
namespace {

// One thread writes the offsets of a run of empty rows. A longer run is left to CooToCsr.
constexpr int longest_row_step = 32;

struct Flags {
  int entries_unsorted;
  int rows_unsorted;
  int offsets_missing;
};

// Starts the rows after `earlier`, up to and including `row`, at this entry.
__device__ void start_rows(const Matrix& csr, int earlier, int row, int entry, Flags* flags) {
  if (row - earlier > longest_row_step) {
    if (flags->offsets_missing == 0) flags->offsets_missing = 1;
    return;
  }
#pragma unroll 1
  while (earlier < row) csr.offsets.set(++earlier, entry + csr.base);
}

// It stops once the row indices are found to be unsorted, so shuffled input costs little here.
template <class I, class Value>
__global__ void __launch_bounds__(tile_threads) copy_and_check(SortIntoCsr op, Flags* flags) {
  const Matrix& coo = op.input;
  const auto at = [&](Indices array, int i) {
    return static_cast<int>(array.as<I>()[Index{i} * array.stride]) - coo.base;
  };
  const auto nnz = static_cast<int>(coo.nnz);
  auto* const to_values = static_cast<Value*>(op.output.values.data);
  for_each_tile(tile_size, nnz, [&](Tile tile) {
    if (is_raised(&flags->rows_unsorted)) return;
    std::array<int, tile_items> rows{};
    std::array<int, tile_items> earlier_rows{};
    std::array<int, tile_items> columns{};
    std::array<Value, tile_items> values{};
    bool entry_falls = false;
    bool row_falls = false;
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      const int i = tile.first + min(slot_of(k), tile.count - 1);
      const int before = max(i - 1, 0);
      rows[k] = at(coo.row_indices, i);
      earlier_rows[k] = at(coo.row_indices, before);
      columns[k] = at(coo.indices, i);
      if (to_values != nullptr) values[k] = static_cast<const Value*>(coo.values.data)[i];
      entry_falls |= rows[k] - earlier_rows[k] < (columns[k] < at(coo.indices, before) ? 1 : 0);
      row_falls |= rows[k] < earlier_rows[k];
    }
    if (entry_falls && flags->entries_unsorted == 0) flags->entries_unsorted = 1;
    if (ballot(row_falls) != 0) {
      if (lane_index() == 0) flags->rows_unsorted = 1;
      return;
    }
    specialised(op.output.indices, [&](Indices to) {
#pragma unroll
      for (int k = 0; k < tile_items; ++k) {
        if (slot_of(k) >= tile.count) continue;
        const int i = tile.first + slot_of(k);
        to.set(i, columns[k] + op.output.base);
        if (to_values != nullptr) to_values[i] = values[k];
        start_rows(op.output, earlier_rows[k], rows[k], i, flags);
      }
    });
    if (thread_index() != 0) return;
    if (tile.first == 0) start_rows(op.output, -1, rows[0], 0, flags);
    if (tile.end() == nnz)
      start_rows(op.output, at(coo.row_indices, nnz - 1), static_cast<int>(coo.rows), nnz, flags);
  });
}

__global__ void gather_if(Condition condition, Gather op) {
  if (!condition.holds()) return;
  for_each_tile(tile_threads, static_cast<int>(op.sparse.nnz), [&](Tile tile) {
    if (thread_index() >= tile.count) return;
    const int i = tile.first + thread_index();
    copy_value(op.sparse.values, i, op.dense, op.sparse.indices[i]);
  });
}

// Queues each step of the sort, to run only if the input is unsorted.
struct StepsIf {
  const Device& device;
  Disorder disorder;

  void operator()(const SortCoo& step) const { run_if(disorder, device, step); }
  void operator()(const CooToCsr& step) const { run_if(disorder.in_entries, device, step); }
  void operator()(const Gather& step) const {
    launch(device, gather_if, looping_grid(device, divide_up(step.sparse.nnz, tile_threads), 8),
           disorder.in_entries, step);
  }
};

}  // namespace

void run(const Device& device, const SortIntoCsr& op) {
  if (!fits_int(op) || !is_worth_checking(device, op.input)) return run_portable(device, op);
  const Device::Memory memory = device.borrow(sizeof(Flags));
  auto* const flags = static_cast<Flags*>(memory.get());
  device.zero(flags, sizeof(Flags));
  with_index_type(op.input.indices, [&]<class I>(I) {
    with_word<Word>(op.output.values.type, [&]<class Value>(Value) {
      launch(device, copy_and_check<I, Value>,
             looping_grid(device, divide_up(op.input.nnz, tile_size)), op, flags);
    });
  });
  // On unsorted rows this gives offsets that mean nothing, and the sort writes them again.
  run_if({&flags->offsets_missing}, device, CooToCsr{op.input, op.output});
  sort_in_steps(device, op, StepsIf{device, {{&flags->entries_unsorted}, {&flags->rows_unsorted}}});
}

}  // namespace sparsebridge::impl
