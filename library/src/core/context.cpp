#include "core/context.hpp"

#include <cstdlib>
#include <string>

using namespace sparsebridge::impl;

sparsebridgeRoute_t sparsebridge::impl::route_from_environment() {
  const char* const setting = std::getenv("SPARSEBRIDGE_ROUTE");
  const std::string name = setting == nullptr || *setting == '\0' ? "auto" : setting;
  for (const sparsebridgeRoute_t route :
       {SPARSEBRIDGE_ROUTE_AUTO, SPARSEBRIDGE_ROUTE_VENDOR, SPARSEBRIDGE_ROUTE_NATIVE}) {
    if (name == sparsebridgeGetRouteName(route)) return route;
  }
  refuse("SPARSEBRIDGE_ROUTE is \"" + name + "\", but must be auto, vendor or native");
}

hipsparseStatus_t hipsparseCreate(hipsparseHandle_t* handle) {
  return create<Context>(__func__, ARG(handle));
}

hipsparseStatus_t hipsparseDestroy(hipsparseHandle_t handle) {
  return destroy<Context>(__func__, ARG(handle));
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

const char* sparsebridgeGetRouteName(sparsebridgeRoute_t route) {
  switch (route) {
    case SPARSEBRIDGE_ROUTE_AUTO: return "auto";
    case SPARSEBRIDGE_ROUTE_VENDOR: return "vendor";
    case SPARSEBRIDGE_ROUTE_NATIVE: return "native";
    case SPARSEBRIDGE_ROUTE_NONE: return "none";
  }
  return "unknown";
}
