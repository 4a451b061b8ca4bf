// A counting sort by column. For several threads, one radix pass first splits the entries into
// bands of columns, which are independent and small enough to stay in cache. The output offsets
// serve as the counters, so memory does not grow with the threads.
#include "conversion/transpose.hpp"

#include "conversion/coordinates.hpp"
#include "radix_pass.hpp"

namespace sparsebridge::impl {
namespace {

struct TransposeLayout {
  Triplets spare;
  RadixPass pass;

  TransposeLayout(Carver& carver, const Transpose& op)
      : spare(Triplets::take(carver, op.entries, op.type)), pass(carver, op.entries) {}
};

// `entries` are all that lie in `columns`, and have the same range in the output.
template <class Value>
void place_band(TripletSource from, Range entries, Range columns, CsrOutput output) {
  const int base = output.base;
  int* const offsets = output.offsets;
  std::fill(offsets + columns.first, offsets + columns.last, 0);
  for (int i = entries.first; i < entries.last; ++i) ++offsets[from.keys[i] - base];
  int end = entries.first + base;
  for (int column = columns.first; column < columns.last; ++column) {
    offsets[column] = end += offsets[column];
  }
  // Filling each column from its end leaves its counter at its start.
  for (int i = entries.last - 1; i >= entries.first; --i) {
    const int place = --offsets[from.keys[i] - base] - base;
    output.indices[place] = from.tags[i];
    if (from.values != nullptr) {
      static_cast<Value*>(output.values)[place] = static_cast<const Value*>(from.values)[i];
    }
  }
}

}  // namespace

std::size_t workspace_size(const Device&, const Transpose& op) {
  return size_of_layout<TransposeLayout>(op);
}

void run(const Device& device, const Transpose& op) {
  const Csr& input = op.input;
  const auto layout = carve<TransposeLayout>(op.workspace, op);
  const bool in_bands = device.processors() > 1 && part_count(op.entries) > 1;
  int* const rows = in_bands ? op.output.indices : layout.spare.tags;
  run(device, ExpandRows{input.rows, op.entries, input.base, input.offsets, rows});
  const TripletSource entries{input.indices, rows, input.values};

  with_word<Word>(op.type, [&]<class Value>(Value) {
    if (!in_bands) {
      return place_band<Value>(entries, {0, op.entries}, {0, input.columns}, op.output);
    }
    const Digit band = Digit::highest(input.columns - 1 + input.base, RadixPass::most_bits);
    layout.pass.run(device, entries, layout.spare, op.type, band);
    const auto first_column = [&](std::int64_t value) {
      return static_cast<int>(
          std::clamp<std::int64_t>((value << band.shift) - input.base, 0, input.columns));
    };
    for_each_part(band.bins(), [&](int value) {
      place_band<Value>(source_of(layout.spare), layout.pass.bin(value),
                        {first_column(value), first_column(value + 1)}, op.output);
    });
  });
  op.output.offsets[input.columns] = op.entries + input.base;
}

}  // namespace sparsebridge::impl
