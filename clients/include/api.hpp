// The C API as the clients use it: failures throw, objects free themselves, and a value type
// selects among S, D, C and Z.
#pragma once

#include <hip/hip_runtime_api.h>
#include <sparsebridge/sparsebridge.h>

#include <array>
#include <complex>
#include <memory>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "matrix.hpp"

#define FOR_REAL(T, prefix, name) \
  std::get<clients::scalar_index<T>>(std::make_tuple(prefix##S##name, prefix##D##name))
#define FOR_SCALAR(T, prefix, name)   \
  std::get<clients::scalar_index<T>>( \
      std::make_tuple(prefix##S##name, prefix##D##name, prefix##C##name, prefix##Z##name))

namespace clients {

template <class T>
inline constexpr std::size_t scalar_index = (is_complex<T> ? 2 : 0) +
                                            (std::is_same_v<Real<T>, double> ? 1 : 0);

template <class T>
inline constexpr hipDataType data_type =
    std::array{HIP_R_32F, HIP_R_64F, HIP_C_32F, HIP_C_64F}[scalar_index<T>];

inline void check(hipError_t error) {
  if (error != hipSuccess) throw std::runtime_error(hipGetErrorString(error));
}

inline void check(hipsparseStatus_t status) {
  if (status != HIPSPARSE_STATUS_SUCCESS) {
    throw std::runtime_error(sparsebridgeGetLastErrorMessage());
  }
}

// An object of a C library, which converts to that library's handle.
template <class Raw, auto destroy>
class Owned {
 public:
  template <class Create, class... Arguments>
  explicit Owned(Create create, Arguments... arguments) {
    const auto status = create(&raw_, arguments...);
    if constexpr (requires { check(status); }) check(status);
    if (status != 0) throw std::runtime_error("the vendor's library could not create an object");
  }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { (void)destroy(raw_); }

  [[nodiscard]] Raw get() const { return raw_; }
  operator Raw() const { return raw_; }

 private:
  Raw raw_{};
};

struct Handle : Owned<hipsparseHandle_t, hipsparseDestroy> {
  Handle() : Owned(hipsparseCreate) {}

  [[nodiscard]] sparsebridgeRoute_t last_route() const {
    sparsebridgeRoute_t route = SPARSEBRIDGE_ROUTE_NONE;
    check(sparsebridgeGetLastRoute(*this, &route));
    return route;
  }
};

struct PruneInfo : Owned<pruneInfo_t, hipsparseDestroyPruneInfo> {
  PruneInfo() : Owned(hipsparseCreatePruneInfo) {}
};

struct Stream : Owned<hipStream_t, hipStreamDestroy> {
  Stream() : Owned(hipStreamCreateWithFlags, hipStreamNonBlocking) {}
};

struct Event : Owned<hipEvent_t, hipEventDestroy> {
  Event() : Owned(hipEventCreateWithFlags, hipEventDefault) {}
};

inline hipsparseIndexBase_t index_base(int base) {
  return base == 0 ? HIPSPARSE_INDEX_BASE_ZERO : HIPSPARSE_INDEX_BASE_ONE;
}

inline hipsparseDirection_t direction(Block block) {
  return block.row_major ? HIPSPARSE_DIRECTION_ROW : HIPSPARSE_DIRECTION_COLUMN;
}

struct Descriptor : Owned<hipsparseMatDescr_t, hipsparseDestroyMatDescr> {
  explicit Descriptor(int base = 0) : Owned(hipsparseCreateMatDescr) {
    check(hipsparseSetMatIndexBase(*this, index_base(base)));
  }
};

// A device address that converts to the pointer a routine takes, since each library has complex
// types of its own.
struct Address {
  void* pointer;

  template <class T>
  operator T*() const {
    return static_cast<T*>(pointer);
  }
};

// Null when it is empty.
template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(std::size_t size) : size_(size) {
    void* memory = nullptr;
    if (size > 0) check(hipMalloc(&memory, bytes()));
    memory_.reset(memory);
  }
  explicit DeviceArray(const std::vector<T>& host) : DeviceArray(host.size()) {
    if (host.empty()) return;
    check(hipMemcpy(data(), host.data(), bytes(), hipMemcpyHostToDevice));
    // The copy may still be in flight, and a non-blocking stream would not wait for it.
    check(hipStreamSynchronize(nullptr));
  }

  [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] Address address() const { return Address{memory_.get()}; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }

 private:
  struct Free {
    void operator()(void* memory) const { (void)hipFree(memory); }
  };

  std::size_t size_;
  std::unique_ptr<void, Free> memory_;
};

}  // namespace clients
