#include "core/error.hpp"

#include <sparsebridge/sparsebridge.h>

#include <array>
#include <cstdio>
#include <new>

namespace sparsebridge::impl {
namespace {

// Fixed storage, so that running out of memory can itself be reported.
thread_local std::array<char, 512> last_message{};

struct StatusText {
  const char* name;
  const char* meaning;
};

StatusText text_of(hipsparseStatus_t status) {
#define STATUS(NAME, meaning)                                               \
  case HIPSPARSE_STATUS_##NAME: return { "HIPSPARSE_STATUS_" #NAME, meaning \
    }
  switch (status) {
    STATUS(SUCCESS, "success");
    STATUS(NOT_INITIALIZED, "the device or the library could not be initialised");
    STATUS(ALLOC_FAILED, "out of memory");
    STATUS(INVALID_VALUE, "invalid argument");
    STATUS(ARCH_MISMATCH, "the library was not built for this device");
    STATUS(MAPPING_ERROR, "device memory could not be accessed");
    STATUS(EXECUTION_FAILED, "work on the device failed");
    STATUS(INTERNAL_ERROR, "internal error");
    STATUS(MATRIX_TYPE_NOT_SUPPORTED, "matrix type not supported");
    STATUS(ZERO_PIVOT, "zero pivot");
    STATUS(NOT_SUPPORTED, "operation not supported");
    STATUS(INSUFFICIENT_RESOURCES, "the result does not fit its index type");
  }
#undef STATUS
  return {"unknown status", "unknown status"};
}

}  // namespace

hipsparseStatus_t record_failure(const char* function) noexcept {
  const auto record = [&](hipsparseStatus_t status, const char* cause) {
    std::snprintf(last_message.data(), last_message.size(), "%s: %s", function, cause);
    return status;
  };
  try {
    throw;
  } catch (const Error& error) {
    return record(error.status(), error.what());
  } catch (const std::bad_alloc&) {
    return record(HIPSPARSE_STATUS_ALLOC_FAILED, "out of host memory");
  } catch (const std::exception& error) {
    return record(HIPSPARSE_STATUS_INTERNAL_ERROR, error.what());
  } catch (...) {
    return record(HIPSPARSE_STATUS_INTERNAL_ERROR, "unknown exception");
  }
}

}  // namespace sparsebridge::impl

using namespace sparsebridge::impl;

const char* hipsparseGetErrorName(hipsparseStatus_t status) { return text_of(status).name; }

const char* hipsparseGetErrorString(hipsparseStatus_t status) { return text_of(status).meaning; }

const char* sparsebridgeGetLastErrorMessage() { return last_message.data(); }
