// Lists the rows of a sparse product by the kernel that takes them. It looks at only a sample of
// each row of A, so a thread for each row is enough: a row whose table overflows is counted again.
#include "for_each.cuh"
#include "native/gpu/spgemm/factors.cuh"
#include "native/gpu/spgemm/row_bins.hpp"
#include "ops/row_order.hpp"

namespace sparsebridge::impl {
namespace {

constexpr int no_bin = -1;

// A team takes the entries of a row of A in turn, and a block takes several at once. The smaller
// the product, the sooner one team would be all that the device waits for.
int most_turns_of(const Matrix& a) {
  return static_cast<int>(std::clamp<Index>(a.nnz / 2048, 32, 1024));
}

struct Choice {
  int bin = no_bin;
  int pieces = 0;
  Index terms = 0;
  Index cost = 0;        // With the whole device at work.
  Index cost_alone = 0;  // If the device had nothing else to do.
  bool is_heavy = false;
};

// Calls visit(row of B, the number of A's entries that it stands for).
template <class Visit>
__device__ void sample(const FactorPatterns& factors, Segment of_a, const Visit& visit) {
  constexpr int most_samples = 32;
  const int step = of_a.length() / (most_samples + 1) + 1;
#pragma unroll 4
  for (Index entry = of_a.first; entry < of_a.end; entry += step)
    visit(factors.met_by(static_cast<int>(entry)), step);
}

__device__ Index estimated_terms(const FactorPatterns& factors, int row) {
  Index terms = factors.addend_row(row).length();
  sample(factors, factors.a.row(row),
         [&](Segment met, int weight) { terms += Index{met.length()} * weight; });
  return terms;
}

// The constants are rough times from an H100.
__device__ Choice as_long_row(const FactorPatterns& factors, int row, Index terms, int pieces) {
  const Segment of_a = factors.a.row(row);
  ColumnRange span = factors.addend.widened({int_max, 0}, factors.addend_row(row));
  sample(factors, of_a, [&](Segment met, int /*weight*/) { span = factors.b.widened(span, met); });
  const Index windows = max(span.last - span.first, 0) / window_columns + 1;
  const Index turns = of_a.length();
  return {long_bin, pieces, terms, 2 * turns * pieces + windows * (turns + cost_of_window),
          (pieces > 0 ? 500 * turns : 0) + 10 * terms + windows * (20 * turns + 20'000)};
}

template <std::size_t Count>
__device__ int first_table_for(const std::array<TableShape, Count>& tables, Index entries) {
  int table = 0;
  for (const TableShape& shape : tables) table += entries > shape.entries ? 1 : 0;
  return table;
}

struct ChooseForCount {
  FactorPatterns factors;
  int most_turns;

  // Many terms may still be few entries, so the largest table is tried well past its size.
  __device__ Choice operator()(int row) const {
    constexpr auto tables = counting_tables;
    constexpr int largest = tables.size() - 1;
    const int most_terms = 32 * most_turns;
    const Index terms = estimated_terms(factors, row);
    if (terms > most_terms || factors.a.row(row).length() > most_turns)
      return as_long_row(factors, row, terms, 0);
    return {min(first_table_for(tables, terms), largest), 0, terms};
  }
};

struct ChooseForFill {
  FactorPatterns factors;
  ResultRows result;
  int most_turns;

  __device__ Choice operator()(int row) const {
    constexpr auto tables = filling_tables;
    const int entries = result.length(row);
    const int bin = first_table_for(tables, entries);
    const bool is_heavy = factors.a.row(row).length() > most_turns;
    if (bin < long_bin && !is_heavy) return {bin, 0, entries};
    Choice choice = as_long_row(factors, row, estimated_terms(factors, row),
                                static_cast<int>(divide_up(entries, piece_entries)));
    choice.is_heavy = is_heavy;
    return choice;
  }
};

// Neighbouring rows stay together in their bin, since they share rows of B.
__device__ void append(const RowBins& bins, int bin, int row) {
  constexpr int bin_count = long_bin + 1;
  __shared__ std::array<int, bin_count> counts;
  __syncthreads();
  if (thread_index() < bin_count) counts[thread_index()] = 0;
  __syncthreads();
  int place = 0;
  for (int k = 0; k < bin_count; ++k) {
    const LaneMask members = ballot(bin == k);
    int first = 0;
    if (lane_index() == 0 && members != 0) first = atomicAdd(&counts[k], count_lanes(members));
    first = shuffle(first, 0);
    if (bin == k) place = first + count_lanes(members & lanes_below());
  }
  __syncthreads();
  if (const int k = thread_index(); k < bin_count && counts[k] > 0)
    counts[k] = atomicAdd(&bins.survey->rows[k], counts[k]);
  __syncthreads();
  for (int k = 0; k < bin_count; ++k) {
    if (bin == k) bins.rows[k][counts[k] + place] = row;
  }
}

template <class Choose>
__global__ void __launch_bounds__(tile_threads) bin_rows(RowBins bins, int rows, Choose choose) {
  Choice sums;
  for_each_tile(tile_threads, rows, [&](Tile tile) {
    const int row = tile.first + min(thread_index(), tile.count - 1);
    const Choice own = thread_index() < tile.count ? choose(row) : Choice{};
    sums.terms += own.terms;
    sums.cost += own.cost;
    sums.cost_alone = std::max(sums.cost_alone, own.cost_alone);
    append(bins, own.bin, row);
    if (own.pieces <= 0) return;
    Piece* const pieces =
        (own.is_heavy ? bins.pieces[heavy_pieces] : bins.pieces[light_pieces]) +
        atomicAdd(&bins.survey->pieces[own.is_heavy ? heavy_pieces : light_pieces], own.pieces);
    for (int k = 0; k < own.pieces; ++k) pieces[k] = {row, k * piece_entries};
  });
  reduce_block<Reduction::sum>(sums.terms, &bins.survey->terms);
  reduce_block<Reduction::maximum>(sums.cost_alone, &bins.survey->cost_of_slowest_row);
  reduce_block<Reduction::sum>(sums.cost, &bins.survey->cost_of_long_rows);
}

template <class Choose>
Survey bin_and_survey(const Device& device, const RowBins& bins, const SpGemmOperands& operands,
                      const Choose& choose) {
  device.zero(bins.survey, sizeof(Survey));
  for (const Matrix& matrix : {operands.b, operands.addend}) {
    if (!operands.are_canonical)
      count_out_of_order(device, matrix, RowOrder::canonical, &bins.survey->out_of_order);
  }
  const Index rows = operands.a.rows;
  launch(device, bin_rows<Choose>, looping_grid(device, divide_up(rows, tile_threads), 8), bins,
         static_cast<int>(rows), choose);
  Survey survey = device.read(bins.survey);
  // A fill samples only the long rows, so the mean row of B stands in for the others.
  survey.terms = std::max(survey.terms, operands.a.nnz * (operands.b.nnz / operands.b.rows));
  return survey;
}

}  // namespace

bool Survey::favours_sorting() const {
  constexpr Index cost_of_starting = 2'000'000;
  return std::max(cost_of_long_rows, cost_of_slowest_row) > terms + cost_of_starting;
}

Survey RowBins::bin_for_count(const Device& device, const SpGemmOperands& operands) const {
  return bin_and_survey(device, *this, operands,
                        ChooseForCount{FactorPatterns(operands), most_turns_of(operands.a)});
}

Survey RowBins::bin_for_fill(const Device& device, const SpGemmOperands& operands,
                             const Matrix& result) const {
  return bin_and_survey(
      device, *this, operands,
      ChooseForFill{FactorPatterns(operands), ResultRows(result), most_turns_of(operands.a)});
}

}  // namespace sparsebridge::impl
