#include <numeric>

#include "conversion/radix_sort.hpp"
#include "radix_pass.hpp"

namespace sparsebridge::impl {

std::size_t workspace_size(const Device&, const SortCoordinates& op) {
  return size_of_layout<SortLayout<RadixPass>>(op.entries);
}

void run(const Device& device, const SortCoordinates& op) { radix_sort<RadixPass>(device, op); }

void run(const Device&, const Identity& op) {
  for_each_range(op.count, [&](Range range) {
    std::iota(op.permutation + range.first, op.permutation + range.last, range.first);
  });
}

void run(const Device&, const Gather& op) {
  with_word<Word>(op.type, [&]<class Value>(Value) {
    for_each_range(op.count, [&](Range range) {
      std::transform(op.indices + range.first, op.indices + range.last,
                     static_cast<Value*>(op.gathered) + range.first,
                     [source = static_cast<const Value*>(op.source), base = op.base](int index) {
                       return source[index - base];
                     });
    });
  });
}

}  // namespace sparsebridge::impl
