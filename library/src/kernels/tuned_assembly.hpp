#pragma once

#include <optional>

#include "unified/rows.hpp"

namespace sparsebridge::impl {

// A GPU gathers values quickly, so it has no way of its own.
inline std::optional<Counted> tuned_assembly(const Device&, const Matrix&, sparsebridgeCombine_t) {
  return std::nullopt;
}

}  // namespace sparsebridge::impl
