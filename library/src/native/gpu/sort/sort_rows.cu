// Rows are cut into pieces that fit shared memory, and a block sorts all the pieces that start in
// its tile at once. So an ordinary row is read once and written once, and a tile that was sorted is
// not written. Only the pieces of longer rows are listed, and merged through global memory.
#include "native/gpu/sort/conditional.hpp"
#include "native/gpu/sort/merge_pieces.cuh"
#include "native/gpu/sort/run_sort.cuh"
#include "native/portable/fallbacks.hpp"

namespace sparsebridge::impl {
namespace {

// What a block knows of the pieces in its window.
struct Pieces {
  std::array<Run, window_size / 2> runs;  // Those of one piece follow each other.
  std::array<Tile, 2 * window_size / piece_size> for_spare;
  std::array<unsigned, window_size / 32> starts;  // A bit for each slot.
  int run_count;
  int spare_count;

  // The whole block calls it.
  __device__ void clear() {
    if (thread_index() < static_cast<int>(starts.size())) starts[thread_index()] = 0;
    if (thread_index() == 0) run_count = spare_count = 0;
    __syncthreads();
  }

  // Adds the pieces that a row has in the span, and lists them for merging if it has several.
  template <class I>
  __device__ void add(const RowSort<I>& sort, Tile span, Tile row) {
    const int end = min(row.end(), span.end()) - span.first;
    for (int first = max(row.first - span.first, 0); first < end; first += piece_size) {
      const int count = min(piece_size, end - first);
      atomicOr(&starts[first / 32], 1U << first % 32);
      const int own_runs = count == 1 ? 0 : (count + run_size - 1) / run_size;
      Run* const own = runs.data() + atomicAdd(&run_count, own_runs);
#pragma unroll 1
      for (int i = 0; i < own_runs; ++i) {
        own[i] = {static_cast<unsigned>(first), static_cast<unsigned>(count),
                  static_cast<unsigned>(i)};
      }
      if (row.count <= piece_size) return;
      if (lies_in_spare(row.count, 0)) for_spare[atomicAdd(&spare_count, 1)] = {first, count};
      const int offset = span.first + first - row.first;
      sort.long_pieces[atomicAdd(&sort.merging->pieces, 1)] = {row, offset};
      if (offset == 0) atomicMax(&sort.merging->merge_rounds, merge_rounds(row.count));
    }
  }

  [[nodiscard]] __device__ bool starts_at_item(int k) const {
    const unsigned own = thread_index();
    return (starts[own / 32 + k * (tile_threads / 32)] >> own % 32 & 1U) != 0;
  }

  // Calls body(run) with a run for each thread, or an empty one, of as many whole pieces as fit.
  template <class Body>
  __device__ void for_each_batch(const Body& body) const {
    for (int first = 0; first < run_count;) {
      const int limit = first + tile_threads;
      const int end = limit < run_count ? limit - static_cast<int>(runs[limit].number) : run_count;
      body(first + thread_index() < end ? runs[first + thread_index()] : Run{});
      first = end;
    }
  }
};

// Calls body(k, slot) for each of the thread's slots below `count`. Most windows hold nearly a
// whole tile, and then one test covers all but the last few slots.
template <class Body>
__device__ void for_each_slot_below(int count, const Body& body) {
  constexpr int usual = sort_tile_size / tile_threads - 1;
  const bool has_usual = count >= usual * tile_threads;
  if (has_usual) {
#pragma unroll
    for (int k = 0; k < usual; ++k) body(k, slot_of(k));
  } else {
#pragma unroll
    for (int k = 0; k < usual; ++k)
      if (slot_of(k) < count) body(k, slot_of(k));
  }
#pragma unroll
  for (int k = usual; k < sort_items; ++k)
    if (slot_of(k) < count) body(k, slot_of(k));
}

template <class I>
__global__ void __launch_bounds__(tile_threads, resident_blocks(tile_threads, 4))
    sort_pieces(RowSort<I> sort, Condition condition) {
  __shared__ RunWindow<window_size> window;
  __shared__ Pieces pieces;
  if (!condition.holds()) return;
  const Tile tile = Tile::at(block_index() * sort_tile_size, sort_tile_size, sort.entries);
  prefetch(sort.own.keys + tile.first, tile.count);
  const Bounds rows{sort.tiles.rows[block_index()], sort.tiles.rows[block_index() + 1]};
  prefetch(sort.rows.offsets + rows.low, min(rows.high - rows.low, window_size));
  const int first = sort.next_piece(rows.low, tile.first);
  const Tile span{first, sort.next_piece(rows.high, tile.end()) - first};
  I* const keys = sort.own.keys + span.first;
  int* const tags = sort.own.tags == nullptr ? nullptr : sort.own.tags + span.first;

  const int own = thread_index();
  pieces.clear();
  std::array<int, sort_items> loaded{};
  for_each_slot_below(span.count, [&](int k, int) {
    loaded[k] = static_cast<int>((keys + own)[k * tile_threads]);
  });
  for_each_slot_below(span.count, [&](int k, int slot) {
    window.key(own, k) = loaded[k];
    window.origin(own, k) = slot;
  });
  sort.rows.for_each_row(span, rows, [&](Tile row) { pieces.add(sort, span, row); });
  __syncthreads();
  bool is_unsorted = false;
  for_each_slot_below(span.count, [&](int k, int) {
    const bool falls = window.key(own - 1, k) > window.key(own, k);
    is_unsorted |= falls & !pieces.starts_at_item(k);
  });
  const bool needs_sorting = __syncthreads_or(is_unsorted) != 0;
  if (needs_sorting) {
    if (tags != nullptr) prefetch(tags, span.count);
    pieces.for_each_batch([&](Run run) { window.sort(run); });
  }

  for (int i = 0; i < pieces.spare_count; ++i) {
    const Tile piece = pieces.for_spare[i];
#pragma unroll 4
    for (int slot = piece.first + thread_index(); slot < piece.end(); slot += tile_threads) {
      sort.spare.keys[span.first + slot] = window.key(slot);
      if (tags != nullptr) sort.spare.tags[span.first + slot] = tags[window.origin(slot)];
    }
  }
  if (!needs_sorting) return;
  for_each_slot_below(span.count,
                      [&](int k, int) { (keys + own)[k * tile_threads] = window.key(own, k); });
  if (tags == nullptr) return;
  std::array<int, sort_items> moved{};
  for_each_slot_below(span.count, [&](int k, int) { moved[k] = tags[window.origin(own, k)]; });
  __syncthreads();  // Every tag is read before any is written.
  for_each_slot_below(span.count, [&](int k, int) { (tags + own)[k * tile_threads] = moved[k]; });
}

template <class I>
void sort_rows(Condition condition, const Device& device, const SortCsr& op) {
  const auto sort = carve<RowSort<I>>(op.workspace, op);
  device.zero(sort.merging, sizeof(MergePlan));
  sort.tiles.find(device, op.input, condition);
  launch(device, sort_pieces<I>, sort.tiles.tiles(), sort, condition);
  if (sort.entries <= piece_size) return;
  launch(device, merge_pieces<I>, looping_grid(device, divide_up(sort.entries, piece_size), 6),
         sort);
}

}  // namespace

std::size_t workspace_size(const Device&, const SortCsr& op) {
  if (!op.input.fits_int()) return 0;
  return op.input.indices.is_int64 ? size_of_layout<RowSort<Index>>(op)
                                   : size_of_layout<RowSort<int>>(op);
}

void run_if(Condition condition, const Device& device, const SortCsr& op) {
  SortCsr sort = op;
  IndexCopies copies(device, op.input.indices.is_int64);
  copies.read(sort.input.offsets, op.input.rows + 1);
  copies.update(sort.input.indices, op.input.nnz);
  with_index_type(sort.input.indices, [&]<class I>(I) { sort_rows<I>(condition, device, sort); });
  copies.write_back();
}

void run(const Device& device, const SortCsr& op) {
  op.input.fits_int() ? run_if({}, device, op) : run_portable(device, op);
}

}  // namespace sparsebridge::impl
