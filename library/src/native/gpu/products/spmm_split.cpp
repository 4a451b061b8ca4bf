// The numbers here were measured on an H100.
#include "native/gpu/products/spmm_split.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sparsebridge::impl {
namespace {

constexpr int most_team_bits = 5;
constexpr int line_bits = 3;  // That many lanes read a cache line in chunks.

// Wide rows take the teams that leave the fewest lanes idle.
int lane_bits_for(Index strips) {
  if (strips <= 1 << line_bits) return std::countr_zero(std::bit_ceil<unsigned>(strips));
  const auto lanes = [=](int bits) { return divide_up(strips, 1 << bits) << bits; };
  int best = line_bits;
  for (int bits = line_bits + 1; bits <= most_team_bits; ++bits) {
    if (8 * lanes(bits) <= 9 * lanes(line_bits)) best = bits;
  }
  return best;
}

}  // namespace

SpmmSplit split_of(const Device& device, const SpMM& op, bool reads_chunks) {
  constexpr Index threads_per_processor = 1024;
  const Matrix& csr = op.sparse.stored;
  const double row = average_row(csr);
  const int width = op.input.stored.values.type.width;
  const Index bytes = op.output.columns * width;
  SpmmSplit split{reads_chunks ? StripKind::chunk : StripKind::elements, 0, 0, 1};
  if (reads_chunks && width >= 4 && bytes % (2 * line_bytes) == 0)
    split.kind = StripKind::two_chunks;
  const Index strips = divide_up(op.output.columns, strip_length(split.kind, width));
  split.lane_bits = lane_bits_for(strips);
  // With short rows the input is the traffic, and narrower passes keep more of its rows in the
  // cache.
  if (split.kind == StripKind::two_chunks)
    split.lane_bits = std::min(split.lane_bits, has_long_rows(csr) ? line_bits + 1 : line_bits);
  // Two lanes read a short row in fewer requests than one.
  if (!reads_chunks && op.input.view().is_row_major() && op.output.columns > 2)
    split.lane_bits = std::max(split.lane_bits, 1);

  split.passes = divide_up(strips, 1 << split.lane_bits);

  // Lanes share a row so that they read its entries side by side, fill the device, or fit a tile.
  const auto wants_more_lanes = [&] {
    const double share = row / (1 << split.share_bits);
    const Index threads = (csr.rows << split.team_bits()) * split.passes * op.batch.count;
    return (split.team_bits() < line_bits && share >= (split.team_bits() < 2 ? 12 : 24)) ||
           (threads < device.processors() * threads_per_processor && share >= 8) ||
           split.block_teams() * (row + row_items) > widest_spacing;
  };
  while (split.team_bits() < most_team_bits && wants_more_lanes()) ++split.share_bits;
  return split;
}

// A tile is a whole number of rounds, in each of which every team takes a row. Long tiles spare
// instructions, and short ones keep the rows that are under way within the caches.
int tile_spacing(const Device& device, const SpMM& op, const SpmmSplit& split) {
  constexpr double least_spacing = 192;
  constexpr double blocks_per_processor = 12;
  const Matrix& csr = op.sparse.stored;
  const double row = average_row(csr) + row_items;
  const double round = row * split.block_teams();
  const double steps = (split.lane_bits < line_bits ? 33 : 44) << split.share_bits;
  const double work = row * static_cast<double>(csr.rows * split.passes) * op.batch.count;
  const double most = std::clamp(work / (device.processors() * blocks_per_processor), least_spacing,
                                 double{widest_spacing});
  const double rounds = std::min(std::round(steps / row), std::floor(most / round));
  // A little more than one round, so that rows that are longer than the average leave no tile
  // empty.
  const double spacing = rounds > 1 ? rounds * round : 1.05 * round;
  return static_cast<int>(
      std::min(spacing, split.team_bits() == most_team_bits ? most : widest_spacing));
}

}  // namespace sparsebridge::impl
