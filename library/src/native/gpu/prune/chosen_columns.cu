#include "native/gpu/prune/chosen_columns.cuh"

#include "core/error.hpp"

namespace sparsebridge::impl {
namespace {

// The list rises, so a search finds the few of its columns that each word has.
template <class I>
struct MarkColumns {
  const I* list;
  Index count;
  int base;
  ChosenColumns chosen;

  __device__ void operator()(Index word) const {
    constexpr Index width = ChosenColumns::word_bits;
    const Index lowest = word * width + base;
    const Index before = first_where(count, [&](Index i) { return list[i] >= lowest; });
    unsigned bits = 0;
    for (Index k = 0; k < width; ++k) {
      const Index bit = list[std::min(before + k, count - 1)] - lowest;
      bits |= bit >= 0 && bit < width ? 1U << bit : 0;
    }
    chosen.bits[word] = static_cast<std::uint16_t>(bits);
    chosen.ranked[word] = static_cast<std::uint64_t>(before) << width | bits;
  }
};

}  // namespace

NumberedColumns::NumberedColumns(const Device& device, const SelectEntries& op) {
  if (op.columns.data == nullptr) return;
  if (op.input.columns >= Index{1} << (64 - ChosenColumns::word_bits)) too_many("columns");
  const Index words = divide_up(op.input.columns, ChosenColumns::word_bits);
  memory_ = device.borrow(size_of_layout<ChosenColumns>(words));
  chosen_ = carve<ChosenColumns>(memory_.get(), words);
  with_index_type(op.columns, [&]<class I>(I) {
    for_each(device, words,
             MarkColumns<I>{op.columns.as<I>(), op.output.columns, op.input.base, chosen_});
  });
}

}  // namespace sparsebridge::impl
