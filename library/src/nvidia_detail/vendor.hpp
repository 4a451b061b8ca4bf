// The operations that cuSPARSE has.
#pragma once

#include "conversion/operations.hpp"
#include "core/context.hpp"

namespace sparsebridge::impl {

Outcome run(Vendor& vendor, const Transpose& op);
Outcome run(Vendor& vendor, const CountBlocks& op);
Outcome run(Vendor& vendor, const FillBlocks& op);
Outcome run(Vendor& vendor, const ExpandBlocks& op);
Outcome run(Vendor& vendor, const SortCoordinates& op);
Outcome run(Vendor& vendor, const Identity& op);
Outcome run(Vendor& vendor, const Gather& op);
Outcome run(Vendor& vendor, const CompressRows& op);
Outcome run(Vendor& vendor, const ExpandRows& op);
Outcome run(Vendor& vendor, const CountKept& op);
Outcome run(Vendor& vendor, const CopyKept& op);

std::size_t workspace_size(Vendor& vendor, const Transpose& op);
std::size_t workspace_size(Vendor& vendor, const CountBlocks& op);
std::size_t workspace_size(Vendor& vendor, const FillBlocks& op);
std::size_t workspace_size(Vendor& vendor, const SortCoordinates& op);
std::size_t workspace_size(Vendor& vendor, const CountKept& op);

// By the measurements in docs/performance.md.
template <class Op>
inline constexpr bool auto_takes_vendor = false;

}  // namespace sparsebridge::impl
