// The harness: it times each case through each interface and route, beside its baseline.
#include <deque>
#include <iostream>

#include "memory_use.hpp"
#include "timing.hpp"
#include "tuning/tuner.hpp"

namespace clients::bench {

#ifdef WITHOUT_BASELINE
Baseline make_baseline() { return {}; }
#endif

namespace {

class Benchmark {
 public:
  explicit Benchmark(const Options& options) : options_(options) {
    ours_.merge(descriptor_routines());
    ours_.merge(cpp_routines());
    ours_.merge(cpp_value_routines());
    for (const std::string& name : options.routes) {
      for (const auto route :
           {SPARSEBRIDGE_ROUTE_AUTO, SPARSEBRIDGE_ROUTE_VENDOR, SPARSEBRIDGE_ROUTE_NATIVE}) {
        if (name == sparsebridgeGetRouteName(route)) routes_.push_back(route);
      }
    }
    if (routes_.empty()) check(sparsebridgeGetRoute(context_.handle(), &routes_.emplace_back()));
  }

  [[nodiscard]] const std::string& baseline_name() const { return baseline_.name; }

  // One result for each interface and route, or none if the task is skipped.
  std::vector<Result> run(const Task& task) {
    if (!task.prepared) return {};
    // A function without values may carry a permutation, which is as wide as a float.
    const Scalar scalar = task.scalar.value_or(Scalar::real32);
    std::deque<Trial> trials;
    std::vector<Way> ways;
    for (const Interface interface : task.interfaces) {
      // Interfaces that differ only in their API follow each other, and share their arrays.
      if (ways.empty() || interface.index_bits != ways.back().interface.index_bits ||
          interface.changes_base != ways.back().interface.changes_base) {
        trials.emplace_back(context_, transfer_, scratch_, *task.prepared, scalar, interface);
      }
      ways.push_back(way_of(*task.function, interface, trials.back()));
    }
    for (const sparsebridgeRoute_t setting : routes_) time_on_route(setting, ways);
    std::vector<Result> results;
    for (Way& way : ways) {
      time_baseline_alone(way);
      results.insert(results.end(), way.results.begin(), way.results.end());
    }
    return results;
  }

 private:
  // A function through one interface.
  struct Way {
    Interface interface;
    const Trial& trial;
    const Routine& ours;
    Routine theirs_in_turns = nullptr;
    Routine theirs_alone = nullptr;
    bool observes_memory = false;
    std::vector<Result> results{};  // One for each route.
  };

  Way way_of(const Function& function, Interface interface, const Trial& trial) {
    const char* const name = function.routine(interface.api);
    Way way{interface, trial, ours_.at(name)};
    if (interface != Interface{function.first_api()}) return way;
    // Arithmetic is meant to match the baseline within a few percent, so the two take turns. A
    // baseline's conversion may take a thousand times as long, and is timed once for all routes.
    if (function.has(arithmetic)) {
      way.theirs_in_turns = baseline_.routines[name];
      way.observes_memory = function.has(shows_memory);
      return way;
    }
    way.observes_memory = true;
    // The vendors refuse, or crash on, the null arrays of an empty input or result.
    if (trial.job().in.nnz > 0 && trial.job().out.nnz > 0)
      way.theirs_alone = baseline_.routines[name];
    return way;
  }

  void time_on_route(sparsebridgeRoute_t setting, std::vector<Way>& ways) {
    check(sparsebridgeSetRoute(context_.handle(), setting));
    time_in_turns(setting, ways);
    for (Way& way : ways) {
      Result& result = way.results.back();
      if (way.observes_memory && result.ours.failure.empty()) {
        result.memory = observe(way.trial, way.ours, transfer_);
      }
    }
  }

  // The ways are compared with each other, so they all take turns.
  void time_in_turns(sparsebridgeRoute_t setting, std::vector<Way>& ways) const {
    std::deque<Side> sides;  // Ours and theirs, for each way.
    for (const Way& way : ways) {
      sides.emplace_back(way.trial, way.ours);
      sides.emplace_back(way.trial, way.theirs_in_turns);
    }
    std::vector<TimeOne> turns;
    turns.reserve(sides.size());
    for (Side& side : sides) turns.emplace_back(std::ref(side));
    const std::vector<double> times = medians(options_.runs, turns);
    for (std::size_t i = 0; i < sides.size(); i += 2) {
      Way& way = ways[i / 2];
      way.results.push_back(
          {way.interface, setting, way.trial.floor_bytes(), sides[i].route(),
           sides[i].timing(times[i]).value_or(Timing{.failure = "there is no such call"}),
           sides[i + 1].timing(times[i + 1])});
    }
  }

  void time_baseline_alone(Way& way) const {
    if (!way.theirs_alone) return;
    Side alone(way.trial, way.theirs_alone);
    // On a GPU, calls that take tens of milliseconds vary little, and would fill most of the run.
    const double patience =
        sparsebridgeGetBackend() == SPARSEBRIDGE_BACKEND_HOST ? usual_patience : 100;
    const std::optional<Timing> timing =
        alone.timing(medians(options_.runs, {std::ref(alone)}, patience)[0]);
    for (Result& result : way.results) result.baseline = timing;
  }

  const Options& options_;
  sparsebridge::Context context_{nullptr};  // First, since it says so if there is no GPU.
  std::vector<sparsebridgeRoute_t> routes_;
  Transfer transfer_;
  Routines ours_ = hipsparse_routines(context_.handle());
  Baseline baseline_ = options_.no_baseline ? Baseline{} : make_baseline();
  std::vector<double> scratch_;
};

}  // namespace
}  // namespace clients::bench

int main(int argc, char** argv) try {
  using namespace clients::bench;
  Options options;
  if (const auto status = parse(argc, argv, options)) return *status;
  // First, so that a bad file gets its one line at once.
  std::optional<Tuner> tuner;
  if (!options.routes_file.empty()) tuner.emplace(options);
  const auto matrices = load_matrices(options);
  if (!options.save_folder.empty()) return 0;
  Benchmark benchmark(options);
  Report report(options, benchmark.baseline_name(), copy_bandwidth());
  for_each_task(matrices, options, [&](const Task& task) {
    const std::vector<Result> results = benchmark.run(task);
    report.add(task, results);
    if (tuner) tuner->add(task, results);
  });
  const bool all_matched = report.finish();
  if (tuner) tuner->save(report.device());
  if (all_matched) return 0;
  std::cerr << "error: a result differs from its reference\n";
  return 1;
} catch (const std::bad_alloc&) {
  std::cerr << "error: the matrix and its conversions do not fit in host memory\n";
  return 1;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
