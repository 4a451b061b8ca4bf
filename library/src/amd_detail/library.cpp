#include "library.hpp"

#include <string>

#include "kernels/status.hpp"

namespace sparsebridge::impl {
namespace {

hipsparseStatus_t status_of(rocsparse_status status) {
  switch (status) {
    case rocsparse_status_memory_error: return HIPSPARSE_STATUS_ALLOC_FAILED;
    case rocsparse_status_arch_mismatch: return HIPSPARSE_STATUS_ARCH_MISMATCH;
    case rocsparse_status_not_implemented: return HIPSPARSE_STATUS_NOT_SUPPORTED;
    case rocsparse_status_invalid_pointer:
    case rocsparse_status_invalid_size:
    case rocsparse_status_invalid_value: return HIPSPARSE_STATUS_INVALID_VALUE;
    default: return HIPSPARSE_STATUS_INTERNAL_ERROR;
  }
}

void check_status(rocsparse_status status) {
  if (status == rocsparse_status_success) return;
  throw Error(status_of(status), "rocSPARSE answered status " + std::to_string(status));
}

}  // namespace

// rocSPARSE does not look at the result of its launches, but the runtime remembers it.
Outcome check(rocsparse_status status) {
  const hipError_t launches = hipGetLastError();
  check_status(status);
  check(launches, "a kernel launch of rocSPARSE");
  return Outcome::done;
}

Vendor::Vendor(const Device& device) : device_(device) {
  rocsparse_handle handle = nullptr;
  check_status(rocsparse_create_handle(&handle));
  handle_.reset(handle);
  for (const int base : {0, 1}) {
    rocsparse_mat_descr descriptor = nullptr;
    check_status(rocsparse_create_mat_descr(&descriptor));
    descriptors_[base].reset(descriptor);
    check_status(rocsparse_set_mat_index_base(descriptor, vendor_base(base)));
  }
}

rocsparse_handle Vendor::handle(bool scalars_on_device) const {
  (void)hipGetLastError();  // An error that the caller left must not be taken for rocSPARSE's.
  check_status(rocsparse_set_stream(handle_.get(), device_.stream()));
  check_status(rocsparse_set_pointer_mode(handle_.get(), scalars_on_device
                                                             ? rocsparse_pointer_mode_device
                                                             : rocsparse_pointer_mode_host));
  return handle_.get();
}

Vendor& vendor_of(Context& context) {
  if (!context.vendor) context.vendor = std::make_shared<Vendor>(context.device);
  return *context.vendor;
}

}  // namespace sparsebridge::impl
