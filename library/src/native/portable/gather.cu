#include "native/primitives/divisor.hpp"
#include "native/primitives/transform_each.cuh"
#include "native/primitives/values.cuh"
#include "ops/arrays.hpp"
#include "ops/vectors.hpp"

namespace sparsebridge::impl {

namespace {

// A block is `lines` runs of values. Transposing it takes one value from each run in turn.
template <class Value>
void gather_blocks_as(const Device& device, const Value* from, Indices order, Index count,
                      Index size, Index lines, Value* to) {
  const Index length = size / lines;
  for_each_2d(device, count, size, [=] ON_DEVICE(Index block, Index k) {
    to[block * size + k] =
        from[order[block] * size + (lines == 1 ? k : k % lines * length + k / lines)];
  });
}

// Without a transpose, and with positions that fit an int. A GPU then has several loads in flight.
template <class Value>
void gather_whole_blocks(const Device& device, const Value* from, Indices order, int count,
                         Divisor size, Value* to) {
  transform_each(
      device, count * size.value(),
      [=] ON_DEVICE(Index place) {
        const int block = size.divide(static_cast<int>(place));
        return from[place + (order[block] - block) * size.value()];
      },
      [=] ON_DEVICE(Index place, Value value) { to[place] = value; });
}

}  // namespace

void run(const Device& device, const Gather& op) {
  for_each(device, op.sparse.nnz, [=] ON_DEVICE(Index i) {
    copy_value(op.sparse.values, i, op.dense, op.sparse.indices[i] - op.sparse.base);
  });
}

void run(const Device& device, const Scatter& op) {
  for_each(device, op.sparse.nnz, [=] ON_DEVICE(Index i) {
    copy_value(op.dense, op.sparse.indices[i] - op.sparse.base, op.sparse.values, i);
  });
}

void gather_blocks(const Device& device, Values from, Indices order, Index count, BlockShape block,
                   Values to, bool transposes) {
  const Index lines = block.row_major ? block.rows : block.columns;
  with_word<Word>(to.type, [&]<class Value>(Value) {
    const auto* const source = static_cast<const Value*>(from.data);
    auto* const target = static_cast<Value*>(to.data);
    if (transposes || count == 0 || count * block.size() > int_max) {
      return gather_blocks_as(device, source, order, count, block.size(), transposes ? lines : 1,
                              target);
    }
    gather_whole_blocks(device, source, order, static_cast<int>(count),
                        Divisor(static_cast<int>(block.size())), target);
  });
}

}  // namespace sparsebridge::impl
