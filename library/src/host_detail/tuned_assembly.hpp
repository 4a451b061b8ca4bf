#pragma once

#include <optional>

#include "unified/rows.hpp"

namespace sparsebridge::impl {

// As assembled(), for the triplets that the host has a faster way for.
std::optional<Counted> tuned_assembly(const Device& device, const Matrix& coo,
                                      sparsebridgeCombine_t combine);

}  // namespace sparsebridge::impl
