// Our own names, for the calls that are shared with the baselines.
#pragma once

#include "call.hpp"

#define API(name, ...) hipsparse##name
#define CONSTANT(name, ...) HIPSPARSE_##name
#define LIBRARY ours

namespace clients::bench::ours {
using clients::check;
using PruneInfo = pruneInfo_t;
inline constexpr bool offsets_come_first = false;
inline constexpr std::tuple<> analysis_policy;
inline constexpr std::array value_types{HIP_R_32F, HIP_R_64F, HIP_C_32F, HIP_C_64F};
}  // namespace clients::bench::ours
