// Sums the values of the long rows of a sparse product, whose columns are known.
//
// A block takes a piece of a row, so one row can spread over the whole device. It searches each row
// of B that is met for the part that falls in the piece, and each term finds its place among the
// piece's columns in shared memory. No sum is atomic, and each value is written once.
#include "native/gpu/spgemm/bin_teams.cuh"
#include "native/gpu/spgemm/long_rows.hpp"
#include "native/gpu/spgemm/piece_sums.cuh"
#include "native/gpu/spgemm/values.cuh"

namespace sparsebridge::impl {
namespace {

// It stays inside the piece, even for a column that is not there.
__device__ int place_among(const std::array<int, piece_entries>& columns, int column) {
  int place = 0;
#pragma unroll
  for (int step = piece_entries / 2; step > 0; step /= 2)
    place += columns[place + step] <= column ? step : 0;
  return place;
}

template <class T>
__global__ void __launch_bounds__(piece_threads)
    sum_pieces(Fill<T> fill, Items heavy, Items light, Index first_block) {
  using Sums = PieceSums<T>;
  constexpr int rounds = 4;
  __shared__ Sums sums;
  __shared__ std::array<int, piece_entries> columns;
  const FactorPatterns& factors = fill.factors;
  const Index piece = first_block + block_index();
  const Item item = piece < heavy.count
                        ? heavy.at(static_cast<int>(piece), fill.result)
                        : light.at(static_cast<int>(piece - heavy.count), fill.result);
  for (int k = thread_index(); k < piece_entries; k += piece_threads)
    columns[k] = k < item.length ? fill.result.column(item.start + k) : int_max;
  sums.clear(item.length);

  const auto add_turns = [&](Turn<T> own, const IntRows& rows, const T* values) {
    take_turns<piece_lanes, rounds>(
        sums.turns(), line_up<piece_lanes>(own, sums.turns()),
        [&](int entry, int /*term*/) {
          return Term<T>{rows.column(entry), values[entry]};
        },
        [&](int column) { return column < 0 ? -1 : place_among(columns, column); },
        [&](int place, T term) {
          sums.add(place, term);
          return true;
        });
  };
  // Neighbouring entries go to different teams, so that even a short row of A keeps all busy.
  const int own_entry = Sums::rank() * piece_teams + Sums::team();
  for (Segment of_a = factors.a.row(item.row); of_a.length() > 0;
       of_a.first += min(of_a.length(), piece_threads)) {
    Turn<T> own{};
    if (own_entry < of_a.length()) {
      const int entry = of_a.first + own_entry;
      own = {item.part_of(factors.b, factors.met_by(entry)), fill.values.left(entry)};
    }
    add_turns(own, factors.b, fill.values.of_b);
  }
  if (factors.addend.has_entries()) {
    Turn<T> own{};
    if (thread_index() == 0)
      own = {item.part_of(factors.addend, factors.addend_row(item.row)), fill.values.beta.get()};
    add_turns(own, factors.addend, fill.values.of_addend);
  }
  sums.write(fill.result_values + item.start, item.length, fill.kept.get());
}

}  // namespace

void sum_long_rows(const Device& device, const SpGemmNumeric& op, Coefficient kept,
                   const RowBins& bins, const Survey& survey) {
  with_arithmetic(op.output.values.type, [&]<class T>(T) {
    const Items heavy = Items::of_pieces(bins, survey, heavy_pieces);
    const Items light = Items::of_pieces(bins, survey, light_pieces);
    launch_in_slices<piece_threads>(device, sum_pieces<T>, Index{heavy.count} + light.count,
                                    Fill<T>(op, kept), heavy, light);
  });
}

}  // namespace sparsebridge::impl
