#include "vendor_common/prune.hpp"
#include "versions.hpp"

namespace sparsebridge::impl {
namespace {

bool is_declined(const Vendor& vendor, const Matrix& dense) {
  return misplaces_dense_barriers(vendor) || !fits_grid(dense.rows);
}

// Every routine starts with the dense matrix and the threshold.
template <class Routine, class... Rest>
Outcome call(Routine routine, Vendor& vendor, const Matrix& dense, const void* threshold,
             bool on_device, Rest... rest) {
  return check(routine(vendor.handle(on_device), static_cast<int>(dense.rows),
                       static_cast<int>(dense.columns), Typed(dense.values.data),
                       static_cast<int>(dense.leading), Typed(threshold), rest...));
}

}  // namespace

std::size_t workspace_size(Vendor& vendor, const PruneDenseCount& op) {
  if (is_declined(vendor, op.input)) return 0;
  // The size depends on neither the threshold nor the result, so zero and the input stand in.
  const double zero = 0;
  const Typed<const void> any(op.input.values.data);
  std::size_t bytes = 0;
  call(ROCSPARSE_REAL(op.input.values.type, prune_dense2csr_buffer_size), vendor, op.input, &zero,
       false, vendor.descriptor(0), any, any, any, &bytes);
  return size_of_layout<VendorPruneLayout>() + bytes;
}

Outcome run(Vendor& vendor, const PruneDenseCount& op) {
  if (is_declined(vendor, op.input)) return Outcome::declined;
  const ValueType type = op.input.values.type;
  const bool on_device = op.threshold.on_device;
  return count_with_vendor(
      vendor.device(), op, [&](const void* threshold, int* total, void* workspace) {
        // ROCm 5.3 does not wait for its copy to the host, which is only safe for pageable memory.
        int pageable = 0;
        call(ROCSPARSE_REAL(type, prune_dense2csr_nnz), vendor, op.input, threshold, on_device,
             vendor.descriptor(op.output.base), op.output.offsets.as<int>(),
             on_device ? total : &pageable, workspace);
        if (!on_device) *total = pageable;
      });
}

Outcome run(Vendor& vendor, const PruneDenseFill& op) {
  if (is_declined(vendor, op.input)) return Outcome::declined;
  const ValueType type = op.input.values.type;
  const auto layout = carve<VendorPruneLayout>(op.workspace);
  return call(ROCSPARSE_REAL(type, prune_dense2csr), vendor, op.input,
              layout.prepare(vendor.device(), op), op.threshold.on_device,
              vendor.descriptor(op.output.base), Typed(op.output.values.data),
              op.output.offsets.as<int>(), op.output.indices.as<int>(), layout.rest);
}

}  // namespace sparsebridge::impl
