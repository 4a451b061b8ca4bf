// Scaling the rows and columns of a matrix.
#include "native/primitives/arithmetic.cuh"
#include "native/primitives/visit_entries.cuh"
#include "ops/entries.hpp"

namespace sparsebridge::impl {
namespace {

// Without `Right`, the column indices are not read.
template <class T, bool Left, bool Right>
void scale_as(const Device& device, const ScaleRowsColumns& op) {
  T* const values = typed<T>(op.matrix.values);
  const T* const left = typed<T>(op.left);
  const T* const right = typed<T>(op.right);
  visit_entries(
      device, op.matrix, carve<LineTiles>(op.workspace, op.matrix),
      [=] ON_DEVICE(Entry entry) {
        const T value = Left ? left[entry.row] * values[entry.place] : values[entry.place];
        return Right ? value * right[entry.column] : value;
      },
      [=] ON_DEVICE(Entry entry, T value) { values[entry.place] = value; });
}

}  // namespace

std::size_t workspace_size(const Device&, const ScaleRowsColumns& op) {
  return size_of_layout<LineTiles>(op.matrix);
}

void run(const Device& device, const ScaleRowsColumns& op) {
  with_arithmetic(op.matrix.values.type, [&]<class T>(T) {
    if (op.right.data == nullptr) return scale_as<T, true, false>(device, op);
    if (op.left.data == nullptr) return scale_as<T, false, true>(device, op);
    scale_as<T, true, true>(device, op);
  });
}

}  // namespace sparsebridge::impl
