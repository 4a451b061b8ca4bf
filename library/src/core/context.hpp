// What a handle points to.
#pragma once

#include <sparsebridge/sparsebridge.h>

#include <memory>

#include "core/device.hpp"
#include "core/error.hpp"

namespace sparsebridge::impl {

class Vendor;
struct KeptCount;
struct Policy;

// A vendor's adapter declines, before writing any output, a case that the vendor gets wrong.
enum class Outcome { done, declined };

struct Context {
  Device device;
  hipsparsePointerMode_t pointer_mode = HIPSPARSE_POINTER_MODE_HOST;
  sparsebridgeRoute_t route = SPARSEBRIDGE_ROUTE_AUTO;
  sparsebridgeRoute_t last_route = SPARSEBRIDGE_ROUTE_NONE;
  bool is_checked = false;
  bool is_reproducible = false;
  bool is_logged = false;
  std::shared_ptr<Vendor> vendor;         // Null on the host.
  std::shared_ptr<KeptCount> kept_count;  // What the last Count call has left for its fill.
  std::shared_ptr<const Policy> policy;   // Which route `auto` takes for each operation.

  [[nodiscard]] bool scalars_on_device() const {
    return pointer_mode == HIPSPARSE_POINTER_MODE_DEVICE;
  }
};

// The vendor's library, set to the handle's stream. Only GPU backends define it.
Vendor& vendor_of(Context& context);

}  // namespace sparsebridge::impl
