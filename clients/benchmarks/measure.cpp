#include "measure.hpp"

#include <algorithm>
#include <cstring>

namespace clients {
namespace {

// Through a small pinned buffer, so that checking gigabytes allocates none.
bool holds(const Expectation& expectation) {
  const std::size_t piece = std::clamp<std::size_t>(expectation.bytes, 1, 1 << 24);
  const Owned<void*, hipHostFree> pinned(
      [&](void** memory) { return hipHostMalloc(memory, piece, hipHostMallocDefault); });
  for (std::size_t done = 0; done < expectation.bytes; done += piece) {
    const std::size_t bytes = std::min(piece, expectation.bytes - done);
    check(hipMemcpy(pinned, static_cast<char*>(expectation.device) + done, bytes,
                    hipMemcpyDeviceToHost));
    if (std::memcmp(pinned, static_cast<const char*>(expectation.host) + done, bytes) != 0) {
      return false;
    }
  }
  return true;
}

void poison(const std::vector<Expectation>& outputs) {
  for (const Expectation& output : outputs) {
    if (output.bytes > 0) check(hipMemset(output.device, 0xA5, output.bytes));
  }
}

}  // namespace

Timing measure(const Call& call, const std::vector<Expectation>& outputs, int runs) {
  const Event start;
  const Event stop;
  std::vector<double> times;
  bool counts_are_right = true;
  for (int run = 0; run <= runs; ++run) {
    if (run == runs) poison(outputs);
    call.restore();
    check(hipDeviceSynchronize());
    check(hipEventRecord(start, nullptr));
    counts_are_right = call.run() && counts_are_right;
    check(hipEventRecord(stop, nullptr));
    check(hipEventSynchronize(stop));
    float milliseconds = 0;
    check(hipEventElapsedTime(&milliseconds, start, stop));
    if (run > 0) times.push_back(milliseconds);
  }
  std::sort(times.begin(), times.end());
  return {(times[(runs - 1) / 2] + times[runs / 2]) / 2,
          counts_are_right && std::all_of(outputs.begin(), outputs.end(), holds)};
}

double copy_bandwidth() {
  std::size_t available = 0;
  std::size_t total = 0;
  check(hipMemGetInfo(&available, &total));
  // Far larger than any cache, and a small share of the memory.
  const std::size_t bytes = std::min<std::size_t>(total / 64, std::size_t{2} << 30);
  const DeviceArray<char> from(bytes);
  const DeviceArray<char> to(bytes);
  check(hipMemset(from.data(), 0x5A, bytes));
  const Call copy{[&] {
    check(hipMemcpyAsync(to.data(), from.data(), bytes, hipMemcpyDeviceToDevice, nullptr));
    return true;
  }};
  return 2e3 * static_cast<double>(bytes) / measure(copy, {}, 5).milliseconds;
}

}  // namespace clients
