// Columns are cut into bands of about a tile of entries. In a banded matrix, a tile of
// entries touches few bands, and a band few tiles. So the first kernel only groups each tile by
// band, where it lies, as one small record an entry. The second collects a band's runs of records,
// orders them by column, and writes its part of the result. Values move once, and every store is
// coalesced.
#include "native/gpu/transpose/band_order.cuh"
#include "native/primitives/gpu/flag.cuh"
#include "native/primitives/gpu/row_offsets.cuh"

namespace sparsebridge::impl {
namespace {

// Numbers the bands that a tile touches, which are its bins. Each band has a place in a table, by
// its lowest bits. Two at one place are thousands of bands apart, and fail the method.
class BandTable {
 public:
  static constexpr int most_bands = 64;

  __device__ void clear() {
    for (int k = 0; k < tile_items; ++k) places_[slot_of(k)] = none;
  }
  // Of several bands at a place, any one stays.
  __device__ void add(unsigned band) { places_[band % tile_size] = band; }

  // Returns the number of bins. The whole block calls it, between two barriers.
  __device__ int number_bins() {
    int count = 0;
    for (int k = 0; k < tile_items; ++k) count += places_[slot_of(k)] != none ? 1 : 0;
    const PrefixSum bins = block_prefix_sum(count);
    if (count == 0 || bins.total > most_bands) return bins.total;
    for (int k = 0, bin = bins.before; k < tile_items; ++k) {
      unsigned& place = places_[slot_of(k)];
      if (place == none) continue;
      bands_[bin] = place;
      place = place * most_bands + bin++;
    }
    return bins.total;
  }

  // It is `most_bands` or more for a band that has lost its place.
  [[nodiscard]] __device__ unsigned bin_of(unsigned band) const {
    return places_[band % tile_size] - band * most_bands;
  }
  [[nodiscard]] __device__ int band_of(int bin) const { return static_cast<int>(bands_[bin]); }

 private:
  static constexpr unsigned none = ~0U;

  std::array<unsigned, tile_size> places_;
  std::array<unsigned, most_bands> bands_;
};

__device__ void add_run(const Bands& bands, int band, BandRun run) {
  const int earlier_runs = atomicAdd(&bands.run_counts[band], 1);
  const int earlier_entries = atomicAdd(&bands.starts[band], run.count);
  if (earlier_runs < most_runs && earlier_entries + run.count <= most_band_entries) {
    bands.runs[std::int64_t{band} * most_runs + earlier_runs] = run;
  } else {
    *bands.gave_up = 1;
  }
}

template <class I>
__global__ void __launch_bounds__(tile_threads, resident_blocks(tile_threads, 4))
    group_by_band(CsrView<I> input, TileRows tiles, Bands bands, int* records) {
  __shared__ TileOrder order;
  __shared__ BandTable table;
  const Bounds rows{tiles.rows[block_index()], tiles.rows[block_index() + 1]};
  table.clear();
  if (is_raised(bands.gave_up)) return;
  if (rows.high - rows.low >= most_record_rows) return raise_flag(bands.gave_up);

  const Tile tile = Tile::at(block_index() * order_size, order_size, tiles.entries);
  const WarpStriped striped{tile.count};
  const I* __restrict__ const columns = input.indices + tile.first;
  Items<int> own = striped.gather([=](int i) { return static_cast<int>(columns[i]); },
                                  static_cast<int>(columns[0]));
  int* const row_of = order.as<int>();
  row_offsets(input).locate(tile, rows, row_of);
  Items<unsigned> own_bands;
  for_each_item([&](int k) {
    own_bands[k] = bands.width.divide(own[k] - input.base);
    table.add(own_bands[k]);
  });
  __syncthreads();
  const int bins = table.number_bins();
  if (bins > BandTable::most_bands) return raise_flag(bands.gave_up);
  __syncthreads();
  // Until the tile is ranked, a record has its bin in place of its slot.
  unsigned bin_bits = 0;
  for_each_item([&](int k) {
    const unsigned bin = table.bin_of(own_bands[k]);
    bin_bits |= bin;
    own[k] = Record::of(static_cast<unsigned>(row_of[WarpStriped::slot(k)]) - rows.low,
                        own[k] - input.base - own_bands[k] * bands.width.value(), bin);
  });
  if (__syncthreads_or(bin_bits >= BandTable::most_bands) != 0) return raise_flag(bands.gave_up);
  striped.pad(own);
  const Items<int> places = order.rank(striped, own, {0, 32 - __clz(bins - 1)});
  Tile run{};
  if (const int bin = thread_index(); bin < bins) {
    run.first = order.first_of(bin);
    run.count = (bin + 1 < bins ? order.first_of(bin + 1) : tile.count) - run.first;
  }
  __syncthreads();
  order.put<int>(0, striped, places,
                 [&](int k) { return (own[k] & -order_size) | WarpStriped::slot(k); });
  __syncthreads();
  int* const to = records + tile.first;
  for_each_item([&](int k) {
    const int record = order.get<int>(0, k);
    if (slot_of(k) < tile.count) to[slot_of(k)] = record;
  });
  if (run.count > 0)
    add_run(bands, table.band_of(thread_index()), {tile.first + run.first, run.count, rows.low});
}

// The widest band that leaves room for columns a fifth fuller than the average, or 0.
int band_width_for(const Device& device, const Matrix& input) {
  // On fewer tiles than a GPU holds at once, the launches would cost more than the method saves.
  if (input.nnz < Index{3} * order_size * device.processors()) return 0;
  // With fewer entries than this, a tile would have more rows than a record can tell.
  if (input.nnz < 2 * std::max(input.rows, input.columns)) return 0;
  return static_cast<int>(
      std::min<Index>(Index{order_size} * 5 / 6 * input.columns / input.nnz, widest_band));
}

}  // namespace

BandedTranspose::BandedTranspose(Carver& carver, const Device& device, const Transpose& op)
    : band_width_(band_width_for(device, op.input)),
      bands_(band_width_ == 0 ? 0 : static_cast<int>(divide_up(op.input.columns, band_width_))),
      runs_(carver.take<BandRun>(std::size_t{most_runs} * bands_)),
      gave_up_(carver.take<int>(1)),
      run_counts_(carver.take<int>(bands_)),
      band_starts_(carver, bands_ + 1) {}

Condition BandedTranspose::attempt(const Device& device, const Transpose& op, const TileRows& tiles,
                                   int* records) const {
  if (bands_ == 0) return {};
  const Bands bands{Divisor(band_width_),
                    {Record::column.shift, bits_of_keys(band_width_ - 1)},
                    runs_,
                    run_counts_,
                    band_starts_.data(),
                    gave_up_};
  // The three arrays follow each other.
  device.zero(gave_up_, sizeof(int) * (bands.starts + bands_ + 1 - gave_up_));
  with_index_type(op.input.indices, [&]<class I>(I) {
    launch(device, group_by_band<I>, tiles.tiles(), CsrView<I>(op.input), tiles, bands, records);
  });
  band_starts_.scan(device, bands_ + 1);
  with_word_and_index<Word>(op.input, [&]<class Value, class I>(Value, I) {
    launch(device, transpose_bands<Value, I>, bands_,
           static_cast<const Value*>(op.input.values.data), CsrView<I>(op.output), bands, records);
  });
  return {gave_up_};
}

}  // namespace sparsebridge::impl
