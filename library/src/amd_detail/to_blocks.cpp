#include "library.hpp"
#include "vendor_common/blocks.hpp"

namespace sparsebridge::impl {
namespace {

bool is_declined(const Matrix& csr) { return !fits_grid(csr.rows, 32); }

}  // namespace

// A count that needs more shares the workspace of its fill, which is sized by the value type.
std::size_t workspace_size(Vendor&, const CsrToBsrCount&) { return size_of_layout<OrderCheck>(); }

std::size_t workspace_size(Vendor& vendor, const CsrToBsrFill& op) {
  if (op.output.block.is_square() || is_declined(op.input)) return 0;
  const Csr input(op.input);
  std::size_t bytes = 0;
  check(ROCSPARSE_ANY(op.input.values.type, csr2gebsr_buffer_size)(
      vendor.handle(), direction(op.output.block), input.rows, input.columns,
      vendor.descriptor(input.base), Typed(input.values), input.offsets, input.indices,
      op.output.block.rows, op.output.block.columns, &bytes));
  return size_of_layout<OrderCheck>() + bytes;
}

Outcome run(Vendor& vendor, const CsrToBsrCount& op) {
  if (is_declined(op.input) || may_count_unsorted_rows(op.total)) return Outcome::declined;
  const Csr input(op.input);
  const Csr output(op.output);
  return count_sorted_rows(vendor.device(), op, [&](Total total, void* workspace) {
    rocsparse_handle handle = vendor.handle(total.on_device);
    if (op.output.block.is_square()) {
      check(rocsparse_csr2bsr_nnz(handle, direction(op.output.block), input.rows, input.columns,
                                  vendor.descriptor(input.base), input.offsets, input.indices,
                                  op.output.block.rows, vendor.descriptor(output.base),
                                  output.offsets, total.address));
    } else {
      check(rocsparse_csr2gebsr_nnz(handle, direction(op.output.block), input.rows, input.columns,
                                    vendor.descriptor(input.base), input.offsets, input.indices,
                                    vendor.descriptor(output.base), output.offsets,
                                    op.output.block.rows, op.output.block.columns, total.address,
                                    workspace));
    }
  });
}

Outcome run(Vendor& vendor, const CsrToBsrFill& op) {
  if (is_declined(op.input) || !can_index_blocks(vendor.device(), op.output)) {
    return Outcome::declined;
  }
  const Csr input(op.input);
  const Csr output(op.output);

  if (op.output.block.is_square()) {
    return check(ROCSPARSE_ANY(op.input.values.type, csr2bsr)(
        vendor.handle(), direction(op.output.block), input.rows, input.columns,
        vendor.descriptor(input.base), Typed(input.values), input.offsets, input.indices,
        op.output.block.rows, vendor.descriptor(output.base), Typed(output.values), output.offsets,
        output.indices));
  }
  return check(ROCSPARSE_ANY(op.input.values.type, csr2gebsr)(
      vendor.handle(), direction(op.output.block), input.rows, input.columns,
      vendor.descriptor(input.base), Typed(input.values), input.offsets, input.indices,
      vendor.descriptor(output.base), Typed(output.values), output.offsets, output.indices,
      op.output.block.rows, op.output.block.columns, carve<OrderCheck>(op.workspace).rest));
}

}  // namespace sparsebridge::impl
