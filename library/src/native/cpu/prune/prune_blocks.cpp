// Pruning BSR in two passes over its values, neither of which branches on them.
#include <bit>
#include <utility>

#include "native/cpu/prune/bits.hpp"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/cpu/scan.hpp"
#include "native/primitives/magnitude.hpp"
#include "native/primitives/views.hpp"

namespace sparsebridge::impl {
namespace {

// 1 or 0. The threshold is a double, so a float is compared as one.
template <class Bits>
Bits keeps(Bits value, std::uint64_t cutoff) {
  using Real = std::conditional_t<sizeof(Bits) == sizeof(float), float, double>;
  const double wide = std::bit_cast<Real>(value);
  return Magnitude<std::uint64_t>::exceeds(std::bit_cast<std::uint64_t>(wide), cutoff) ? 1 : 0;
}

template <class Bits, class I>
void count_block_rows(const CsrView<I> input, Index block_size, std::uint64_t cutoff, Range rows,
                      I* counts) {
  for (int row = rows.first; row < rows.last; ++row) {
    int kept = 0;
    for (int block = input.start(row); block < input.start(row + 1); ++block) {
      Bits any = 0;
      for (Index k = 0; k < block_size; ++k)
        any |= keeps(bits_at<Bits>(input.values, block * block_size + k), cutoff);
      kept += static_cast<int>(any);
    }
    counts[row] = kept;
  }
}

// Every block is written, and the next overwrites one that is dropped.
template <class Bits, class I>
void copy_block_rows(const CsrView<I> input, Index block_size, std::uint64_t cutoff, Range rows,
                     const CsrView<I> output) {
  const int last = input.start(rows.last);
  const int last_place = output.start(rows.last);
  int place = output.start(rows.first);
  for (int block = input.start(rows.first); block < last && place < last_place; ++block) {
    Bits any = 0;
    for (Index k = 0; k < block_size; ++k) {
      const Bits value = bits_at<Bits>(input.values, block * block_size + k);
      const Bits is_kept = keeps(value, cutoff);
      const Bits pruned = value & (Bits{0} - is_kept);
      std::memcpy(static_cast<Bits*>(output.values) + place * block_size + k, &pruned,
                  sizeof pruned);
      any |= is_kept;
    }
    output.indices[place] = input.column(block) + output.base;
    place += static_cast<int>(any);
  }
}

// Calls body(Bits{}, input, cutoff, rows) on ranges of block rows. The input's index arrays have
// one width.
template <class Body>
void for_each_block_row_range(const PruneBsr& op, const Body& body) {
  const std::uint64_t cutoff =
      Magnitude<std::uint64_t>::cutoff(std::bit_cast<std::uint64_t>(op.threshold));
  with_bits(op.input.values.type, [&](auto bits) {
    with_index_type(op.input.indices, [&]<class I>(I) {
      const CsrView<I> input(op.input);
      for_each_row_range(input.offsets, input.rows, op.input.block.size(),
                         [&](Range rows) { body(bits, input, cutoff, rows); });
    });
  });
}

// The offsets of the result, in base 0.
ScratchIndices count_kept_blocks(const Device& device, PruneBsr op) {
  const Index rows = op.input.lines();
  IndexCopies copies(device, op.input.indices.is_int64);
  copies.read(op.input.offsets, rows + 1);
  ScratchIndices offsets(device, rows + 1, op.input.indices.is_int64);
  for_each_block_row_range(op, [&]<class Bits, class I>(Bits, CsrView<I> input,
                                                        std::uint64_t cutoff, Range range) {
    count_block_rows<Bits>(input, op.input.block.size(), cutoff, range, offsets.array.as<I>() + 1);
  });
  offsets.array.set(0, 0);
  with_index_type(offsets.array, [&]<class I>(I) {
    lengths_to_ends(device, offsets.array.as<I>() + 1, rows, I{0});
  });
  return offsets;
}

void fill_kept_blocks(const Device& device, const PruneBsr& op, Indices counted) {
  copy_indices(device, counted, op.output.offsets, op.output.lines() + 1, op.output.base);
  with_one_width(device, op, OutputOffsets::given, [](const PruneBsr& same) {
    for_each_block_row_range(same, [&]<class Bits, class I>(Bits, CsrView<I> input,
                                                            std::uint64_t cutoff, Range rows) {
      copy_block_rows<Bits>(input, same.input.block.size(), cutoff, rows, CsrView<I>(same.output));
    });
  });
}

}  // namespace

PlanFor<PruneBsr> analyse(const Device& device, const PruneBsr& op) {
  if (!has_tuned_prune(op) || op.input.is_ragged()) return analyse_portable(device, op);
  ScratchIndices offsets = count_kept_blocks(device, op);
  const Index blocks = read_index(device, offsets.array, op.input.lines());
  return make_plan<PruneBsr>(blocks,
                             [counted = std::move(offsets)](Context& context, const PruneBsr& now) {
                               fill_kept_blocks(context.device, now, counted.array);
                             });
}

}  // namespace sparsebridge::impl
