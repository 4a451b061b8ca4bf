// A case on the device, and a library's call on it.
#pragma once

#include <sparsebridge/cpp/context.hpp>

#include <cstring>
#include <functional>
#include <map>
#include <tuple>

#include "api.hpp"
#include "cases/case.hpp"

namespace clients::bench {

struct DeviceSpan : Address {
  std::size_t bytes = 0;
};
using DeviceMatrix = Operand<DeviceSpan>;

// Fills `to`, on the null stream.
inline void copy(DeviceSpan to, const void* from) {
  if (to.bytes > 0) check(hipMemcpyAsync(to, from, to.bytes, hipMemcpyDeviceToDevice, nullptr));
}

inline constexpr char poison_byte = 0x5B;
inline void poison(DeviceSpan array) {
  if (array.bytes > 0) check(hipMemset(array, poison_byte, array.bytes));
}

// Rows and columns in elements, with any padding of the blocks.
inline std::array<std::int64_t, 2> shape_of(const DeviceMatrix& matrix) {
  if (matrix.format == Format::csc) return {matrix.columns, matrix.rows};
  return {std::int64_t{matrix.rows} * matrix.block.rows,
          std::int64_t{matrix.columns} * matrix.block.columns};
}

// Converts to a value of any type that a routine takes, since each library has complex types of its
// own, or to a pointer to a real value.
struct Parameter {
  double value;
  float narrow = static_cast<float>(value);

  template <class T>
  requires std::is_class_v<T>
  operator T() const {
    T complex{0, 0};
    std::memcpy(static_cast<void*>(&complex),
                sizeof(T) == 8 ? static_cast<const void*>(&narrow) : &value, sizeof(T) / 2);
    return complex;
  }
  operator double() const { return value; }
  operator float() const { return narrow; }
  operator const double*() const { return &value; }
  operator const float*() const { return &narrow; }
};

// It outlives the calls that are prepared for it.
struct Job {
  const sparsebridge::Context& context;
  Scalar scalar;
  DeviceMatrix in;
  DeviceMatrix right;
  DeviceMatrix out;
  Parameter parameter;
};

// Only `run` is timed.
struct Call {
  // It returns whether a count that it brought to the host was right, and throws if a call fails.
  // It is empty if the library cannot take the job.
  std::function<bool(void* workspace)> run = nullptr;
  std::size_t workspace_bytes = 0;
  std::function<void(void* workspace)> analyse = [](void*) {};  // Once, before the first run.
  // After the warm-up, for a result in the library's memory, which the next run may get again.
  std::function<void()> poison = [] {};
  std::function<void()> restore = [] {};  // Before each run.
  std::function<void()> collect = [] {
  };  // Before a check: brings the result into the job's arrays.
  std::function<std::vector<void*>()> hyb_arrays = nullptr;  // If the library shows them.
  std::function<sparsebridgeRoute_t()> route = nullptr;      // If its last step does not show it.
  std::size_t own_bytes = 0;  // Buffers that it keeps for itself, which count as workspace.
};

// step(routine, last) makes a call whose last argument is the workspace, or for `size` its size.
Call with_workspace(const auto& step, auto* size, auto* routine) {
  std::size_t bytes = 0;
  step(size, &bytes);
  return {[=](void* workspace) { return step(routine, workspace); }, bytes};
}

// By their names in cases/table.cpp. Each does what is not timed, and returns the call.
using Routine = std::function<Call(const Job&)>;
using Routines = std::map<std::string, Routine>;

Routines hipsparse_routines(hipsparseHandle_t handle);
Routines descriptor_routines();
Routines cpp_routines();
Routines cpp_value_routines();

// cuSPARSE, rocSPARSE or Eigen. Empty if the build has none.
struct Baseline {
  std::string name;
  Routines routines;
};
Baseline make_baseline();

}  // namespace clients::bench
