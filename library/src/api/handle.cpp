#include "algorithms/convert.hpp"
#include "api/entry.hpp"
#include "files/routes_file.hpp"
#include "routing/router.hpp"

#include <cstdlib>
#include <string>

using namespace sparsebridge::impl;

namespace {

sparsebridgeRoute_t route_from_environment() {
  const char* const setting = std::getenv("SPARSEBRIDGE_ROUTE");
  const std::string name = setting == nullptr || *setting == '\0' ? "auto" : setting;
  for (const sparsebridgeRoute_t route :
       {SPARSEBRIDGE_ROUTE_AUTO, SPARSEBRIDGE_ROUTE_VENDOR, SPARSEBRIDGE_ROUTE_NATIVE}) {
    if (name == sparsebridgeGetRouteName(route)) return route;
  }
  refuse("SPARSEBRIDGE_ROUTE is \"" + name + "\", but must be auto, vendor or native");
}

bool flag_from_environment(const char* name) {
  const char* const setting = std::getenv(name);
  const std::string value = setting == nullptr ? "" : setting;
  if (value.empty() || value == "0" || value == "1") return value == "1";
  refuse(std::string(name) + " is \"" + value + "\", but must be 0 or 1");
}

// It is read whatever the setting is, since that may become `auto` later.
Policy policy_from_environment() try {
  const char* const path = std::getenv("SPARSEBRIDGE_ROUTES_FILE");
  return path == nullptr || *path == '\0' ? built_in_policy : files::read_routes(path);
} catch (const Error& error) {
  refuse(std::string("SPARSEBRIDGE_ROUTES_FILE: ") + error.what());
}

}  // namespace

hipsparseStatus_t hipsparseCreate(hipsparseHandle_t* handle) {
  return guarded(__func__, [&] {
    required(ARG(handle));
    auto context = std::make_unique<Context>();
    context->route = route_from_environment();
    context->policy = std::make_shared<Policy>(policy_from_environment());
    context->is_checked = flag_from_environment("SPARSEBRIDGE_CHECK");
    context->is_reproducible = flag_from_environment("SPARSEBRIDGE_REPRODUCIBLE");
    context->is_logged = flag_from_environment("SPARSEBRIDGE_LOG");
    prepare_routes(*context);
    *handle = context.release();
  });
}

hipsparseStatus_t hipsparseDestroy(hipsparseHandle_t handle) {
  if (handle == nullptr) return HIPSPARSE_STATUS_SUCCESS;
  return with_context(__func__, handle, [](Context& context) {
    const CurrentDevice current(context.device.number());
    drop_kept_count(context);
    delete &context;
  });
}

hipsparseStatus_t hipsparseSetStream(hipsparseHandle_t handle, hipStream_t streamId) {
  return with_context(__func__, handle,
                      [&](Context& context) { context.device.set_stream(streamId); });
}

hipsparseStatus_t hipsparseGetStream(hipsparseHandle_t handle, hipStream_t* streamId) {
  return with_context(__func__, handle, [&](Context& context) {
    *required(ARG(streamId)) = context.device.stream();
  });
}

hipsparseStatus_t hipsparseSetPointerMode(hipsparseHandle_t handle, hipsparsePointerMode_t mode) {
  return with_context(__func__, handle, [&](Context& context) {
    context.pointer_mode = enumerator(ARG(mode), HIPSPARSE_POINTER_MODE_DEVICE);
  });
}

hipsparseStatus_t hipsparseGetPointerMode(hipsparseHandle_t handle, hipsparsePointerMode_t* mode) {
  return with_context(__func__, handle,
                      [&](Context& context) { *required(ARG(mode)) = context.pointer_mode; });
}

hipsparseStatus_t sparsebridgeSetRoute(hipsparseHandle_t handle, sparsebridgeRoute_t route) {
  return with_context(__func__, handle, [&](Context& context) {
    context.route = enumerator(ARG(route), SPARSEBRIDGE_ROUTE_NATIVE);
  });
}

hipsparseStatus_t sparsebridgeGetRoute(hipsparseHandle_t handle, sparsebridgeRoute_t* route) {
  return with_context(__func__, handle,
                      [&](Context& context) { *required(ARG(route)) = context.route; });
}

hipsparseStatus_t sparsebridgeGetLastRoute(hipsparseHandle_t handle, sparsebridgeRoute_t* route) {
  return with_context(__func__, handle,
                      [&](Context& context) { *required(ARG(route)) = context.last_route; });
}

hipsparseStatus_t sparsebridgeSetCheckedMode(hipsparseHandle_t handle, int enabled) {
  return with_context(__func__, handle, [&](Context& context) {
    context.is_checked = enumerator(ARG(enabled), 1) == 1;
  });
}

hipsparseStatus_t sparsebridgeGetCheckedMode(hipsparseHandle_t handle, int* enabled) {
  return with_context(__func__, handle, [&](Context& context) {
    *required(ARG(enabled)) = context.is_checked ? 1 : 0;
  });
}

hipsparseStatus_t sparsebridgeSetReproducibleMode(hipsparseHandle_t handle, int enabled) {
  return with_context(__func__, handle, [&](Context& context) {
    context.is_reproducible = enumerator(ARG(enabled), 1) == 1;
  });
}

hipsparseStatus_t sparsebridgeGetReproducibleMode(hipsparseHandle_t handle, int* enabled) {
  return with_context(__func__, handle, [&](Context& context) {
    *required(ARG(enabled)) = context.is_reproducible ? 1 : 0;
  });
}

hipsparseStatus_t sparsebridgeSetAllocator(hipsparseHandle_t handle,
                                           const sparsebridgeAllocator_t* allocator) {
  return with_context(__func__, handle, [&](Context& context) {
    if (allocator != nullptr && (allocator->allocate == nullptr || allocator->release == nullptr)) {
      refuse("allocator is missing a function");
    }
    drop_kept_count(context);
    context.device.set_allocator(allocator == nullptr ? sparsebridgeAllocator_t{} : *allocator);
  });
}

const char* sparsebridgeGetRouteName(sparsebridgeRoute_t route) {
  switch (route) {
    case SPARSEBRIDGE_ROUTE_AUTO: return "auto";
    case SPARSEBRIDGE_ROUTE_VENDOR: return "vendor";
    case SPARSEBRIDGE_ROUTE_NATIVE: return "native";
    case SPARSEBRIDGE_ROUTE_NONE: return "none";
  }
  return "unknown";
}
