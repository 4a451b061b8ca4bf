// How the rows of a bin, or the pieces of the long rows, are dealt to teams of lanes.
#pragma once

#include <utility>

#include "native/gpu/spgemm/factors.cuh"
#include "native/gpu/spgemm/row_bins.hpp"

namespace sparsebridge::impl {

// One wavefront, or two warps. The largest tables of more would not fit a block.
inline constexpr int bin_threads = 64;

// Entries of one row of the result.
struct Item {
  int row = -1;
  int length = 0;
  Index start = 0;
  bool is_piece = false;
  ColumnRange range{};  // Of a piece.

  // The part of a row of a factor that reaches it.
  [[nodiscard]] __device__ Segment part_of(const IntRows& rows, Segment whole) const {
    return is_piece ? rows.within(whole, range) : whole;
  }
};

// A list of whole rows, or of pieces. For pieces, the result must have its columns already.
struct Items {
  const int* rows;
  const Piece* pieces;
  int count;

  static Items of_bin(const RowBins& bins, const Survey& survey, int bin) {
    return {bins.rows.at(bin), nullptr, survey.rows.at(bin)};
  }
  static Items of_pieces(const RowBins& bins, const Survey& survey, int list) {
    return {nullptr, bins.pieces.at(list), survey.pieces.at(list)};
  }

  // A negative number gives an item without a row.
  [[nodiscard]] __device__ Item at(int number, const ResultRows& result) const {
    if (number < 0) return {};
    const Piece piece = pieces == nullptr ? Piece{rows[number], 0} : pieces[number];
    Item item{piece.row, min(result.length(piece.row) - piece.first, piece_entries),
              result.start(piece.row) + piece.first, pieces != nullptr};
    if (item.is_piece)
      item.range = {result.column(item.start), result.column(item.start + item.length - 1)};
    return item;
  }
};

// Calls body(number) for this team's share of the items, or with -1 while other teams have one.
template <int Lanes, class Body>
__device__ void for_each_item(int items, const Body& body) {
  for_each_tile(bin_threads / Lanes, items, [&](Tile tile) {
    const int own = thread_index() / Lanes;
    body(own < tile.count ? tile.first + own : -1);
  });
}

template <int Lanes, class... Parameters>
void launch_teams(const Device& device, void (*kernel)(Parameters...), int items,
                  std::type_identity_t<Parameters>... arguments) {
  if (items == 0) return;
  launch<bin_threads>(device, kernel,
                      looping_grid(device, divide_up(items, bin_threads / Lanes), 512),
                      arguments...);
}

// Calls body(std::integral_constant<bin>) for each bin below `Bins`, from the longest rows down.
template <int Bins, class Body>
void for_each_bin(const Body& body) {
  body(std::integral_constant<int, Bins - 1>{});
  if constexpr (Bins > 1) for_each_bin<Bins - 1>(body);
}

}  // namespace sparsebridge::impl
