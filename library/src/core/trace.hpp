// The line that SPARSEBRIDGE_LOG=1 writes for each operation.
#pragma once

#include <sparsebridge/sparsebridge.h>
#include <cstdint>

namespace sparsebridge::impl {

// These collect for the calling thread between begin_trace and end_trace, and do nothing otherwise.
void begin_trace(bool enabled) noexcept;
void trace_size(const char* name, std::int64_t value, const char* member = "") noexcept;
void trace_wait() noexcept;
void end_trace(const char* function, sparsebridgeRoute_t route, hipsparseStatus_t status) noexcept;

}  // namespace sparsebridge::impl
