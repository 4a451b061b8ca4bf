#include "library.hpp"

namespace sparsebridge::impl {
namespace {

// Types that rocSPARSE lacks are only moved, so one of their width will do.
ValueType stand_in(ValueType type) {
  if (type.scalar != Scalar::other) return type;
  if (type.width == sizeof(float)) return value_type_of<float>;
  return type.width == sizeof(double) ? value_type_of<double> : value_type_of<hipDoubleComplex>;
}

}  // namespace

std::size_t workspace_size(Vendor& vendor, const Transpose& op) {
  const Csr& input = op.input;
  std::size_t bytes = 0;
  check(rocsparse_csr2csc_buffer_size(vendor.handle(), input.rows, input.columns, op.entries,
                                      input.offsets, input.indices, action(op.type), &bytes));
  return aligned_size(bytes);
}

Outcome run(Vendor& vendor, const Transpose& op) {
  const ValueType type = stand_in(op.type);
  if (type.width != op.type.width) return Outcome::declined;
  const Csr& input = op.input;
  return check(ROCSPARSE_ANY(type, csr2csc)(
      vendor.handle(), input.rows, input.columns, op.entries, Typed(input.values), input.offsets,
      input.indices, Typed(op.output.values), op.output.indices, op.output.offsets, action(op.type),
      vendor_base(input.base), aligned(op.workspace)));
}

}  // namespace sparsebridge::impl
