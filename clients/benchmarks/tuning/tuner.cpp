#include "tuner.hpp"

#include <algorithm>
#include <iostream>

#include "cases/test_matrix.hpp"
#include "routes_text.hpp"

namespace clients::bench {
namespace {

constexpr const char* routes_variable = "SPARSEBRIDGE_ROUTES_FILE";

// The COO part of HYB is another operation, so hybmv times ELL only if no row outgrows the width.
bool times_its_operation_alone(const Task& task) {
  if (std::string_view(task.function->name) != "hybmv") return true;
  const Pattern& pattern = task.matrix->pattern();
  const int width = (pattern.entries() - 1) / pattern.rows + 1;
  return std::ranges::adjacent_find(pattern.offsets, [&](int start, int end) {
           return end - start > width;
         }) == pattern.offsets.end();
}

// The route of a call that failed is not known.
Attempt attempt_of(const Result& result) {
  return {result.ours.milliseconds, result.ours.is_right(),
          result.ours.failure.empty() && result.setting == SPARSEBRIDGE_ROUTE_VENDOR &&
              result.route != SPARSEBRIDGE_ROUTE_VENDOR};
}

}  // namespace

Tuner::Tuner(const Options& options) : options_(options), file_(options.routes_file) {
  if (sparsebridgeGetBackend() == SPARSEBRIDGE_BACKEND_HOST) {
    throw std::runtime_error("--save-routes needs a GPU: the host backend has only one route");
  }
  // It may name the file that this run is about to make or repair, and only `auto` heeds it.
  if (std::ranges::count(options.routes, "auto") == 0) unsetenv(routes_variable);
}

void Tuner::add(const Task& task, const std::vector<Result>& results) {
  if (!task.prepared || task.function->operation == nullptr || !times_its_operation_alone(task)) {
    return;
  }
  for (const Result& vendor : results) {
    for (const Result& native : results) {
      if (vendor.setting == SPARSEBRIDGE_ROUTE_VENDOR &&
          native.setting == SPARSEBRIDGE_ROUTE_NATIVE && vendor.interface == native.interface) {
        comparisons_.push_back({task.function->operation, task.matrix->recipe().source,
                                task.prepared->in.nnz, attempt_of(vendor), attempt_of(native)});
      }
    }
  }
}

void Tuner::save(const std::string& device) const {
  const std::string text = routes_text(
      sparsebridgeGetBackendName(sparsebridgeGetBackend()),
      "Measured by sparsebridge " + std::string(sparsebridgeGetVersionString()) + " on " + device,
      choose_routes(comparisons_));
  // It is shown first, so that the measurements are not lost if the file cannot be written.
  std::ostream& out = options_.json ? std::cerr : std::cout;
  out << '\n' << text << std::flush;
  file_.write(text);
  out << "\nSaved. To use these routes: export " << routes_variable << '=' << file_.path() << '\n';
}

}  // namespace clients::bench
