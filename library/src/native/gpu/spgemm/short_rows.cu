// Counts and fills the rows of a sparse product in hash tables in shared memory.
//
// No term ever goes to global memory, and each bin of rows has the smallest table that holds them,
// so that many teams share a processor. A team sorts its columns in registers, and writes each row
// in one coalesced pass. A long row is cut into pieces by column, each of which is such a row.
#include <utility>

#include "native/gpu/spgemm/row_table.cuh"
#include "native/gpu/spgemm/short_rows.hpp"
#include "native/primitives/gpu/team_sort.cuh"

namespace sparsebridge::impl {
namespace {

// One wavefront, or two warps. The largest tables of more would not fit a block.
constexpr int table_threads = 64;

// Calls body(item) for this team's share of the items, or with -1 while other teams have one.
template <int Lanes, class Body>
__device__ void for_each_item(int items, const Body& body) {
  for_each_tile(table_threads / Lanes, items, [&](Tile tile) {
    const int own = thread_index() / Lanes;
    body(own < tile.count ? tile.first + own : -1);
  });
}

template <int Lanes>
Index grid_for(const Device& device, int items) {
  return looping_grid(device, divide_up(items, table_threads / Lanes), 512);
}

template <int Lanes, int Entries, int Slots>
__global__ void __launch_bounds__(table_threads)
    count_rows(FactorPatterns factors, const int* rows, int row_count, Index* lengths,
               int* long_rows, int* long_count) {
  using Table = RowTable<Lanes, Slots, NoSum>;
  __shared__ std::array<typename Table::Memory, table_threads / Lanes> memory;
  for_each_item<Lanes>(row_count, [&](int item) {
    const int row = item < 0 ? -1 : rows[item];
    Table table(memory[thread_index() / Lanes], Entries);
    table.add_row(factors, {}, row);
    if (row < 0 || thread_index() % Lanes != 0) return;
    lengths[row] = table.entries();
    if (table.has_overflowed()) long_rows[atomicAdd(long_count, 1)] = row;
  });
}

template <class T>
struct Fill {
  FactorPatterns factors;
  FactorValues<T> values;
  ResultRows result;
  T* result_values;
  KernelScalar<T> kept;
  bool has_columns;
  int* has_overflowed;
};

// Whole rows, or pieces.
struct Items {
  const int* rows;
  const Piece* pieces;
  int count;

  __device__ Piece operator[](int item) const {
    if (item < 0) return {-1, 0};
    return pieces == nullptr ? Piece{rows[item], 0} : pieces[item];
  }
};

// Spreads the lanes' runs of columns over the banks.
__device__ constexpr int skewed(int place) { return place + place / 32; }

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

template <int Lanes, int Entries, int Slots, class T>
__global__ void __launch_bounds__(table_threads) fill_items(Fill<T> fill, Items items) {
  using Table = RowTable<Lanes, Slots, T>;
  constexpr int teams = table_threads / Lanes;
  __shared__ std::array<typename Table::Memory, teams> memory;
  __shared__ std::array<std::array<int, skewed(Entries)>, teams> all_columns;
  int* const columns = all_columns[thread_index() / Lanes].data();
  const ResultRows& result = fill.result;
  const bool is_piece = items.pieces != nullptr;
  for_each_item<Lanes>(items.count, [&](int item) {
    const Piece own = items[item];
    const Index start = item < 0 ? 0 : result.start(own.row) + own.first;
    int length = item < 0 ? 0 : min(result.length(own.row) - own.first, Entries);
    ColumnRange range{};
    if (is_piece && item >= 0) range = {result.column(start), result.column(start + length - 1)};
    Table table(memory[thread_index() / Lanes], length);
    table.add_row(fill.factors, fill.values, own.row, is_piece, range);
    if (!fill.has_columns) {
      if (item >= 0 && table.has_overflowed()) *fill.has_overflowed = 1;
      length = min(length, table.entries());
      sort_columns<Lanes, Entries>(table, columns);
    }
    const T kept = fill.kept.get();
#pragma unroll 2
    for (int k = thread_index() % Lanes; k < length; k += Lanes) {
      const int column = fill.has_columns ? result.column(start + k) : columns[skewed(k)];
      if (!fill.has_columns) result.set_column(start + k, column);
      T& value = fill.result_values[start + k];
      value = table.sum_of(column) + scaled(kept, value);
    }
  });
}

// Calls body(std::integral_constant<bin>) for each bin.
template <std::size_t Bins, class Body>
void for_each_bin(const Body& body) {
  [&]<std::size_t... Bin>(std::index_sequence<Bin...>) {
    (body(std::integral_constant<std::size_t, Bins - 1 - Bin>{}), ...);
  }
  (std::make_index_sequence<Bins>{});
}

template <std::size_t Bin, class T>
void start_fill(const Device& device, const Fill<T>& fill, Items items) {
  constexpr TableShape shape = filling_tables[Bin];
  if (items.count == 0) return;
  launch<table_threads>(device, fill_items<shape.lanes, shape.entries, shape.slots, T>,
                        grid_for<shape.lanes>(device, items.count), fill, items);
}

void fill_all(const Device& device, const SpGemmNumeric& op, Coefficient kept, bool has_columns,
              const RowBins& bins, const Survey& survey) {
  with_arithmetic(op.output.values.type, [&]<class T>(T) {
    const SpGemmOperands& operands = op.operands;
    Fill<T> fill{FactorPatterns(operands),
                 {KernelScalar<T>(op.alpha), KernelScalar<T>(op.beta), typed<T>(operands.a.values),
                  typed<T>(operands.b.values), typed<T>(operands.addend.values)},
                 ResultRows(op.output),
                 typed<T>(op.output.values),
                 KernelScalar<T>(kept),
                 true,
                 &bins.survey->has_overflowed};
    start_fill<long_bin - 1>(device, fill, {nullptr, bins.pieces, survey.pieces});
    fill.has_columns = has_columns;
    for_each_bin<long_bin>([&]<class Bin>(Bin) {
      start_fill<Bin::value>(device, fill,
                             {bins.rows[Bin::value], nullptr, survey.rows[Bin::value]});
    });
  });
}

}  // namespace

void count_short_rows(const Device& device, const SpGemmOperands& operands, const RowBins& bins,
                      const Survey& survey, Index* lengths) {
  for_each_bin<counting_tables.size()>([&]<class Bin>(Bin) {
    constexpr TableShape shape = counting_tables[Bin::value];
    const int rows = survey.rows[Bin::value];
    if (rows == 0) return;
    launch<table_threads>(device, count_rows<shape.lanes, shape.entries, shape.slots>,
                          grid_for<shape.lanes>(device, rows), FactorPatterns(operands),
                          bins.rows[Bin::value], rows, lengths, bins.rows[long_bin],
                          &bins.survey->rows[long_bin]);
  });
}

void fill_rows(const Device& device, const SpGemmNumeric& op, const RowBins& bins,
               const Survey& survey) {
  fill_all(device, op, Coefficient::zero(), false, bins, survey);
}

void refill_rows(const Device& device, const SpGemmNumeric& op, Coefficient kept,
                 const RowBins& bins, const Survey& survey) {
  fill_all(device, op, kept, true, bins, survey);
}

}  // namespace sparsebridge::impl
