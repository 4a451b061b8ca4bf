// Timing calls with device events, and checking what they wrote.
#pragma once

#include "report.hpp"
#include "trial.hpp"

namespace clients::bench {

using TimeOne = std::function<double(bool is_first)>;

inline constexpr double usual_patience = 1000;

// Each side's median over `runs` rounds, or with 0, over as many as suit their length. The sides
// take turns, so that they meet the same clocks and caches. Past `patience` milliseconds, fewer
// than five rounds will do.
inline std::vector<double> medians(int runs, const std::vector<TimeOne>& sides,
                                   double patience = usual_patience) {
  std::vector<std::vector<double>> times(sides.size());
  int rounds = 0;
  // `total` adds up the slowest side of each round, so more sides do not mean fewer rounds.
  for (double total = 0;
       runs > 0 ? rounds < runs : rounds < 101 && total <= (rounds < 5 ? patience : 20); ++rounds) {
    double longest = 0;
    for (std::size_t side = 0; side < sides.size(); ++side) {
      longest = std::max(longest, times[side].emplace_back(sides[side](rounds == 0)));
    }
    total += longest;
  }
  std::vector<double> middles;
  for (std::vector<double>& own : times) {
    std::sort(own.begin(), own.end());
    middles.push_back((own[(rounds - 1) / 2] + own[rounds / 2]) / 2);
  }
  return middles;
}

class Stopwatch {
 public:
  double milliseconds(const std::function<void()>& work) const {
    check(hipDeviceSynchronize());
    check(hipEventRecord(start_, nullptr));
    work();
    check(hipEventRecord(stop_, nullptr));
    check(hipEventSynchronize(stop_));
    float elapsed = 0;
    check(hipEventElapsedTime(&elapsed, start_, stop_));
    return elapsed;
  }

 private:
  Event start_;
  Event stop_;
};

// One library's call on a trial, analysed and warmed up. If it fails, the other side goes on.
class Side {
 public:
  Side(const Trial& trial, const Routine& routine) : trial_(trial) {
    attempt([&] {
      if (routine) call_ = routine(trial.job());
      if (!call_.run) return;
      workspace_ = DeviceArray<char>(call_.workspace_bytes);
      timing_.workspace_bytes = call_.workspace_bytes + call_.own_bytes;
      restore();
      call_.analyse(workspace_.data());
      run();
    });
  }

  // The outputs are poisoned before the first run, and checked after it.
  double operator()(bool is_first) {
    double elapsed = 0;
    if (!call_.run) return elapsed;
    attempt([&] {
      if (is_first) {
        for (const DeviceSpan* array : trial_.job().out.arrays()) poison(*array);
        call_.poison();
      }
      restore();
      elapsed = run();
      if (is_first && timing_.is_right()) timing_.difference = trial_.difference(call_);
    });
    return elapsed;
  }

  // Absent if the library has no such call.
  [[nodiscard]] std::optional<Timing> timing(double milliseconds) {
    if (!call_.run && timing_.failure.empty()) return std::nullopt;
    timing_.milliseconds = milliseconds;
    return timing_;
  }

  [[nodiscard]] sparsebridgeRoute_t route() const { return route_; }

 private:
  void restore() const {
    call_.restore();
    trial_.restore_outputs();
  }

  double run() {
    bool has_count = false;
    const double elapsed =
        stopwatch_.milliseconds([&] { has_count = call_.run(workspace_.data()); });
    if (!has_count) timing_.difference = "the count differs";
    check(sparsebridgeGetLastRoute(trial_.job().context.handle(), &route_));
    if (call_.route) route_ = call_.route();
    return elapsed;
  }

  void attempt(const std::function<void()>& work) {
    try {
      work();
    } catch (const std::runtime_error& error) {
      timing_.failure = error.what();
      call_ = {};
      (void)hipGetLastError();  // Or the other side would be blamed.
    }
  }

  const Trial& trial_;
  Stopwatch stopwatch_;
  DeviceArray<char> workspace_{0};  // It outlives the call, whose analysis may lie in it.
  Call call_;
  Timing timing_;
  sparsebridgeRoute_t route_ = SPARSEBRIDGE_ROUTE_NONE;
};

// Bytes read plus bytes written, per second, by a large copy on the device.
inline double copy_bandwidth() {
  std::size_t available = 0;
  std::size_t total = 0;
  check(hipMemGetInfo(&available, &total));
  // Far larger than any cache, and a small share of the memory.
  const std::size_t bytes = std::min<std::size_t>(total / 64, std::size_t{2} << 30);
  const DeviceArray<char> from(bytes);
  const DeviceArray<char> to(bytes);
  poison({from.address(), bytes});
  const auto copy_all = [&] { copy({to.address(), bytes}, from.data()); };
  copy_all();
  const Stopwatch stopwatch;
  const double milliseconds =
      medians(5, {[&](bool) { return stopwatch.milliseconds(copy_all); }})[0];
  return 2e3 * static_cast<double>(bytes) / milliseconds;
}

}  // namespace clients::bench
