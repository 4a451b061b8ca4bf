#include "library.hpp"

namespace sparsebridge::impl {
namespace {

// The size query and the conversion differ in their last argument alone.
template <class Routine, class Last>
Outcome call(Routine routine, Vendor& vendor, const Transpose& op, Last last) {
  const Csr& input = op.input;
  return check(routine(vendor.handle(), input.rows, input.columns, op.entries, input.values,
                       input.offsets, input.indices, op.output.values, op.output.offsets,
                       op.output.indices, data_type(op.type), action(op.type),
                       vendor_base(input.base), CUSPARSE_CSR2CSC_ALG1, last));
}

}  // namespace

std::size_t workspace_size(Vendor& vendor, const Transpose& op) {
  // cuSPARSE refuses null outputs even here, where it writes none, so the input stands in.
  Transpose query = op;
  query.output = {op.input.base, const_cast<int*>(op.input.offsets),
                  const_cast<int*>(op.input.indices), const_cast<void*>(op.input.values)};
  std::size_t bytes = 0;
  call(cusparseCsr2cscEx2_bufferSize, vendor, query, &bytes);
  return aligned_size(bytes);
}

Outcome run(Vendor& vendor, const Transpose& op) {
  return call(cusparseCsr2cscEx2, vendor, op, aligned(op.workspace));
}

}  // namespace sparsebridge::impl
