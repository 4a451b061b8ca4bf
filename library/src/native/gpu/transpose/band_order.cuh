// The second kernel of the banded transpose. A block collects a band's runs of records, orders them
// by column, and writes that part of the result. A band of more than a tile has its columns counted
// first, and then goes a tile at a time.
#pragma once

#include "native/gpu/transpose/band_records.cuh"
#include "native/primitives/views.hpp"

namespace sparsebridge::impl {

// The runs of one band, laid end to end in input order.
class BandSources {
 public:
  struct alignas(8) Source {
    int end;
    int shift;  // From a slot of the band to its record.
  };

  // The whole block calls it.
  __device__ void collect(const Bands& bands, Index band, int base) {
    const int count = bands.run_counts[band];
    const int own = thread_index();
    const BandRun run = own < most_runs ? bands.runs[band * most_runs + own] : BandRun{};
    if (own < count) unordered_[own] = {run.first, run.count};
    __syncthreads();
    if (own < count) {
      int place = 0;
      int start = 0;
      for (int other = 0; other < count; ++other) {
        if (unordered_[other].first >= run.first) continue;
        ++place;
        start += unordered_[other].count;
      }
      sources_[place] = {start + run.count, run.first - start};
      first_rows_[place] = run.first_row + base;
    }
    __syncthreads();
  }

  [[nodiscard]] __device__ int first_row(int run) const { return first_rows_[run]; }

  // Calls body(k, run, place of the record) for each of the thread's items of a tile of the band.
  // Padding repeats the last entry.
  template <class Body>
  __device__ void for_each(Tile tile, const Body& body) const {
    int run = 0;
    Source source = sources_[0];
    for_each_item([&](int k) {
      const int slot = tile.first + min(WarpStriped::slot(k), tile.count - 1);
      while (slot >= source.end) source = sources_[++run];
      body(k, run, source.shift + slot);
    });
  }

 private:
  std::array<Tile, most_runs> unordered_;
  std::array<Source, most_runs> sources_;
  std::array<int, most_runs> first_rows_;
};

// A thread's share of a tile of a band's entries.
struct BandItems {
  WarpStriped striped;
  Items<int> keys{};       // Records, with their runs in place of their slots.
  Items<int> positions{};  // In the input.

  __device__ BandItems(const BandSources& sources, const int* __restrict__ records, Tile tile)
      : striped{tile.count} {
    if (!striped.has_any()) return;
    std::array<unsigned, order_items / 4> runs{};  // A byte each, to save registers.
    sources.for_each(tile, [&](int k, int run, int place) {
      runs[k / 4] |= run << k % 4 * 8;
      positions[k] = place;
    });
    for_each_item([&](int k) { keys[k] = records[positions[k]]; });
    for_each_item([&](int k) {
      positions[k] = (positions[k] & -order_size) | Record::slot_in(keys[k]);
      keys[k] = (keys[k] & -order_size) | static_cast<std::uint8_t>(runs[k / 4] >> k % 4 * 8);
    });
    striped.pad(keys);
  }
};

// The whole block calls each function.
template <class Value, class I>
struct BandWriter {
  const Value* __restrict__ values;
  const int* __restrict__ records;
  const CsrView<I>& output;
  Digit digit;
  Tile columns;
  Tile entries;  // Of the result.
  const BandSources& sources;
  TileOrder& order;

  __device__ void write_one_tile() const {
    const BandItems items(sources, records, {0, entries.count});
    const Items<int> places = order.rank(items.striped, items.keys, digit);
    write_offsets([&](int column) { return order.first_of(column); });
    __syncthreads();
    write_entries(items, places,
                  [&](int k) { return slot_of(k) < entries.count ? slot_of(k) : -1; });
  }

  __device__ void write_several_tiles() const {
    __shared__ std::array<int, widest_band> next_places;
    __shared__ std::array<int, widest_band> shifts;
    count_columns(next_places.data());
    write_offsets([&](int column) { return next_places[column]; });
    for (int done = 0; done < entries.count; done += order_size) {
      const Tile tile = Tile::at(done, order_size, entries.count);
      const BandItems items(sources, records, tile);
      __syncthreads();
      const Items<int> places = order.rank(items.striped, items.keys, digit);
      for (int column = thread_index(); column < digit.bins(); column += tile_threads) {
        shifts[column] = next_places[column] - order.first_of(column);
        next_places[column] =
            shifts[column] + (column + 1 < digit.bins() ? order.first_of(column + 1) : tile.count);
      }
      __syncthreads();
      order.put<int>(1, items.striped, places, [&](int k) { return items.keys[k]; });
      __syncthreads();
      const Items<int> targets = order.targets(1, tile.count, digit, shifts.data());
      write_entries(items, places, [&](int k) { return targets[k]; });
    }
  }

 private:
  // Leaves the place of each column's first entry. Padding counts in the last, which moves none.
  __device__ void count_columns(int* counts) const {
    for (int column = thread_index(); column < digit.bins(); column += tile_threads)
      counts[column] = 0;
    __syncthreads();
    for (int done = 0; done < entries.count; done += order_size) {
      const BandItems items(sources, records, Tile::at(done, order_size, entries.count));
      if (items.striped.has_any())
        for_each_item([&](int k) { atomicAdd(&counts[digit.of(items.keys[k])], 1); });
    }
    __syncthreads();
    scan_counts(counts, digit.bins());
    __syncthreads();
  }

  template <class PlaceOf>
  __device__ void write_offsets(const PlaceOf& place_of) const {
    for (int column = thread_index(); column < columns.count; column += tile_threads)
      output.offsets[columns.first + column] = entries.first + place_of(column) + output.base;
  }

  template <class Target>
  __device__ void write_entries(const BandItems& items, const Items<int>& places,
                                const Target& target) const {
    order.put<int>(0, items.striped, places, [&](int k) {
      // Padding has no run, and its sum may wrap.
      return static_cast<int>(
          static_cast<unsigned>(sources.first_row(items.keys[k] & (most_runs - 1))) +
          Record::row_in(items.keys[k]));
    });
    __syncthreads();
    I* const rows = output.indices + entries.first;
    for_each_item([&](int k) {
      const int row = order.get<int>(0, k);
      if (target(k) >= 0) rows[target(k)] = row;
    });
    if (values == nullptr) return;
    order.move_values(
        items.striped, places, [&](int k) -> const Value& { return values[items.positions[k]]; },
        static_cast<Value*>(output.values) + entries.first, target);
  }
};

template <class Value, class I>
__global__ void __launch_bounds__(tile_threads,
                                  resident_blocks(tile_threads, sizeof(Value) > 8 ? 2 : 3))
    transpose_bands(const Value* values, CsrView<I> output, Bands bands, const int* records) {
  __shared__ TileOrder order;
  __shared__ BandSources sources;
  if (*bands.gave_up != 0) return;
  const Index band = block_index();
  const Tile entries{bands.starts[band], bands.starts[band + 1] - bands.starts[band]};
  sources.collect(bands, band, output.base);
  if (band == 0 && thread_index() == 0) output.offsets[output.rows] = output.nnz + output.base;
  const Tile columns = Tile::at(band * bands.width.value(), bands.width.value(), output.rows);
  const BandWriter<Value, I> writer{values,  records, output,  bands.column,
                                    columns, entries, sources, order};
  entries.count <= order_size ? writer.write_one_tile() : writer.write_several_tiles();
}

}  // namespace sparsebridge::impl
