// Counts and fills the rows of a sparse product in hash tables in shared memory.
//
// No term ever goes to global memory, and each bin of rows has the smallest table that holds them,
// so that many teams share a processor. A team sorts its columns in registers, and writes each row
// in one coalesced pass.
#include "native/gpu/spgemm/bin_teams.cuh"
#include "native/gpu/spgemm/row_table.cuh"
#include "native/gpu/spgemm/short_rows.hpp"
#include "native/primitives/gpu/banks.cuh"
#include "native/primitives/gpu/team_sort.cuh"

namespace sparsebridge::impl {
namespace {

template <int Lanes, int Entries, int Slots>
__global__ void __launch_bounds__(bin_threads)
    count_rows(FactorPatterns factors, const int* rows, int row_count, Index* lengths,
               int* long_rows, int* long_count) {
  using Table = RowTable<Lanes, Slots, NoSum>;
  __shared__ std::array<typename Table::Memory, bin_threads / Lanes> memory;
  for_each_item<Lanes>(row_count, [&](int item) {
    const int row = item < 0 ? -1 : rows[item];
    Table table(memory[thread_index() / Lanes], Entries);
    table.add_terms(factors, {}, row);
    if (row < 0 || thread_index() % Lanes != 0) return;
    lengths[row] = table.entries();
    if (table.has_overflowed()) long_rows[atomicAdd(long_count, 1)] = row;
  });
}

// Leaves the table's columns in ascending order, at skewed places.
template <int Lanes, int Entries, class Table>
__device__ void sort_columns(const Table& table, int* columns) {
  constexpr int run = Entries / Lanes;
  const int rank = thread_index() % Lanes;
  table.for_each_column([&](int place, int column) {
    if (place < Entries) columns[place] = column;
  });
  sync_warp();
  std::array<int, run> own;
#pragma unroll
  for (int k = 0; k < run; ++k)
    own[k] = k * Lanes + rank < table.entries() ? columns[k * Lanes + rank] : int_max;
  sort_with_team<Lanes>(own);
  sync_warp();
#pragma unroll
  for (int k = 0; k < run; ++k) columns[skewed(rank * run + k)] = own[k];
  sync_warp();
}

// `has_overflowed` is null if the result has its columns already, and needs only values.
template <int Lanes, int Entries, int Slots, class T>
__global__ void __launch_bounds__(bin_threads)
    fill_rows(Fill<T> fill, Items items, int* has_overflowed) {
  const bool has_columns = has_overflowed == nullptr;
  using Table = RowTable<Lanes, Slots, T>;
  constexpr int teams = bin_threads / Lanes;
  __shared__ std::array<typename Table::Memory, teams> memory;
  __shared__ std::array<std::array<int, skewed(Entries)>, teams> all_columns;
  int* const columns = all_columns[thread_index() / Lanes].data();
  const ResultRows& result = fill.result;
  for_each_item<Lanes>(items.count, [&](int number) {
    const Item item = items.at(number, result);
    const Index start = item.start;
    int length = item.length;
    Table table(memory[thread_index() / Lanes], length);
    table.add_terms(fill.factors, fill.values, item.row);
    if (!has_columns) {
      if (table.has_overflowed()) *has_overflowed = 1;
      length = min(length, table.entries());
      sort_columns<Lanes, Entries>(table, columns);
    }
    const T kept = fill.kept.get();
#pragma unroll 2
    for (int k = thread_index() % Lanes; k < length; k += Lanes) {
      const int column = has_columns ? result.column(start + k) : columns[skewed(k)];
      if (!has_columns) result.set_column(start + k, column);
      T& value = fill.result_values[start + k];
      value = table.sum_of(column) + scaled(kept, value);
    }
  });
}

void fill_bins(const Device& device, const SpGemmNumeric& op, Coefficient kept, const RowBins& bins,
               const Survey& survey, int* has_overflowed) {
  with_arithmetic(op.output.values.type, [&]<class T>(T) {
    for_each_bin<long_bin>([&]<class Bin>(Bin) {
      constexpr TableShape shape = filling_tables[Bin::value];
      const Items items = Items::of_bin(bins, survey, Bin::value);
      launch_teams<shape.lanes>(device, fill_rows<shape.lanes, shape.entries, shape.slots, T>,
                                items.count, Fill<T>(op, kept), items, has_overflowed);
    });
  });
}

}  // namespace

void count_short_rows(const Device& device, const SpGemmOperands& operands, const RowBins& bins,
                      const Survey& survey, Index* lengths) {
  for_each_bin<counting_tables.size()>([&]<class Bin>(Bin) {
    constexpr TableShape shape = counting_tables[Bin::value];
    const int rows = survey.rows[Bin::value];
    launch_teams<shape.lanes>(device, count_rows<shape.lanes, shape.entries, shape.slots>, rows,
                              FactorPatterns(operands), bins.rows[Bin::value], rows, lengths,
                              bins.rows[long_bin], &bins.survey->rows[long_bin]);
  });
}

void fill_short_rows(const Device& device, const SpGemmNumeric& op, const RowBins& bins,
                     const Survey& survey) {
  fill_bins(device, op, Coefficient::zero(), bins, survey, &bins.survey->has_overflowed);
}

void sum_short_rows(const Device& device, const SpGemmNumeric& op, Coefficient kept,
                    const RowBins& bins, const Survey& survey) {
  fill_bins(device, op, kept, bins, survey, nullptr);
}

}  // namespace sparsebridge::impl
