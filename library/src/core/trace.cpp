#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstring>

#include "core/trace.hpp"

namespace sparsebridge::impl {
namespace {

struct Trace {
  bool enabled;
  int waits;
  std::array<char, 256> sizes;
};

thread_local Trace trace{};

}  // namespace

void begin_trace(bool enabled) noexcept {
  trace.enabled = enabled;
  trace.waits = 0;
  trace.sizes[0] = '\0';
}

void trace_size(const char* name, std::int64_t value, const char* member) noexcept {
  if (!trace.enabled) return;
  const std::size_t used = std::strlen(trace.sizes.data());
  std::snprintf(&trace.sizes[used], trace.sizes.size() - used, " %s%s=%" PRId64, name, member,
                value);
}

void trace_wait() noexcept { ++trace.waits; }

void end_trace(const char* function, sparsebridgeRoute_t route, hipsparseStatus_t status) noexcept {
  if (!trace.enabled) return;
  trace.enabled = false;
  std::fprintf(stderr, "sparsebridge: %s%s waits=%d route=%s status=%s\n", function,
               trace.sizes.data(), trace.waits, sparsebridgeGetRouteName(route),
               hipsparseGetErrorName(status));
}

}  // namespace sparsebridge::impl
