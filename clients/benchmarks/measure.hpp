// Timing a call with device events, and checking what it wrote.
#pragma once

#include <functional>
#include <vector>

#include "api.hpp"

namespace clients {

// A device array, and what it must hold after a call.
struct Expectation {
  template <class T>
  Expectation(const DeviceArray<T>& array, const std::vector<T>& wanted)
      : device(array.data()), host(wanted.data()), bytes(array.bytes()) {}

  void* device;
  const void* host;
  std::size_t bytes;
};

struct Call {
  // The timed region. It returns whether a count that it brought to the host was right.
  std::function<bool()> run;
  // Before each run, outside the timed region.
  std::function<void()> restore = [] {};
};

struct Timing {
  double milliseconds;
  bool is_right;
};

// The median of `runs` after a warm-up. Outputs are poisoned before the last run and checked after
// it.
Timing measure(const Call& call, const std::vector<Expectation>& outputs, int runs);

// Bytes read plus bytes written, per second, by a large copy on the device.
double copy_bandwidth();

}  // namespace clients
