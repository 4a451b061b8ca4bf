// The file of routes that docs/tuning.md describes.
#pragma once

#include <string>

#include "routing/policy.hpp"

namespace sparsebridge::impl::files {

// The built-in policy, with the file's rules in place of its own.
Policy read_routes(const std::string& path);

}  // namespace sparsebridge::impl::files
