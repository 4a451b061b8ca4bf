// The benchmark's output: tables as results come, or one JSON document.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "api.hpp"
#include "cases/plan.hpp"

namespace clients::bench {

struct Timing {
  double milliseconds = 0;
  std::size_t workspace_bytes = 0;  // As the size query answers.
  std::string difference{};         // From the reference, if there is one.
  std::string failure{};            // The message of a call that failed, if one did.

  [[nodiscard]] bool is_right() const { return difference.empty() && failure.empty(); }
};

struct MemoryUse {
  std::size_t touched_bytes;   // How far into the workspace the route wrote.
  std::size_t borrowed_bytes;  // The most that the call held of the handle's memory.
  std::size_t peak_bytes;      // The same, with what its descriptors go on holding.
};

struct Result {
  Interface interface;
  sparsebridgeRoute_t setting;
  std::size_t floor_bytes;
  sparsebridgeRoute_t route = SPARSEBRIDGE_ROUTE_NONE;
  Timing ours{};
  // Both are only for a function's first API, with 32-bit indices and no change of base.
  std::optional<Timing> baseline = std::nullopt;
  std::optional<MemoryUse> memory = std::nullopt;  // Of conversions and squares.
};

class Report {
 public:
  // `baseline` is its name, or empty. The bandwidth is in bytes per second.
  Report(const Options& options, const std::string& baseline, double copy_bandwidth);
  ~Report();

  // There are no results if the task was skipped.
  void add(const Task& task, const std::vector<Result>& results);
  // Whether every result matched its reference.
  bool finish() const;
  [[nodiscard]] std::string device() const;

 private:
  void print_heading() const;
  void print_row(const nlohmann::ordered_json& row) const;
  void print_means() const;
  void save() const;

  const Options& options_;
  std::string baseline_;
  double copy_bandwidth_;
  int label_width_;
  const TestMatrix* matrix_ = nullptr;
  std::unique_ptr<nlohmann::ordered_json> document_;  // The tables are printed from it too.
};

}  // namespace clients::bench
