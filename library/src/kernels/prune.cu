// Counting reads the values once, into a ranked mask. Offsets and destinations are read off that.
#include <cstring>

#include "conversion/magnitude.hpp"
#include "kernels/prune.hpp"
#include "kernels/ranked_mask.cuh"

namespace sparsebridge::impl {
namespace {

template <class Bits>
class Cutoff {
 public:
  explicit Cutoff(const Threshold& threshold) {
    if (threshold.on_device) {
      address_ = static_cast<const Bits*>(threshold.address);
    } else {
      std::memcpy(&bits_, threshold.address, sizeof bits_);
    }
  }

  [[nodiscard]] __device__ Bits get() const {
    return Magnitude<Bits>::cutoff(address_ == nullptr ? bits_ : *address_);
  }

 private:
  const Bits* address_ = nullptr;
  Bits bits_ = 0;
};

struct MaskLayout {
  PruneHeader* header;
  RankedMask kept;

  MaskLayout(Carver& carver, int entries)
      : header(carver.take<PruneHeader>(1)),
        kept{carver.take<MaskWord>(divide_up(entries, mask_word_bits)),
             carver.take<int>(std::min<std::int64_t>(divide_up(entries, tile_size), most_spans)),
             entries} {}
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
__global__ void scan_kept(Marking<Bits> marking) {
  if (marking.is_done()) return;
  marking.layout.kept
      .scan_spans();  // Its barriers keep the header unchanged until all have read it.
  if (thread_index() == 0) *marking.layout.header = {marking.cutoff.get(), marking.values, 0};
}

template <class Bits>
void build_mask(const Device& device, const PruneInput& input, const MaskLayout& layout,
                bool may_reuse) {
  const Marking<Bits> marking{layout, static_cast<const Bits*>(input.matrix.values),
                              Cutoff<Bits>(input.threshold), may_reuse};
  // A launch that will most likely find nothing to do is kept small.
  const int blocks =
      may_reuse ? std::min(layout.kept.spans(), 4 * device.processors()) : layout.kept.spans();
  launch(device, mark_kept<Bits>, blocks, marking);
  launch(device, scan_kept<Bits>, 1, marking);
}

__global__ void write_offsets(Csr input, RankedMask kept, CountOutput output) {
  const std::int64_t row = block_index() * tile_threads + thread_index();
  if (row > input.rows) return;
  const int before = kept.marked_before(input.offsets[row] - input.base);
  output.offsets[row] = before + output.base;
  if (row == input.rows) *output.total = before;
}

template <class Bits>
__global__ void __launch_bounds__(tile_threads)
    copy_kept(Csr input, RankedMask kept, FillOutput output) {
  const Tile tile = Tile::at(block_index() * tile_size, tile_size, kept.entries());
  std::array<int, tile_items> kept_through{};  // 0 for an entry that is dropped.
  std::array<int, tile_items> columns{};
  std::array<Bits, tile_items> values{};
#pragma unroll
  for (int k = 0; k < tile_items; ++k) {
    if (slot_of(k) >= tile.count) continue;
    const int position = tile.first + slot_of(k);
    if (!kept.is_marked(position)) continue;
    kept_through[k] = kept.marked_through(position);
    columns[k] = input.indices[position];
    values[k] = static_cast<const Bits*>(input.values)[position];
  }
#pragma unroll
  for (int k = 0; k < tile_items; ++k) {
    if (kept_through[k] == 0) continue;
    output.indices[kept_through[k] - 1] = columns[k] - input.base + output.base;
    static_cast<Bits*>(output.values)[kept_through[k] - 1] = values[k];
  }
}

template <class Bits>
__global__ void drop_mask(PruneHeader* header, Cutoff<Bits> cutoff) {
  *header = {cutoff.get(), nullptr, 0};
}

}  // namespace

std::size_t workspace_size(const Device&, const CountKept& op) {
  return size_of_layout<MaskLayout>(op.input.entries);
}

void run(const Device& device, const CountKept& op) {
  const auto layout = carve<MaskLayout>(op.workspace, op.input.entries);
  with_bits(op.input.type, [&]<class Bits>(Bits) {
    build_mask<Bits>(device, op.input, layout, /*may_reuse=*/false);
  });
  CountOutput output = op.output;
  if (!output.total_on_device || output.total == nullptr) output.total = &layout.header->total;
  launch(device, write_offsets, op.input.matrix.rows / tile_threads + 1, op.input.matrix,
         layout.kept, output);
  if (!output.total_on_device) *op.output.total = device.read(output.total);
}

void run(const Device& device, const CopyKept& op) {
  const auto layout = carve<MaskLayout>(op.workspace, op.input.entries);
  with_bits(op.input.type, [&]<class Bits>(Bits) {
    build_mask<Bits>(device, op.input, layout, /*may_reuse=*/true);
    launch(device, copy_kept<Bits>, divide_up(op.input.entries, tile_size), op.input.matrix,
           layout.kept, op.output);
  });
}

const void* VendorPruneLayout::prepare(const Device& device, const Threshold& threshold,
                                       ValueType type) const {
  with_bits(type, [&]<class Bits>(Bits) {
    launch<1>(device, drop_mask<Bits>, 1, header, Cutoff<Bits>(threshold));
  });
  return threshold.on_device ? &header->cutoff : threshold.address;
}

}  // namespace sparsebridge::impl
