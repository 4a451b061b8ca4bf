// A file of routes, and handles that have read it.
#pragma once

#include "cpp/folder.hpp"
#include "support/environment.hpp"

namespace clients {

inline constexpr const char* routes_variable = "SPARSEBRIDGE_ROUTES_FILE";

// The host takes a file for either GPU.
inline std::string suitable_backend() {
  return sparsebridgeGetBackend() == SPARSEBRIDGE_BACKEND_NVIDIA ? "nvidia" : "amd";
}

inline std::string routes_heading() {
  return "sparsebridge-routes 1\nbackend " + suitable_backend() + '\n';
}

// The file is gone by the time that the handle is used.
inline TestContext created_with_routes(const std::string& text) {
  const sparsebridge::Folder folder;
  std::ofstream(folder.file, std::ios::binary) << text;
  const Variable variable(routes_variable, folder.file.c_str());
  return TestContext(SPARSEBRIDGE_ROUTE_AUTO);
}

// What a call that the vendor takes reports.
inline sparsebridgeRoute_t vendor_if_any() {
  return sparsebridgeGetBackend() == SPARSEBRIDGE_BACKEND_HOST ? SPARSEBRIDGE_ROUTE_NATIVE
                                                               : SPARSEBRIDGE_ROUTE_VENDOR;
}

}  // namespace clients
