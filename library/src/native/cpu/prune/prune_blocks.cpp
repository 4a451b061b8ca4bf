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

template <class Bits, class I>
class BlockPrune {
 public:
  explicit BlockPrune(const PruneBsr& op)
      : input_(op.input),
        size_(op.input.block.size()),
        cutoff_(Magnitude<std::uint64_t>::cutoff(std::bit_cast<std::uint64_t>(op.threshold))) {}

  // Writes the offsets of the result, in base 0.
  void count(const Device& device, I* offsets) const {
    for_each_range_of_rows([offsets](const BlockPrune own, Range rows) {
      for (int row = rows.first; row < rows.last; ++row) offsets[row + 1] = own.count_row(row);
    });
    offsets[0] = 0;
    lengths_to_ends(device, offsets + 1, input_.rows, I{0});
  }

  void fill(const CsrView<I>& output) const {
    for_each_range_of_rows([&](const BlockPrune own, Range rows) { own.copy_rows(rows, output); });
  }

 private:
  // The body takes a copy of this, which the compiler knows that no store changes.
  template <class Body>
  void for_each_range_of_rows(const Body& body) const {
    for_each_row_range(input_.offsets, input_.rows, size_, [&](Range rows) { body(*this, rows); });
  }

  // 1 or 0. The threshold is a double, so a float is compared as one.
  [[nodiscard]] Bits keeps(Bits value) const {
    using Real = std::conditional_t<sizeof(Bits) == sizeof(float), float, double>;
    const double wide = std::bit_cast<Real>(value);
    return Magnitude<std::uint64_t>::exceeds(std::bit_cast<std::uint64_t>(wide), cutoff_) ? 1 : 0;
  }

  [[nodiscard]] int count_row(int row) const {
    int blocks = 0;
    for (int block = input_.start(row); block < input_.start(row + 1); ++block) {
      Bits any = 0;
      for (Index k = 0; k < size_; ++k)
        any |= keeps(bits_at<Bits>(input_.values, block * size_ + k));
      blocks += static_cast<int>(any);
    }
    return blocks;
  }

  // Every block is written, and the next overwrites one that is dropped.
  void copy_rows(Range rows, const CsrView<I> output) const {
    const int last = input_.start(rows.last);
    const int last_place = output.start(rows.last);
    int place = output.start(rows.first);
    for (int block = input_.start(rows.first); block < last && place < last_place; ++block) {
      Bits any = 0;
      for (Index k = 0; k < size_; ++k) {
        const Bits value = bits_at<Bits>(input_.values, block * size_ + k);
        const Bits pruned = value & (Bits{0} - keeps(value));
        std::memcpy(static_cast<Bits*>(output.values) + place * size_ + k, &pruned, sizeof pruned);
        any |= keeps(value);
      }
      output.indices[place] = input_.column(block) + output.base;
      place += static_cast<int>(any);
    }
  }

  CsrView<I> input_;
  Index size_;
  std::uint64_t cutoff_;
};

// Calls body(prune, I{}) for an input whose index arrays have one width.
template <class Body>
void with_block_prune(const PruneBsr& op, const Body& body) {
  with_bits(op.input.values.type, [&]<class Bits>(Bits) {
    with_index_type(op.input.indices, [&]<class I>(I) { body(BlockPrune<Bits, I>(op), I{}); });
  });
}

void fill_pruned_blocks(const Device& device, const PruneBsr& op, Indices counted) {
  copy_indices(device, counted, op.output.offsets, op.output.lines() + 1, op.output.base);
  with_one_width(device, op, OutputOffsets::given, [](const PruneBsr& same) {
    with_block_prune(same,
                     [&]<class I>(const auto& prune, I) { prune.fill(CsrView<I>(same.output)); });
  });
}

}  // namespace

PlanFor<PruneBsr> analyse(const Device& device, const PruneBsr& op) {
  if (!has_tuned_prune(op) || op.input.is_ragged()) return analyse_portable(device, op);
  PruneBsr same = op;
  IndexCopies copies(device, op.input.indices.is_int64);
  copies.read(same.input.offsets, op.input.lines() + 1);
  ScratchIndices offsets(device, op.input.lines() + 1, op.input.indices.is_int64);
  with_block_prune(
      same, [&]<class I>(const auto& prune, I) { prune.count(device, offsets.array.as<I>()); });
  const Index blocks = read_index(device, offsets.array, op.input.lines());
  return make_plan<PruneBsr>(blocks,
                             [counted = std::move(offsets)](Context& context, const PruneBsr& now) {
                               fill_pruned_blocks(context.device, now, counted.array);
                             });
}

}  // namespace sparsebridge::impl
