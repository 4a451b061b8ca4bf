// What the benchmark is asked, and what it finds.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "matrix_market.hpp"
#include "measure.hpp"

namespace clients {

struct Settings {
  std::optional<sparsebridgeRoute_t> route;  // Otherwise the handle's own.
  int runs = 7;
  double threshold = 0.5;
  double percentage = 50;
};

struct Result {
  std::string function;
  sparsebridgeRoute_t route;
  double floor_bytes;
  Timing ours;
  std::optional<Timing> baseline;
};

std::vector<std::string> function_names();

// The vendor's library, or "" on the host.
std::string name_of_baseline();

// Runs each function on a sorted matrix in base 0, and reports its result as soon as it has one.
void run_benchmarks(const AnyCsr& matrix, const std::vector<std::string>& functions,
                    const Settings& settings, const std::function<void(const Result&)>& report);

}  // namespace clients
