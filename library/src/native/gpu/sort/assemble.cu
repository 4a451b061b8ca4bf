// Assembly sorts the triplets' indices with their positions, and marks the first of each run of
// equal ones. Values come later, and are gathered by position. From shuffled triplets that would
// cost a trip to memory for each value. So the positions are those after the sort's first pass,
// which the values then take too. A stretch of the result finds its values in one bucket of that
// pass, which stays in the cache.
#include <optional>

#include "native/gpu/sort/conditional.hpp"
#include "native/gpu/sort/sort_by_key.hpp"
#include "native/portable/assembly.cuh"
#include "native/portable/combine.cuh"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/gpu/ranked_mask.cuh"

namespace sparsebridge::impl {
namespace {

// The triplets as CSR in base 0 with sorted rows, whose values are their positions.
struct SortedTriplets {
  int rows;
  int* offsets;
  int* columns;
  int* positions;    // Null for a pattern.
  RankedMask heads;  // The first of each run of triplets with one row and column.
  int* total;        // Of the heads.

  SortedTriplets(Carver& carver, const Matrix& coo)
      : rows(static_cast<int>(coo.rows)),
        offsets(carver.take<int>(coo.rows + 1)),
        columns(carver.take<int>(coo.nnz)),
        positions(coo.values.type == no_values ? nullptr : carver.take<int>(coo.nnz)),
        heads(RankedMask::take(carver, coo.nnz)),
        total(carver.take<int>(1)) {}

  [[nodiscard]] Matrix csr(const Matrix& coo) const {
    return csr_matrix(coo.rows, coo.columns, coo.nnz, 0, {offsets}, {columns});
  }
};

struct ByRow : SortByKey {
  ByRow(Carver& carver, const Device& device, const Matrix& coo)
      : SortByKey(carver, device, static_cast<int>(coo.nnz), static_cast<int>(coo.rows)) {}
};

struct PartitionLayout {
  ByRow by_row;
  Triplets spare;
  Indices more_rows;

  PartitionLayout(Carver& carver, const Device& device, const Matrix& coo)
      : by_row(carver, device, coo),
        spare(Triplets::take(carver, coo.nnz, value_type_of<int>)),
        more_rows(carver.take_indices(by_row.passes() > 2 ? coo.nnz : 0, false)) {}
};

struct PartitionedValues {
  ByRow by_row;
  Values values;

  PartitionedValues(Carver& carver, const Device& device, const Matrix& coo)
      : by_row(carver, device, coo), values(carver.take_values(coo.nnz, coo.values.type)) {}
};

// Whether the values should take the first pass too. It may wait for a sample of the rows.
bool is_worth_partitioning(const Device& device, const Matrix& coo) {
  // Fewer values stay in the cache as they are.
  const Index least_bytes = (Index{64} << 10) * device.processors();
  return sorts_within_rows(coo) && coo.nnz * coo.values.type.width >= least_bytes &&
         carve<ByRow>(nullptr, device, coo).passes() > 1 &&
         keys_are_scattered(device, {coo.row_indices, {}, nullptr, -coo.base},
                            static_cast<int>(coo.nnz), static_cast<int>(coo.rows));
}

void sort_with_input_positions(const Device& device, const Matrix& coo,
                               const SortedTriplets& sorted) {
  const ScratchIndices rows(device, coo.nnz, false);
  const Matrix by_row = coo_matrix(coo.rows, coo.columns, coo.nnz, 0, rows.array, {sorted.columns});
  run_with_workspace(device, device, SortCoo{coo, by_row, {sorted.positions}});
  run(device, CooToCsr{by_row, sorted.csr(coo)});
}

void sort_with_partitioned_positions(const Device& device, const Matrix& coo,
                                     const SortedTriplets& sorted) {
  {
    const Borrowed<PartitionLayout> layout(device, device, coo);
    const Triplets result{{}, {sorted.columns}, sorted.positions};
    const PassTargets targets{result, layout.spare, {layout.more_rows, result.tags, result.values}};
    layout.by_row.run_and_number(device,
                                 {.from = {coo.row_indices, coo.indices, nullptr, -coo.base},
                                  .to = {},
                                  .type = value_type_of<int>,
                                  .key_offsets = {{sorted.offsets}, sorted.rows, 0}},
                                 targets);
  }
  run_with_workspace(device, device, SortCsr{sorted.csr(coo), {sorted.positions}});
}

__global__ void __launch_bounds__(tile_threads)
    mark_row_starts(SortedTriplets sorted, unsigned* row_starts) {
  for_each_tile(tile_threads, sorted.rows, [&](Tile tile) {
    if (thread_index() >= tile.count) return;
    const int* const row = sorted.offsets + tile.first + thread_index();
    if (row[0] < row[1])
      atomicOr(&row_starts[row[0] / mask_word_bits], 1U << row[0] % mask_word_bits);
  });
}

__global__ void __launch_bounds__(tile_threads)
    mark_heads(SortedTriplets sorted, const unsigned* __restrict__ row_starts) {
  sorted.heads.build_spans([&](Tile tile) {
    TileMarks marks{};
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      const unsigned i = tile.first + min(slot_of(k), tile.count - 1);
      const unsigned starts_row = row_starts[i / mask_word_bits] >> i % mask_word_bits & 1U;
      const unsigned changes = sorted.columns[i] ^ sorted.columns[i - min(static_cast<int>(i), 1)];
      marks[k] = ((starts_row | changes) != 0) & (slot_of(k) < tile.count);
    }
    return marks;
  });
}

__global__ void __launch_bounds__(span_scan_threads) count_heads(SortedTriplets sorted) {
  const int total = sorted.heads.scan_spans();
  if (thread_index() == 0) *sorted.total = total;
}

// A triplet that has its place to itself is copied. The others are combined by the thread of the
// first, from first to last, which is what makes sums repeatable.
template <class Value>
__global__ void __launch_bounds__(tile_threads) write_entries(SortedTriplets sorted, Assemble op) {
  const RankedMask& heads = sorted.heads;
  const int nnz = heads.entries();
  const Tile tile = Tile::at(block_index() * tile_size, tile_size, nnz);
  const auto position = [&](int k) { return tile.first + min(slot_of(k), tile.count - 1); };
  auto* const to = static_cast<Value*>(op.output.values.data);
  std::array<int, tile_items> columns{};
  std::array<Value, tile_items> values{};
#pragma unroll
  for (int k = 0; k < tile_items; ++k) columns[k] = sorted.columns[position(k)];
  if (to != nullptr) {
#pragma unroll
    for (int k = 0; k < tile_items; ++k)
      values[k] = static_cast<const Value*>(op.input.values.data)[sorted.positions[position(k)]];
  }
  unsigned groups = 0;  // A bit for each item that starts a run of duplicates.
#pragma unroll
  for (int k = 0; k < tile_items; ++k) {
    const int i = position(k);
    const int entry = heads.marked_through(i) - 1;
    const bool is_alone = i == nnz - 1 || heads.is_marked(min(i + 1, nnz - 1));
    if (slot_of(k) >= tile.count || !heads.is_marked(i)) continue;
    op.output.indices.set(entry, columns[k] + op.output.base);
    if (to == nullptr) continue;
    if (is_alone) {
      to[entry] = values[k];
    } else {
      groups |= 1U << k;
    }
  }
  for (; groups != 0; groups &= groups - 1) {
    const int first = position(count_lanes(~groups & (groups - 1)));
    int end = first + 2;
    while (end < nnz && !heads.is_marked(end)) ++end;
    combine_group(op.combine, op.input.values, sorted.positions, first, end, op.output.values,
                  heads.marked_through(first) - 1);
  }
}

class TunedAssembly {
 public:
  // It sorts and counts, and so waits. The values are not read.
  TunedAssembly(const Device& device, const Matrix& coo)
      : is_partitioned_(is_worth_partitioning(device, coo)), sorted_(device, coo) {
    const SortedTriplets& sorted = sorted_;
    if (is_partitioned_) {
      sort_with_partitioned_positions(device, coo, sorted);
    } else {
      sort_with_input_positions(device, coo, sorted);
    }
    const ScratchIndices row_starts(device, divide_up(coo.nnz, mask_word_bits), false);
    device.zero(row_starts.array.data, divide_up(coo.nnz, mask_word_bits) * sizeof(int));
    launch(device, mark_row_starts, looping_grid(device, divide_up(coo.rows, tile_threads)), sorted,
           row_starts.array.as<unsigned>());
    launch(device, mark_heads, sorted.heads.spans(), sorted, row_starts.array.as<unsigned>());
    launch<span_scan_threads>(device, count_heads, 1, sorted);
    nnz_ = device.read(sorted.total);
  }

  [[nodiscard]] Index nnz() const { return nnz_; }

  void write(const Device& device, Assemble op) const {
    const SortedTriplets sorted = sorted_;
    std::optional<Borrowed<PartitionedValues>> moved;
    if (is_partitioned_ && op.output.values.data != nullptr) {
      const Matrix& coo = op.input;
      moved.emplace(device, device, coo);
      moved->by_row.partition(device, {{coo.row_indices, {}, coo.values.data, -coo.base},
                                       {{}, {}, moved->values.data},
                                       coo.values.type});
      op.input.values = moved->values;
    }
    const Index base = op.output.base;
    write_indices(device, op.output.offsets, op.output.rows + 1, [=] ON_DEVICE(Index row) {
      return sorted.heads.marked_before(sorted.offsets[row]) + base;
    });
    with_word<Word>(op.output.values.type, [&]<class Value>(Value) {
      launch(device, write_entries<Value>, divide_up(op.input.nnz, tile_size), sorted, op);
    });
  }

 private:
  bool is_partitioned_;
  Borrowed<SortedTriplets> sorted_;
  Index nnz_;
};

}  // namespace

const bool assembly_reuses_pattern = true;

PlanFor<Assemble> analyse(const Device& device, const Assemble& op) {
  if (!op.input.fits_int()) return analyse_portable(device, op);
  return plan_of(TunedAssembly(device, op.input));
}

}  // namespace sparsebridge::impl
