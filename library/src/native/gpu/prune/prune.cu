// Counting reads the values once, into a ranked mask. Offsets and destinations are read off that.
#include "native/gpu/prune/prune.hpp"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/cutoff.hpp"
#include "native/primitives/gpu/ranked_mask.cuh"
#include "native/primitives/views.hpp"

namespace sparsebridge::impl {
namespace {

struct MaskLayout {
  PruneHeader* header;
  RankedMask kept;

  MaskLayout(Carver& carver, Index entries)
      : header(carver.take<PruneHeader>(1)), kept(RankedMask::take(carver, entries)) {}
};

template <class Bits>
struct Marking {
  MaskLayout layout;
  const Bits* values;
  Cutoff<Bits> cutoff;
  bool may_reuse;

  [[nodiscard]] __device__ bool is_done() const {
    return may_reuse && layout.header->masked_values == values &&
           layout.header->cutoff == cutoff.get();
  }
};

template <class Bits>
__global__ void __launch_bounds__(tile_threads) mark_kept(Marking<Bits> marking) {
  if (marking.is_done()) return;
  const Bits limit = marking.cutoff.get();
  marking.layout.kept.build_spans([&](Tile tile) {
    std::array<Bits, tile_items> values{};
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      if (slot_of(k) < tile.count) values[k] = marking.values[tile.first + slot_of(k)];
    }
    TileMarks marks{};
#pragma unroll
    for (int k = 0; k < tile_items; ++k) marks[k] = Magnitude<Bits>::exceeds(values[k], limit);
    return marks;
  });
}

template <class Bits>
__global__ void __launch_bounds__(span_scan_threads) scan_kept(Marking<Bits> marking) {
  if (marking.is_done()) return;
  // Its barriers keep the header unchanged until all have read it.
  marking.layout.kept.scan_spans();
  if (thread_index() == 0) *marking.layout.header = {marking.cutoff.get(), marking.values, 0};
}

template <class Bits, class Op>
void build_mask(const Device& device, const Op& op, const MaskLayout& layout, bool may_reuse) {
  const Marking<Bits> marking{layout, static_cast<const Bits*>(op.input.values.data),
                              Cutoff<Bits>(op.threshold), may_reuse};
  // A launch that will most likely find nothing to do is kept small.
  const int blocks =
      may_reuse ? std::min(layout.kept.spans(), 4 * device.processors()) : layout.kept.spans();
  launch(device, mark_kept<Bits>, blocks, marking);
  launch<span_scan_threads>(device, scan_kept<Bits>, 1, marking);
}

constexpr int offset_items = 4;

template <class I>
__global__ void write_offsets(CsrView<I> input, RankedMask kept, CsrView<I> output, int* total) {
  const std::int64_t first = block_index() * offset_items * tile_threads;
  std::array<int, offset_items> before{};
#pragma unroll
  for (int k = 0; k < offset_items; ++k) {
    if (first + slot_of(k) <= input.rows) before[k] = input.start(first + slot_of(k));
  }
#pragma unroll
  for (int k = 0; k < offset_items; ++k) before[k] = kept.marked_before(before[k]);
#pragma unroll
  for (int k = 0; k < offset_items; ++k) {
    if (first + slot_of(k) <= input.rows)
      output.offsets[first + slot_of(k)] = before[k] + output.base;
    if (first + slot_of(k) == input.rows) *total = before[k];
  }
}

// The kept entries are packed in shared memory, so that only whole lines are stored. Tiles go from
// the last, which the count has left in the cache.
template <class Bits, class I>
__global__ void __launch_bounds__(tile_threads)
    copy_kept(CsrView<I> input, RankedMask kept, CsrView<I> output) {
  __shared__ std::array<int, tile_size> packed_columns;
  __shared__ std::array<Bits, tile_size> packed_values;
  const Tile tile =
      Tile::at((grid_blocks() - 1 - block_index()) * tile_size, tile_size, kept.entries());
  const int first = kept.marked_before(tile.first);
  const int count = kept.marked_before(tile.end()) - first;
  std::array<int, tile_items> kept_through{};  // 0 for an entry that is dropped.
  std::array<int, tile_items> columns{};
  std::array<Bits, tile_items> values{};
#pragma unroll
  for (int k = 0; k < tile_items; ++k) {
    const int position = tile.first + min(slot_of(k), tile.count - 1);
    const int through = kept.marked_through(position);
    kept_through[k] = kept.is_marked(position) && slot_of(k) < tile.count ? through : 0;
  }
#pragma unroll
  for (int k = 0; k < tile_items; ++k) {
    if (kept_through[k] == 0) continue;
    columns[k] = static_cast<int>(input.indices[tile.first + slot_of(k)]);
    values[k] = static_cast<const Bits*>(input.values)[tile.first + slot_of(k)];
  }
#pragma unroll
  for (int k = 0; k < tile_items; ++k) {
    if (kept_through[k] == 0) continue;
    packed_columns[kept_through[k] - 1 - first] = columns[k] - input.base + output.base;
    packed_values[kept_through[k] - 1 - first] = values[k];
  }
  __syncthreads();
  for (int slot = thread_index() - first % warp_size; slot < count; slot += tile_threads) {
    if (slot < 0) continue;
    output.indices[first + slot] = packed_columns[slot];
    if (output.values != nullptr)
      static_cast<Bits*>(output.values)[first + slot] = packed_values[slot];
  }
}

template <class Bits>
__global__ void reset_header(PruneHeader* header, Cutoff<Bits> cutoff) {
  *header = {cutoff.get(), nullptr, 0};
}

}  // namespace

std::size_t workspace_size(const Device&, const PruneCount& op) {
  return has_tuned_prune(op) ? size_of_layout<MaskLayout>(op.input.nnz) : size_of_marks(op.input);
}

void run(const Device& device, const PruneCount& op) {
  if (!has_tuned_prune(op)) return run_portable(device, op);
  const auto layout = carve<MaskLayout>(op.workspace, op.input.nnz);
  with_bits(op.input.values.type,
            [&]<class Bits>(Bits) { build_mask<Bits>(device, op, layout, /*may_reuse=*/false); });
  int* const total =
      op.total.on_device && op.total.address != nullptr ? op.total.address : &layout.header->total;
  with_one_width(device, op, OutputOffsets::written, [&](const PruneCount& same) {
    with_index_type(same.input.indices, [&]<class I>(I) {
      launch(device, write_offsets<I>, op.input.rows / (offset_items * tile_threads) + 1,
             CsrView<I>(same.input), layout.kept, CsrView<I>(same.output), total);
    });
  });
  if (!op.total.on_device) *op.total.address = device.read(total);
}

void run(const Device& device, const PruneFill& op) {
  if (!has_tuned_prune(op)) return run_portable(device, op);
  const auto layout = carve<MaskLayout>(op.workspace, op.input.nnz);
  with_one_width(device, op, OutputOffsets::given, [&](const PruneFill& same) {
    with_bits(op.input.values.type, [&]<class Bits>(Bits) {
      build_mask<Bits>(device, op, layout, /*may_reuse=*/true);
      with_index_type(same.input.indices, [&]<class I>(I) {
        launch(device, copy_kept<Bits, I>, divide_up(op.input.nnz, tile_size),
               CsrView<I>(same.input), layout.kept, CsrView<I>(same.output));
      });
    });
  });
}

PlanFor<PruneBsr> analyse(const Device& device, const PruneBsr& op) {
  return analyse_portable(device, op);
}

void drop_mask(const Device& device, PruneHeader* header, const Threshold& threshold,
               ValueType type) {
  with_bits(type, [&]<class Bits>(Bits) {
    launch<1>(device, reset_header<Bits>, 1, header, Cutoff<Bits>(threshold));
  });
}

}  // namespace sparsebridge::impl
