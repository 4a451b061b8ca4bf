// The native SDDMM, for every format and a whole batch in one launch. A block takes a tile of
// consecutive values, however long their rows are, and finds the two dense rows of each. Eight or
// more lanes then share eight neighbouring dot products. They read 16 bytes each, side by side
// along the rows, with the loads of all eight in flight together, and a left row that neighbours
// share is read once. Seven shuffles add up all eight sums, in a fixed order, and leave one in each
// lane.
#include <bit>

#include "native/gpu/products/pack_rows.hpp"
#include "native/portable/sddmm.cuh"
#include "native/primitives/gpu/chunk.cuh"
#include "native/primitives/gpu/low_words.cuh"
#include "native/primitives/gpu/row_offsets.cuh"
#include "native/primitives/gpu/tile_rows.hpp"
#include "ops/matrix_op.hpp"

namespace sparsebridge::impl {
namespace {

constexpr int product_bits = 3;
constexpr int team_products = 1 << product_bits;
constexpr int least_tile = tile_threads / 32 * team_products;

struct SampleSplit {
  int lane_bits;  // 2^lane_bits lanes share a dot product.
  int tile;
  Index member_tiles;
  int loads;  // That cover a row.
  unsigned left_row_bytes;
  unsigned right_row_bytes;
  const int* tile_rows = nullptr;  // Those of TileRows, if they have been found.
};

// Padding, and the slots past the tile's end, multiply the first rows. Nobody reads their products.
struct TileCells {
  alignas(chunk_bytes) std::array<int, tile_size> rows;
  alignas(chunk_bytes) std::array<int, tile_size> columns;
  std::array<bool, tile_size> is_padding;
};

template <class In>
struct TileWork {
  const In* left;
  const In* right;
  Index first_value;
  SampledSum<In> alpha;
  SampledSum<In> beta;
};

// The line of each entry of CSR or BSR. The whole block calls it.
template <class In>
__device__ void find_lines(const SddmmOperands<In>& op, Index member, Tile entries,
                           const int* known, int* lines) {
  const auto find = [&]<class I>(I) {
    const RowOffsets<I> offsets{op.sparse.offsets.template as<I>() + member * op.offsets_stride,
                                static_cast<int>(op.sparse.lines()), op.sparse.base};
    offsets.locate(entries,
                   known == nullptr ? offsets.rows_of(entries) : Bounds{known[0], known[1]}, lines);
  };
  op.sparse.offsets.is_int64 ? find(Index{}) : find(int{});
}

// For CSR and COO, in which each value has indices of its own.
template <class In>
__device__ void find_entries(const SddmmOperands<In>& op, Index member, Tile tile,
                             const int* known_rows, TileCells& cells) {
  const auto load = [&](Indices array) {
    const LowWords words(array, member * op.entries_stride + tile.first);
    std::array<int, tile_items> loaded{};
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      if (slot_of(k) < tile.count)
        loaded[k] = static_cast<int>(load_once(&words[slot_of(k)])) - op.sparse.base;
    }
    return loaded;
  };
  const auto columns = load(op.sparse.indices);
  const bool is_coo = op.sparse.format == Format::coo;
  if (!is_coo) find_lines(op, member, tile, known_rows, cells.rows.data());
  const auto rows = is_coo ? load(op.sparse.row_indices) : std::array<int, tile_items>{};
#pragma unroll
  for (int k = 0; k < tile_items; ++k) {
    cells.columns[slot_of(k)] = columns[k];
    if (is_coo || slot_of(k) >= tile.count) cells.rows[slot_of(k)] = rows[k];
  }
}

// For BSR and ELL.
template <class In>
__device__ void find_padded_cells(const SddmmOperands<In>& op, Tile tile, TileCells& cells) {
  const auto first = static_cast<int>(op.entry_of(tile.first));
  const bool has_lines = op.sparse.format == Format::bsr;
  if (has_lines) {
    const Tile entries{first, static_cast<int>(op.entry_of(tile.last())) - first + 1};
    find_lines(op, 0, entries, nullptr, cells.columns.data());
  }
  std::array<int, tile_items> columns;
#pragma unroll
  for (int k = 0; k < tile_items; ++k) {
    const int place = tile.first + min(slot_of(k), tile.count - 1);
    const auto entry = static_cast<int>(op.entry_of(place));
    const Entry cell = op.cell_of(place, has_lines ? cells.columns[entry - first] : 0,
                                  op.sparse.indices[entry] - op.sparse.base);
    const bool is_padding = !cell.lies_in(op.sparse);
    cells.is_padding[slot_of(k)] = is_padding;
    cells.rows[slot_of(k)] = is_padding ? 0 : static_cast<int>(cell.row);
    columns[k] = is_padding ? 0 : static_cast<int>(cell.column);
  }
  __syncthreads();  // The lines lay where the columns go.
#pragma unroll
  for (int k = 0; k < tile_items; ++k) cells.columns[slot_of(k)] = columns[k];
}

template <class In>
using TeamSums = std::array<SampledSum<In>, team_products>;

// Adds one load's worth of each of the products from `slot` on. The whole warp calls it.
template <class Loaded, class In>
__device__ void add_loads(const SddmmOperands<In>& op, const SampleSplit& split,
                          const TileCells& cells, int slot, const char* left, const char* right,
                          bool counts, TeamSums<In>& sums) {
  using Numbers = Chunk<int, team_products>;
  const auto load = [](const char* first, int row, unsigned bytes) {
    return *reinterpret_cast<const Loaded*>(row_address(first, row, bytes));
  };
  // Eight entries seldom have more than two rows, so those two are loaded beforehand.
  const int first_row = cells.rows[slot];
  const int last_row = cells.rows[slot + team_products - 1];
  Loaded factors = load(left, first_row, split.left_row_bytes);
  Loaded of_last_row = factors;
  if (last_row != first_row) of_last_row = load(left, last_row, split.left_row_bytes);
  const auto columns = reinterpret_cast<const Numbers*>(&cells.columns[slot])->elements;
  std::array<Loaded, team_products> others;
#pragma unroll
  for (int i = 0; i < team_products; ++i)
    others[i] = load(right, columns[i], split.right_row_bytes);
  // Keeps the loads above together. Without it, the compiler has only two in flight.
  sync_warp();
  if (!counts) return;
  const auto rows = reinterpret_cast<const Numbers*>(&cells.rows[slot])->elements;
#pragma unroll
  for (int i = 0; i < team_products; ++i) {
    if (i > 0 && rows[i] != rows[i - 1]) {
      factors = of_last_row;
      if (rows[i] != last_row) factors = load(left, rows[i], split.left_row_bytes);
    }
#pragma unroll
    for (std::size_t k = 0; k < factors.elements.size(); ++k)
      sums[i] += op.product(factors.elements[k], others[i].elements[k]);
  }
}

// Lanes that differ in `bit` each keep one half of their sums, and add the other lane's to it.
template <int Kept, class Sums>
__device__ void halve(Sums& sums, int bit) {
  const bool is_upper = (lane_index() & bit) != 0;
#pragma unroll
  for (int i = 0; i < Kept; ++i) {
    const auto given = is_upper ? sums[i] : sums[i + Kept];
    sums[i] = (is_upper ? sums[i + Kept] : sums[i]) + value_of_lane(given, lane_index() ^ bit);
  }
}

// A load has `Length` elements. Only single ones may have any order and alignment.
template <class In, int Length>
__global__ void __launch_bounds__(tile_threads,
                                  resident_blocks(tile_threads,
                                                  sizeof(In) == 4 && is_real<In> ? 4 : 3))
    sample_tiles(SddmmOperands<In> op, SampleSplit split, Index first_block) {
  __shared__ TileCells cells;
  const Index block = first_block + block_index();
  const Index member = block < split.member_tiles ? 0 : block / split.member_tiles;
  const Tile tile =
      Tile::at((block - member * split.member_tiles) * split.tile, split.tile, op.places);
  // In shared memory, since the compiler would otherwise work these out again in every round.
  __shared__ TileWork<In> work;
  if (thread_index() == 0) {
    work = {op.left.dense.values + member * op.left.stride,
            op.right.dense.values + member * op.right.stride,
            member * op.entries_stride + tile.first,
            op.depth == 0 ? SampledSum<In>{} : op.alpha.get(), op.beta.get()};
  }
  const bool has_padding = op.sparse.format == Format::bsr || op.sparse.format == Format::ell;
  has_padding ? find_padded_cells(op, tile, cells)
              : find_entries(op, member, tile,
                             split.tile_rows == nullptr ? nullptr : split.tile_rows + block, cells);
  __syncthreads();
  const int lanes = 1 << split.lane_bits;
  const int rank = thread_index() & (lanes - 1);
  const int own = rank >> (split.lane_bits - product_bits);
  const int team_slot = lane_index() >> split.lane_bits << product_bits;
#pragma unroll 1
  for (int first = warp_index() * warp_size >> split.lane_bits << product_bits; first < tile.count;
       first += tile_threads >> split.lane_bits << product_bits) {
    const int slot = first + team_slot;
    TeamSums<In> sums{};
#pragma unroll 1
    for (int done = 0; done < split.loads; done += lanes) {
      const unsigned load = min(done + rank, split.loads - 1);
      const auto start = [&](const FactorView<In>& side, const In* values) {
        if (Length == 1)
          return reinterpret_cast<const char*>(values + load * side.dense.column_step);
        return row_address(reinterpret_cast<const char*>(values), load, chunk_bytes);
      };
      add_loads<Chunk<In, Length>>(op, split, cells, slot, start(op.left, work.left),
                                   start(op.right, work.right), done + rank < split.loads, sums);
    }
    halve<4>(sums, lanes >> 1);
    halve<2>(sums, lanes >> 2);
    halve<1>(sums, lanes >> 3);
#pragma unroll 1
    for (int bit = lanes >> 4; bit > 0; bit >>= 1)
      sums[0] += value_of_lane(sums[0], lane_index() ^ bit);
    if (slot + own < tile.count && own << (split.lane_bits - product_bits) == rank &&
        !(has_padding && cells.is_padding[slot + own]))
      op.write(work.first_value + slot + own, work.alpha * sums[0], work.beta);
  }
}

// Wide rows get more lanes and smaller tiles, which keeps the dense rows that are under way within
// the caches. Long sparse rows share most of theirs anyway. A small problem gets small tiles, so
// that it still fills the device.
SampleSplit split_of(const Device& device, const SDDMM& op, int load_length) {
  constexpr Index tiles_per_processor = 2;
  const Index places = op.sparse.value_count();
  const Index loads = divide_up(op.depth(), load_length);

  const Index wanted = has_long_rows(op.sparse) ? loads / 4 : loads / (loads >= 64 ? 4 : 2);
  const int lane_bits =
      std::countr_zero(std::bit_floor<unsigned>(std::clamp<Index>(wanted, team_products, 32)));
  int tile = lane_bits > product_bits ? tile_size / 2 : tile_size;
  while (tile > tile_threads >> lane_bits << product_bits &&
         (tile >= 2 * places ||
          divide_up(places, tile) * op.members < device.processors() * tiles_per_processor))
    tile /= 2;
  const auto row_bytes = [](const Matrix& dense) {
    return static_cast<unsigned>(dense.place_of(1, 0) * dense.values.type.width);
  };
  return {lane_bits,
          tile,
          divide_up(places, tile),
          static_cast<int>(loads),
          row_bytes(op.left.dense),
          row_bytes(op.right.dense)};
}

// A thread for each value, where the kernel above cannot count in 32 bits.
template <class In>
void sample_each(const Device& device, const SddmmOperands<In>& op, int members) {
  for_each_2d(device, members, op.places, [=] __device__(Index member, Index place) {
    const Index last_line = op.sparse.is_compressed() ? op.sparse.lines() - 1 : 0;
    const RowPair rows =
        op.rows_of(member, place, op.line_of(member, op.entry_of(place), 0, last_line));
    if (rows.is_padding) return;
    SampledSum<In> sum{};
    for (Index k = 0; k < op.depth; ++k) sum += op.term(rows.left, rows.right, k);
    op.finish(member, place, sum);
  });
}

// In a large matrix, a kernel that finds the rows of all tiles is quicker than a search in each
// block.
bool finds_rows_first(const Device& device, const SDDMM& op) {
  const Index least_entries = Index{device.processors()} << 15;
  return op.sparse.format == Format::csr && op.members == 1 && op.sparse.nnz >= least_entries &&
         op.fits_int();
}

}  // namespace

std::size_t workspace_size(const Device& device, const SDDMM& op) {
  const std::size_t bytes =
      finds_rows_first(device, op) ? size_of_layout<TileRows>(op.sparse.nnz, least_tile) : 0;
  return bytes + packed_size(op);
}

void run(const Device& device, const SDDMM& given) {
  int packed_sides = 0;
  const SDDMM op = with_packed_factors(given, [&](const SampledFactor& from, const PackedRows& to) {
    pack_rows(device, from.dense, from.stride, to);
    ++packed_sides;
  });
  with_factor_type(op, [&]<class In>(In) {
    if (!op.fits_int()) return sample_each(device, SddmmOperands<In>(op), op.members);
    constexpr int length = chunk_bytes / sizeof(In);
    // Only packed rows end in zeros.
    const bool reads_chunks = has_aligned_rows(op.left.dense, op.left.stride) &&
                              has_aligned_rows(op.right.dense, op.right.stride) &&
                              (op.depth() % length == 0 || packed_sides == 2);
    SampleSplit split = split_of(device, op, reads_chunks ? length : 1);
    if (finds_rows_first(device, given)) {
      const auto found = carve<TileRows>(static_cast<char*>(op.workspace) + packed_size(given),
                                         op.sparse.nnz, split.tile);
      found.find(device, op.sparse);
      split.tile_rows = found.rows;
    }
    launch_in_slices(device, reads_chunks ? sample_tiles<In, length> : sample_tiles<In, 1>,
                     split.member_tiles * op.members, SddmmOperands<In>(op), split);
  });
}

}  // namespace sparsebridge::impl
