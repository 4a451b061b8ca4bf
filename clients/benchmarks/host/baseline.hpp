// The host has no vendor library to compare with.
#pragma once

namespace clients {

inline constexpr const char* baseline_name = "";

template <class T>
struct Baseline {};

}  // namespace clients
