// What a handle points to.
#pragma once

#include <sparsebridge/sparsebridge.h>

#include <memory>

#include "core/arguments.hpp"
#include "core/device.hpp"
#include "core/error.hpp"

namespace sparsebridge::impl {

class Vendor;

// A vendor's adapter declines, before writing any output, a case that the vendor gets wrong.
enum class Outcome { done, declined };

// The route that SPARSEBRIDGE_ROUTE names.
sparsebridgeRoute_t route_from_environment();

struct Context {
  Device device;
  hipsparsePointerMode_t pointer_mode = HIPSPARSE_POINTER_MODE_HOST;
  sparsebridgeRoute_t route = route_from_environment();
  sparsebridgeRoute_t last_route = SPARSEBRIDGE_ROUTE_NONE;
  std::shared_ptr<Vendor> vendor;  // Made on first use.

  [[nodiscard]] bool scalars_on_device() const {
    return pointer_mode == HIPSPARSE_POINTER_MODE_DEVICE;
  }
};

// The vendor's library, set to the handle's stream. Only GPU backends define it.
Vendor& vendor_of(Context& context);

// The body of an entry point that reads or changes the handle's settings.
template <class Body>
hipsparseStatus_t with_context(const char* function, hipsparseHandle_t handle, const Body& body) {
  return guarded(function, [&] { body(object<Context>(ARG(handle))); });
}

// The body of an entry point that sizes or runs an operation.
template <class Body>
hipsparseStatus_t operation(const char* function, hipsparseHandle_t handle, const Body& body) {
  return with_context(function, handle, [&](Context& context) {
    context.last_route = SPARSEBRIDGE_ROUTE_NONE;
    body(context);
  });
}

}  // namespace sparsebridge::impl
