// Sharing untimed work among the host's cores.
#pragma once

#include <algorithm>
#include <functional>
#include <future>
#include <thread>
#include <vector>

namespace clients {

// Each needs memory of its own, and more would only wait for the memory bus.
inline std::size_t most_workers() {
  return std::clamp(std::thread::hardware_concurrency(), 1U, 16U);
}

// Calls work(0) to work(count - 1) at once, waits for all, and passes an exception on.
inline void on_workers(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::future<void>> others;
  for (std::size_t worker = 1; worker < count; ++worker) {
    others.push_back(std::async(std::launch::async, std::cref(work), worker));
  }
  if (count > 0) work(0);
  for (auto& other : others) other.get();
}

}  // namespace clients
