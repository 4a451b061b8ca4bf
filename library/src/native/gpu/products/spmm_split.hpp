// How the SpMM kernel for CSR shares out its work.
#pragma once

#include <algorithm>
#include "native/primitives/packed_rows.hpp"
#include "ops/spmm.hpp"

namespace sparsebridge::impl {

inline constexpr int spmm_threads = 128;
// A block lists the rows that are longer than this and too long for their team.
inline constexpr int least_team_row = 16;
// A tile has fewer than twice as many items.
inline constexpr int widest_spacing = 4096;

// A strip is the columns that one lane sums. It reads them from a row of the input as
enum class StripKind {
  chunk,       // neighbours, in one load;
  two_chunks,  // two such chunks, which lie a cache line apart;
  elements     // a few single elements, for any order and alignment.
};

inline constexpr int line_bytes = 128;

// The elements of that width in one load, and in one strip.
constexpr int load_length(StripKind kind, int width) {
  constexpr int longest = 8;
  return kind == StripKind::elements ? 1 : std::min(chunk_bytes / width, longest);
}
constexpr int strip_length(StripKind kind, int width) {
  if (kind == StripKind::elements) return width == chunk_bytes ? 2 : 4;
  return (kind == StripKind::two_chunks ? 2 : 1) * load_length(kind, width);
}

// A team of lanes takes each short row. It has 2^lane_bits strips, and 2^share_bits lanes for each,
// which take turns at the entries. A pass of blocks covers that many strips of every row.
struct SpmmSplit {
  StripKind kind;
  int lane_bits;
  int share_bits;
  Index passes;

  [[nodiscard]] EVERYWHERE int team_bits() const { return lane_bits + share_bits; }
  [[nodiscard]] EVERYWHERE int block_teams() const { return spmm_threads >> team_bits(); }
};

// A team spends as long on the ends of a row as on this many entries.
inline constexpr int row_items = 4;

inline double average_row(const Matrix& csr) {
  return static_cast<double>(csr.nnz) / static_cast<double>(csr.rows);
}

// `reads_chunks` says that the rows of the input can be read in whole chunks.
SpmmSplit split_of(const Device& device, const SpMM& op, bool reads_chunks);

// The items between the starts of two tiles.
int tile_spacing(const Device& device, const SpMM& op, const SpmmSplit& split);

}  // namespace sparsebridge::impl
