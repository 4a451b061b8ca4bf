// Selecting rows, columns and diagonals of CSR. The candidates are cut into tiles of equal work.
// One pass tests their columns, and leaves a bit for each and a count for each word of bits. After
// a scan of the counts, a second moves the entries that have a bit. Selecting only rows needs no
// first pass.
#include "native/gpu/prune/chosen_columns.cuh"
#include "native/portable/select_entries.cuh"
#include "native/primitives/gpu/line_tiles.cuh"

namespace sparsebridge::impl {
namespace {

constexpr int word_bits = 32;
constexpr int tile_words = tile_size / word_bits;

// array[position] - first, for each position.
template <class P, std::size_t Items>
__device__ std::array<P, Items> gather(Indices array, std::array<P, Items> positions, P first) {
  const auto load = [&](const auto* typed) {
#pragma unroll
    for (P& position : positions) position = static_cast<P>(typed[position]) - first;
  };
  array.is_int64 ? load(array.as<Index>()) : load(array.as<int>());
  return positions;
}

// The kernels compute in P, which is int if every position and column fits one.
template <class P>
struct Source {
  LineTiles tiles;
  Indices starts;
  Indices indices;
  P base;

  // How far on each slot's candidate lies in the input. The whole block calls it.
  [[nodiscard]] __device__ RunLabels<P> shifts_in(const LineTile& tile) const {
    if (starts.data == nullptr) return {};
    return tiles.label<P>(tile, [&](Index row) { return starts[row] - tiles.start(row); });
  }

  // Where this thread's candidates lie, from its item `first` on. The tile has entries.
  template <int Items>
  [[nodiscard]] __device__ std::array<P, Items> places(const LineTile& tile, RunLabels<P> shifts,
                                                       int first) const {
    std::array<P, Items> found;
#pragma unroll
    for (int k = 0; k < Items; ++k)
      found[k] = static_cast<P>(tile.first) + tile.slot_or_last(first + k);
    if (starts.data == nullptr) return found;
#pragma unroll
    for (int k = 0; k < Items; ++k) found[k] += shifts.at(tile.slot_or_last(first + k));
    return found;
  }

  template <std::size_t Items>
  [[nodiscard]] __device__ std::array<P, Items> columns_at(std::array<P, Items> positions) const {
    return gather(Indices{indices.data, sizeof(P) > sizeof(int) && indices.is_int64}, positions,
                  base);
  }
};

template <class P>
using Own = std::array<P, tile_items>;
using Keeps = std::array<bool, tile_items>;

struct InChosenColumns {
  ChosenColumns chosen;

  template <class P>
  __device__ Keeps operator()(const LineTile& /*tile*/, const Own<P>& columns) const {
    Keeps keeps;
#pragma unroll
    for (int k = 0; k < tile_items; ++k) keeps[k] = chosen.has(columns[k]);
    return keeps;
  }
};

// The entries on and below one diagonal, or those above it. An entry's row is at least r exactly if
// it lies at or after the offset of r, so this test does not have to find the row.
template <class P>
struct OnOneSide {
  Indices offsets;
  P base;
  P rows;
  P diagonal;
  bool is_lower;

  __device__ Keeps operator()(const LineTile& tile, Own<P> columns) const {
    const auto first = static_cast<P>(tile.first_row);
    const P end = std::min<P>(first + tile.ended + 1, rows);
#pragma unroll
    for (P& column : columns) column = std::min(std::max(column - diagonal, first), end);
    const Own<P> starts = gather(offsets, columns, static_cast<P>(tile.first) + base);
    Keeps keeps;
#pragma unroll
    for (int k = 0; k < tile_items; ++k) keeps[k] = (slot_of(k) >= starts[k]) == is_lower;
    return keeps;
  }
};

// A bit for each slot of each tile. `before` has the count of each word, and after the scan the
// count of all words before it. Both are null if every candidate is kept.
template <class P>
struct KeptSlots {
  unsigned* words = nullptr;
  P* before = nullptr;

  [[nodiscard]] __device__ bool has_all() const { return words == nullptr; }
  [[nodiscard]] __device__ KeptSlots of_tile(Index number) const {
    if (has_all()) return *this;
    return {words + number * tile_words, before + number * tile_words};
  }
  [[nodiscard]] __device__ bool has(unsigned slot) const {
    return (words[slot / word_bits] >> slot % word_bits & 1) != 0;
  }
  [[nodiscard]] __device__ P rank(unsigned slot) const {
    return before[slot / word_bits] +
           count_bits(words[slot / word_bits] & ((1U << slot % word_bits) - 1));
  }
};

template <class P, class Test>
__global__ void __launch_bounds__(tile_threads,
                                  resident_blocks(tile_threads, sizeof(P) > 4 ? 5 : 8))
    mark_kept(Source<P> source, Test test, KeptSlots<P> kept) {
  const unsigned bit = threadIdx.x % word_bits;
  if (block_index() == 0 && thread_index() == 0) kept.of_tile(source.tiles.count()).before[0] = 0;
  for (Index number = block_index(); number < source.tiles.count(); number += grid_blocks()) {
    const LineTile tile = source.tiles[number];
    unsigned word = 0;  // Of each 32 threads, the k-th gets the word of their k-th items.
    if (tile.count > 0) {
      const auto places = source.template places<tile_items>(tile, source.shifts_in(tile), 0);
      const Keeps keeps = test(tile, source.columns_at(places));
#pragma unroll
      for (int k = 0; k < tile_items; ++k) {
        const LaneMask votes = ballot(keeps[k] && slot_of(k) < tile.count);
        if (bit == static_cast<unsigned>(k))
          word = static_cast<unsigned>(votes >> (threadIdx.x % warp_size - bit));
      }
    }
    if (bit < tile_items) {
      const unsigned place = (bit * tile_threads + threadIdx.x) / word_bits;
      kept.of_tile(number).words[place] = word;
      kept.of_tile(number).before[place] = count_bits(word);
    }
  }
}

// A thread moves half of its items at a time. That leaves registers for more blocks.
constexpr int batch = tile_items / 2;

template <class P, class Value>
struct Move {
  Source<P> source;
  ChosenColumns chosen;
  const Value* from;  // Null for a pattern.
  Matrix output;

  // Moves this thread's items from `first` on.
  __device__ void operator()(const LineTile& tile, RunLabels<P> shifts, KeptSlots<P> kept,
                             int first) const {
    std::array<P, batch> ranks;  // -1 for one that is dropped.
#pragma unroll
    for (int k = 0; k < batch; ++k)
      ranks[k] =
          slot_of(first + k) < tile.count ? static_cast<P>(tile.first) + slot_of(first + k) : -1;
    if (!kept.has_all()) {
#pragma unroll
      for (int k = 0; k < batch; ++k)
        ranks[k] = kept.rank(slot_of(first + k)) | (kept.has(slot_of(first + k)) ? 0 : -1);
    }
    // A slot that is dropped reads the first entry, which is soon in the cache.
    std::array<P, batch> places = source.template places<batch>(tile, shifts, first);
#pragma unroll
    for (int k = 0; k < batch; ++k) places[k] = ranks[k] < 0 ? 0 : places[k];
    std::array<Value, batch> values{};
    if (from != nullptr) {
#pragma unroll
      for (int k = 0; k < batch; ++k) values[k] = from[places[k]];
    }
    std::array<P, batch> columns = source.columns_at(places);
    if (!chosen.has_all()) {
#pragma unroll
      for (P& column : columns) column = chosen.new_number(column);
    }
    const Indices indices{output.indices.data, output.indices.is_int64};  // A constant stride.
#pragma unroll
    for (int k = 0; k < batch; ++k) {
      if (ranks[k] < 0) continue;
      if (from != nullptr) static_cast<Value*>(output.values.data)[ranks[k]] = values[k];
      indices.set(ranks[k], columns[k] + output.base);
    }
  }
};

template <class P, class Value>
__global__ void __launch_bounds__(tile_threads,
                                  resident_blocks(tile_threads,
                                                  sizeof(P) + sizeof(Value) > 12 ? 4 : 5))
    write_kept(Move<P, Value> move, KeptSlots<P> marks) {
  const LineTiles& tiles = move.source.tiles;
  const Matrix& output = move.output;
  if (block_index() == 0 && thread_index() == 0) output.offsets.set(0, output.base);
  for (Index number = block_index(); number < tiles.count(); number += grid_blocks()) {
    const KeptSlots<P> kept = marks.of_tile(number);
    if (!kept.has_all()) {
      prefetch(kept.words, tile_words);
      prefetch(kept.before, tile_words);
    }
    const LineTile tile = tiles[number];
    const RunLabels<P> shifts = move.source.shifts_in(tile);
    // A tile in which a row ends has a spare slot, so the last of these has a rank too.
#pragma unroll 1
    for (int i = thread_index(); i < tile.ended; i += tile_threads) {
      const Index row = tile.first_row + i + 1;
      const Index end = tiles.start(row);
      output.offsets.set(row, (kept.has_all() ? end : kept.rank(end - tile.first)) + output.base);
    }
#pragma unroll 1
    for (int first = 0; first * tile_threads < tile.count; first += batch)
      move(tile, shifts, kept, first);
  }
}

template <class P>
class SelectionPlan : public Plan<SelectEntries> {
 public:
  SelectionPlan(const Device& device, const SelectEntries& op)
      : candidates_(device, op),
        columns_(device, op),
        layout_(device, candidates_.rows(), op.keeps_whole_rows()),
        source_{layout_.tiles, candidates_.starts(), op.input.indices, op.input.base},
        nnz_(candidates_.rows().nnz) {
    layout_.tiles.find(device);
    if (op.keeps_whole_rows()) return;
    kept_ = {layout_.marks, layout_.counts.data()};
    op.columns.data != nullptr ? mark(device, InChosenColumns{columns_.get()})
                               : mark(device, side_of(op));
    layout_.counts.scan(device, layout_.words + 1);
    nnz_ = device.read(kept_.before + layout_.words);
  }

  [[nodiscard]] Index result_size() const override { return nnz_; }

  void run(Context& context, const SelectEntries& op) override {
    const void* const from = op.output.values.data == nullptr ? nullptr : op.input.values.data;
    with_word<Word>(op.output.values.type, [&]<class Value>(Value) {
      launch(context.device, write_kept<P, Value>, layout_.tiles.grid(),
             {source_, columns_.get(), static_cast<const Value*>(from), op.output}, kept_);
    });
  }

 private:
  struct Layout {
    LineTiles tiles;
    Index words;
    ScannedArray<P> counts;
    unsigned* marks;

    Layout(Carver& carver, const Matrix& rows, bool keeps_all)
        : tiles(carver, rows),
          words(keeps_all ? 0 : tiles.count() * tile_words),
          counts(carver, words + 1),
          marks(carver.take<unsigned>(words)) {}
  };

  static OnOneSide<P> side_of(const SelectEntries& op) {
    const Matrix& input = op.input;
    const bool is_lower = op.diagonals.lowest == -Diagonals::farthest;
    const Index diagonal = is_lower ? op.diagonals.highest : op.diagonals.lowest - 1;
    return {input.offsets, input.base, static_cast<P>(input.rows),
            static_cast<P>(std::clamp(diagonal, -input.rows, input.columns)), is_lower};
  }

  template <class Test>
  void mark(const Device& device, const Test& test) const {
    launch(device, mark_kept<P, Test>, layout_.tiles.grid(), source_, test, kept_);
  }

  Candidates candidates_;
  NumberedColumns columns_;
  Borrowed<Layout> layout_;
  Source<P> source_;
  KeptSlots<P> kept_;
  Index nnz_;
};

}  // namespace

PlanFor<SelectEntries> analyse(const Device& device, const SelectEntries& op) {
  const Matrix& input = op.input;
  const Index largest = std::max({input.nnz, op.candidates, input.columns + op.output.rows + 1});
  if (input.indices.is_int64 || largest >= int_max - tile_size)
    return std::make_unique<SelectionPlan<Index>>(device, op);
  return std::make_unique<SelectionPlan<int>>(device, op);
}

}  // namespace sparsebridge::impl
