// The SpMM kernel for CSR. A block takes a tile, which has about as many entries as any other.
//
// Each short row goes to a team of lanes, which read 16 bytes each of a row of the input. The teams
// take neighbouring rows in step, so the cache serves them the input's rows that they have in
// common. A row that would hold the others up is listed for a whole warp, or for the whole block.
// The entries are not staged in shared memory, which leaves nearly all of it to the cache.
#pragma once

#include "native/gpu/products/spmm_strips.cuh"
#include "native/primitives/gpu/cut_rows.cuh"

namespace sparsebridge::impl {

template <class P, StripKind Kind>
class TileProduct {
 public:
  using Own = Strip<P, Kind>;
  using T = typename P::Sum;
  using Sums = typename Own::Sums;

  struct Shared {
    int listed;
    std::array<unsigned short, 2 * widest_spacing / least_team_row> long_rows;
    std::array<T, (spmm_threads + 32) * Own::length> sums;
    std::array<bool, spmm_threads> has_row;
  };

  __device__ TileProduct(const StripProduct<P>& product, const Own& strip, RowStarts starts,
                         Shared& shared)
      : product_(product), strip_(strip), starts_(starts), shared_(shared) {}

  // The usual case, with the fewest instructions for each row.
  __device__ void sum_short_rows_in_chunks(int first, int end) const {
#pragma unroll 1
    for (int row = first + (thread_index() >> lane_bits()); row < end;
         row += spmm_threads >> lane_bits()) {
      const int start = starts_[row];
      const int length = starts_[row + 1] - start;
      if (length <= product_.longest_team_row) {
        strip_.write_chunks(row, strip_.sum(start, length, 1));
      } else if (rank() == 0) {
        list(row);
      }
    }
  }

  __device__ void sum_short_rows(int first, int end, int pass) const {
    const SpmmSplit& split = product_.split;
    const int team = thread_index() >> split.team_bits();
    const int share = (thread_index() >> lane_bits()) & ((1 << split.share_bits) - 1);
    // A warp's rows of a column-major output would otherwise be written in runs of a few bytes.
    const bool turns = product_.op.output.row_step == 1 &&
                       sizeof(T) * warp_size >> split.team_bits() < line_bytes / 2;
#pragma unroll 1
    for (; first < end; first += split.block_teams()) {
      const int row = first + team;
      const int start = starts_[min(row, end)];
      const int length = starts_[min(row + 1, end)] - start;
      const bool is_short = length <= product_.longest_team_row;
      const Sums sums = summed_over_lanes(
          strip_.sum(start + share, is_short ? length - share : 0, 1 << split.share_bits),
          1 << split.team_bits());
      if (!is_short && share + rank() == 0) list(row);
      if (turns) {
        write_by_columns(first, pass, share == 0, is_short && row < end, sums);
      } else if (is_short && row < end && share == 0) {
        strip_.write(row, sums);
      }
    }
  }

  // A barrier comes between the short rows and these.
  __device__ void sum_rows_of_warps() const {
#pragma unroll 1
    for (int k = warp_index(); k < shared_.listed; k += warps) {
      const int row = shared_.long_rows[k];
      const int start = starts_[row];
      const int length = starts_[row + 1] - start;
      if (length > product_.longest_warp_row) continue;
      const Sums sums = sum_with_warps(start, length, lane_index(), warp_size);
      if (lane_index() < lanes()) strip_.write(row, sums);
    }
  }

  // The longest rows, and the parts of the rows that are cut: the first and the last, or null.
  __device__ void sum_rows_of_block(const LineTile& tile, T* end_of_first, T* carry) const {
    const int listed = shared_.listed;
#pragma unroll 1
    for (int k = end_of_first == nullptr ? 0 : -1; k < listed + (carry == nullptr ? 0 : 1); ++k) {
      const bool is_cut = k < 0 || k == listed;
      const int row = is_cut ? (k < 0 ? 0 : tile.ended) : shared_.long_rows[k];
      const int start = row == 0 ? 0 : starts_[row];
      const int length = (k == listed ? tile.count : starts_[row + 1]) - start;
      if (!is_cut && length <= product_.longest_warp_row) continue;
      const Sums sums =
          summed_over_warps(sum_with_warps(start, length, thread_index(), spmm_threads));
      if (thread_index() >= lanes()) continue;
      is_cut ? strip_.keep(k < 0 ? end_of_first : carry, sums) : strip_.write(row, sums);
    }
  }

 private:
  static constexpr int warps = spmm_threads / warp_size;

  [[nodiscard]] __device__ int lane_bits() const { return product_.split.lane_bits; }
  [[nodiscard]] __device__ int lanes() const { return 1 << lane_bits(); }
  [[nodiscard]] __device__ int rank() const { return thread_index() & (lanes() - 1); }

  // The list's order may differ from run to run, but no sum depends on it.
  __device__ void list(int row) const {
    shared_.long_rows[atomicAdd(&shared_.listed, 1)] = static_cast<unsigned short>(row);
  }

  // Adds up the lanes that have the same strip, among each `neighbours`.
  [[nodiscard]] __device__ Sums summed_over_lanes(Sums sums, int neighbours) const {
#pragma unroll 1
    for (int bit = lanes(); bit < neighbours; bit *= 2)
      sums += value_of_lane(sums, lane_index() ^ bit);
    return sums;
  }

  // Each warp's part of slots that `threads` share, of which this is number `thread`.
  [[nodiscard]] __device__ Sums sum_with_warps(int first, int count, int thread,
                                               int threads) const {
    const int share = thread >> lane_bits();
    return summed_over_lanes(strip_.sum(first + share, count - share, threads >> lane_bits()),
                             warp_size);
  }

  // The first team gets the sums.
  [[nodiscard]] __device__ Sums summed_over_warps(Sums own) const {
    __syncthreads();  // An earlier row's sums may still be in use.
#pragma unroll
    for (int k = 0; k < Own::length; ++k)
      shared_.sums[k * spmm_threads + thread_index()] = own.sums[k];
    __syncthreads();
#pragma unroll 1
    for (int other = thread_index() + warp_size; other < spmm_threads; other += warp_size) {
#pragma unroll
      for (int k = 0; k < Own::length; ++k) own.sums[k] += shared_.sums[k * spmm_threads + other];
    }
    return own;
  }

  // Passes a round's sums through shared memory, so that neighbouring threads write neighbouring
  // rows.
  __device__ void write_by_columns(int first_row, int pass, bool has_sums, bool has_row,
                                   const Sums& own) const {
    const int row_bits = __clz(1) - __clz(product_.split.block_teams());
    // A gap after each strip spreads the lanes of a team over the banks.
    const auto place = [&](int k, int strip, int row) {
      return k * (spmm_threads + 32) + (strip << row_bits) + (strip << 5 >> lane_bits()) + row;
    };
    const int team = thread_index() >> product_.split.team_bits();
    __syncthreads();  // The last round's sums may still be in use.
    if (has_sums) {
      if (rank() == 0) shared_.has_row[team] = has_row;
#pragma unroll
      for (int k = 0; k < Own::length; ++k) shared_.sums[place(k, rank(), team)] = own.sums[k];
    }
    __syncthreads();
    const int row = thread_index() & ((1 << row_bits) - 1);
    const int strip = thread_index() >> row_bits;
    if (strip >= lanes() || !shared_.has_row[row]) return;
    Sums turned;
#pragma unroll
    for (int k = 0; k < Own::length; ++k) turned.sums[k] = shared_.sums[place(k, strip, row)];
    strip_.write(first_row + row, Own::first_column(product_.split, pass, strip), turned);
  }

  const StripProduct<P>& product_;
  const Own& strip_;
  RowStarts starts_;
  Shared& shared_;
};

// As many blocks as leave a thread the registers for all of its loads.
template <class P, StripKind Kind>
constexpr int wanted_blocks() {
  const bool is_light =
      Kind == StripKind::chunk && sizeof(typename P::Dense) >= 4 && is_real<typename P::Sum>;
  return is_light ? 10 : 7;
}

// The blocks run through the tiles, then the passes, then the members of the batch.
template <class P, StripKind Kind>
__global__ void __launch_bounds__(spmm_threads,
                                  resident_blocks(spmm_threads, wanted_blocks<P, Kind>()))
    multiply_tiles(StripProduct<P> product, LineTiles all_tiles, CutRows<typename P::Sum> cut,
                   Index first_block) {
  using Rows = TileProduct<P, Kind>;
  __shared__ typename Rows::Shared shared;
  const Index block = first_block + block_index();
  const Index sweep = block < all_tiles.count() ? 0 : block / all_tiles.count();
  const Index number = block - sweep * all_tiles.count();
  const Index member = sweep < product.split.passes ? 0 : sweep / product.split.passes;
  const auto pass = static_cast<int>(sweep - member * product.split.passes);
  const LineTiles tiles = all_tiles.of_member(member);
  const LineTile tile = tiles[number];
  const Index place = member * tiles.count() + number;
  const int before = tile.ended > 0 ? tiles.tiles_before(number) : 0;
  if (thread_index() == 0) shared.listed = 0;
  if (thread_index() == 0 && pass == 0) cut.ended[place] = {tile.first_row, before};
  __syncthreads();

  const Strip<P, Kind> strip(product, tile, member, pass);
  const RowStarts starts = tiles.row_starts(tile);
  if (product.prefetches) {
    strip.prefetch_entries(tile.count);
    prefetch<spmm_threads>(&starts.offsets[0], tile.ended);
  }
  const Rows rows(product, strip, starts, shared);
  const int first = before > 0 ? 1 : 0;
  if (Kind != StripKind::elements && product.writes_chunks && product.split.share_bits == 0) {
    if constexpr (Kind != StripKind::elements) rows.sum_short_rows_in_chunks(first, tile.ended);
  } else {
    rows.sum_short_rows(first, tile.ended, pass);
  }
  const bool goes_on = (tile.ended == 0 ? 0 : starts[tile.ended]) < tile.count;
  __syncthreads();
  if (shared.listed == 0 && before == 0 && !goes_on) return;
  rows.sum_rows_of_warps();
  rows.sum_rows_of_block(tile, before > 0 ? cut.ends + place * cut.columns : nullptr,
                         goes_on ? cut.carries + place * cut.columns : nullptr);
}

}  // namespace sparsebridge::impl
