#include "library.hpp"
#include "vendor_common/blocks.hpp"

namespace sparsebridge::impl {
namespace {

// To taller blocks it goes through CSR as we do, but in a workspace that can outgrow an int.
template <class Op>
bool is_declined(const Op& op) {
  return op.output.block.rows > 32;
}

}  // namespace

// The count shares the workspace of its fill, which is sized by the value type.
std::size_t workspace_size(Vendor&, const BsrToBsrCount&) { return size_of_layout<OrderCheck>(); }

std::size_t workspace_size(Vendor& vendor, const BsrToBsrFill& op) {
  const Csr input(op.input);
  const BlockShape from = op.input.block;
  const BlockShape to = op.output.block;
  if (is_declined(op)) return 0;
  std::size_t bytes = 0;
  check(ROCSPARSE_ANY(op.input.values.type, gebsr2gebsr_buffer_size)(
      vendor.handle(), direction(from), input.rows, input.columns, input.nnz,
      vendor.descriptor(input.base), Typed(input.values), input.offsets, input.indices, from.rows,
      from.columns, to.rows, to.columns, &bytes));
  return size_of_layout<OrderCheck>() + bytes;
}

Outcome run(Vendor& vendor, const BsrToBsrCount& op) {
  if (is_declined(op) || may_count_unsorted_rows(op.total)) return Outcome::declined;
  const Csr input(op.input);
  const BlockShape from = op.input.block;
  const BlockShape to = op.output.block;

  return count_sorted_rows(vendor.device(), op, [&](Total total, void* workspace) {
    check(rocsparse_gebsr2gebsr_nnz(vendor.handle(total.on_device), direction(from), input.rows,
                                    input.columns, input.nnz, vendor.descriptor(input.base),
                                    input.offsets, input.indices, from.rows, from.columns,
                                    vendor.descriptor(op.output.base), op.output.offsets.as<int>(),
                                    to.rows, to.columns, total.address, workspace));
  });
}

Outcome run(Vendor& vendor, const BsrToBsrFill& op) {
  if (is_declined(op) || !can_index_blocks(vendor.device(), op.output)) return Outcome::declined;
  const Csr input(op.input);
  const BlockShape from = op.input.block;
  const BlockShape to = op.output.block;
  return check(ROCSPARSE_ANY(op.input.values.type, gebsr2gebsr)(
      vendor.handle(), direction(from), input.rows, input.columns, input.nnz,
      vendor.descriptor(input.base), Typed(input.values), input.offsets, input.indices, from.rows,
      from.columns, vendor.descriptor(op.output.base), Typed(op.output.values.data),
      op.output.offsets.as<int>(), op.output.indices.as<int>(), to.rows, to.columns,
      carve<OrderCheck>(op.workspace).rest));
}

}  // namespace sparsebridge::impl
