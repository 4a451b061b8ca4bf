#include "report.hpp"

#include <cmath>
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>

#include "cases/test_matrix.hpp"

namespace clients::bench {
namespace {

using Json = nlohmann::ordered_json;

std::string text(const Json& row, const char* key) { return row.value(key, ""); }
double number(const Json& row, const char* key) { return row.value(key, 0.0); }

// A file's name need not be UTF-8.
std::string dump(const Json& document) {
  return document.dump(1, ' ', false, Json::error_handler_t::replace);
}

// A call with nothing to do can take less than the clock resolves.
double seconds(const Timing& timing) { return std::max(timing.milliseconds, 1e-6) / 1e3; }

Json describe(const TestMatrix& matrix) {
  const Recipe& recipe = matrix.recipe();
  const Pattern& pattern = matrix.pattern();
  return {{"name", recipe.name()},
          {"source", recipe.source},
          {"requested_entries", recipe.entries ? Json(*recipe.entries) : Json()},
          {"order", recipe.is_permuted ? "permuted" : "given"},
          {"rows", pattern.rows},
          {"columns", pattern.columns},
          {"entries", pattern.entries()},
          {"results", Json::array()}};
}

// In the label, the function's usual type and blocks by row go without saying.
Json describe(const Task& task) {
  std::string label = task.function->name;
  Json row{{"function", label}, {"label", label}};
  if (task.function->operation != nullptr) row["operation"] = task.function->operation;
  if (task.block) {
    row["block"] = std::to_string(task.block->rows) + 'x' + std::to_string(task.block->columns);
    row["direction"] = task.block->row_major ? "row" : "column";
    label += ' ' + text(row, "block") + (task.block->row_major ? "" : " column");
  }
  if (task.scalar) {
    row["type"] = scalar_names[static_cast<int>(*task.scalar)];
    if (*task.scalar != task.function->scalar) label += ' ' + text(row, "type");
  }
  row["label"] = label;
  if (!task.prepared) row["skipped"] = task.skipped;
  return row;
}

// And so do the function's first API, 32-bit indices and the same base.
void add_interface(Json& row, const Function& function, Interface interface) {
  row["api"] = api_names[static_cast<int>(interface.api)];
  row["index_bits"] = interface.index_bits;
  row["base"] = interface.changes_base ? "changed" : "same";
  row["case"] = text(row, "label");
  row["label"] =
      text(row, "label") + (interface.api == function.first_api() ? "" : ' ' + text(row, "api")) +
      (interface.index_bits == 32 ? "" : " 64-bit") + (interface.changes_base ? " rebased" : "");
}

Json describe(const Task& task, const Case& prepared, const Result& result, double bandwidth) {
  const HostMatrix& input = prepared.in;
  const HostMatrix& output = prepared.out;
  Json row = describe(task);
  add_interface(row, *task.function, result.interface);
  const Timing& ours = result.ours;
  const auto bytes = static_cast<double>(result.floor_bytes);
  const double floor_seconds = std::max(bytes, 1.0) / bandwidth;
  row["setting"] = sparsebridgeGetRouteName(result.setting);
  row["route"] = sparsebridgeGetRouteName(result.route);
  row["verified"] = ours.is_right();
  row["ms"] = ours.milliseconds;
  row["floor_ms"] = 1e3 * floor_seconds;
  row["gb_per_s"] = bytes / seconds(ours) / 1e9;
  row["times_floor"] = seconds(ours) / floor_seconds;
  row["input_entries"] = std::max<std::size_t>(input.nnz, input.values.size());
  row["queried_bytes"] = ours.workspace_bytes;
  if (task.function->has(arithmetic)) row["arithmetic"] = true;
  if (result.memory) {
    row["touched_bytes"] = result.memory->touched_bytes;
    row["borrowed_bytes"] = result.memory->borrowed_bytes;
    row["peak_bytes"] = result.memory->peak_bytes;
    row["result_bytes"] = output.major.bytes() + output.indices.bytes() + output.values.bytes();
  }
  if (!ours.difference.empty()) row["difference"] = ours.difference;
  if (!ours.failure.empty()) row["failure"] = ours.failure;
  if (!ours.failure.empty() || !result.baseline) return row;
  const Timing& theirs = *result.baseline;
  if (!theirs.failure.empty()) {
    row["vendor_failure"] = theirs.failure;
    return row;
  }
  row["vendor_verified"] = theirs.is_right();
  if (!theirs.is_right()) row["vendor_difference"] = theirs.difference;
  row["vendor_ms"] = theirs.milliseconds;
  row["vendor_queried_bytes"] = theirs.workspace_bytes;
  row["speed_up"] = seconds(theirs) / seconds(ours);
  return row;
}

// Geometric, over the rows that have the key.
struct Mean {
  const char* key;
  double logarithms = 0;
  int count = 0;

  void add(const Json& row) {
    if (!row.contains(key)) return;
    logarithms += std::log(number(row, key));
    ++count;
  }
  [[nodiscard]] double value() const { return std::exp(logarithms / count); }
};

void for_each_result(const Json& document, const std::function<void(const Json&)>& visit) {
  for (const Json& matrix : document.at("matrices")) {
    for (const Json& row : matrix.at("results")) {
      if (!row.contains("skipped")) visit(row);
    }
  }
}

// The default matrices do not count, since each serves functions of its own.
std::size_t named_matrices(const Options& options) {
  return options.matrices.size() * std::max<std::size_t>(options.entries.size(), 1) *
         options.orders.size();
}

int label_width(const Options& options) {
  const bool is_plain = options.apis.empty() && options.index_bits == std::vector{32} &&
                        options.bases == std::vector<std::string>{"same"};
  return is_plain ? 24 : 42;
}

}  // namespace

Report::Report(const Options& options, const std::string& baseline, double copy_bandwidth)
    : options_(options),
      baseline_(baseline),
      copy_bandwidth_(copy_bandwidth),
      label_width_(label_width(options)),
      document_(std::make_unique<Json>()) {
  int device = 0;
  hipDeviceProp_t properties{};
  check(hipGetDevice(&device));
  check(hipGetDeviceProperties(&properties, device));
  Json& head = *document_;
  head["backend"] = sparsebridgeGetBackendName(sparsebridgeGetBackend());
  head["device"] = std::string(properties.name);
  if (sparsebridgeGetBackend() == SPARSEBRIDGE_BACKEND_HOST) {
    const char* const threads = std::getenv("OMP_NUM_THREADS");
    head["threads"] = threads == nullptr ? properties.multiProcessorCount : std::stoi(threads);
  }
  head["copy_gb_per_s"] = copy_bandwidth_ / 1e9;
  head["baseline"] = baseline;
  head["matrices"] = Json::array();
  save();
  if (options.json) return;
  std::printf("sparsebridge %s, %s backend, on %s, which copies %.0f GB/s\n",
              sparsebridgeGetVersionString(), text(head, "backend").c_str(), properties.name,
              copy_bandwidth_ / 1e9);
  std::printf("Workspace is in bytes an entry: asked for or borrowed, and of that, used.\n");
}

Report::~Report() = default;

void Report::add(const Task& task, const std::vector<Result>& results) {
  Json& matrices = (*document_)["matrices"];
  if (std::exchange(matrix_, task.matrix) != task.matrix) {
    matrices.push_back(describe(*matrix_));
    if (!options_.json) print_heading();
  }
  const auto add_row = [&](const Json& row) {
    matrices.back()["results"].push_back(row);
    if (!options_.json) print_row(row);
  };
  if (task.prepared) {
    for (const Result& result : results) {
      add_row(describe(task, *task.prepared, result, copy_bandwidth_));
    }
  } else {
    add_row(describe(task));
  }
  std::fflush(stdout);
  save();
}

bool Report::finish() const {
  int count = 0;
  int matched = 0;
  Mean speed_up{"speed_up"};
  for_each_result(*document_, [&](const Json& row) {
    ++count;
    matched += row.value("verified", false) ? 1 : 0;
    speed_up.add(row);
  });
  if (options_.json) {
    std::puts(dump(*document_).c_str());
    return matched == count;
  }
  if (named_matrices(options_) > 1 || !options_.routes_file.empty()) print_means();
  std::printf("\nMatched: %d of %d. ", matched, count);
  if (speed_up.count > 0) {
    std::printf("Mean speed-up over %s: %.2f (geometric, of %d).\n", baseline_.c_str(),
                speed_up.value(), speed_up.count);
  } else {
    std::printf("No baseline was timed.\n");
  }
  return matched == count;
}

std::string Report::device() const { return text(*document_, "device"); }

void Report::print_heading() const {
  if (named_matrices(options_) != 1) std::printf("\n%s", matrix_->recipe().name().c_str());
  const Pattern& pattern = matrix_->pattern();
  std::printf("\n%d x %d, %d entries\n", pattern.rows, pattern.columns, pattern.entries());
  std::printf("%-*s %-9s %-6s %9s %7s %7s %9s %5s", label_width_, "function", "reference", "route",
              "time ms", "GB/s", "x floor", "workspace", "used");
  if (!baseline_.empty()) {
    std::printf(" %12s %9s %8s", (baseline_ + " ms").c_str(), "workspace", "speed-up");
  }
  std::printf("\n");
}

void Report::print_row(const Json& row) const {
  const auto per_entry = [&](const char* key) {
    return number(row, key) / std::max(number(row, "input_entries"), 1.0);
  };
  const auto print_text = [&](const char* key, const std::string& before, const char* after = "") {
    if (row.contains(key)) std::printf("%s%s%s", before.c_str(), text(row, key).c_str(), after);
    return row.contains(key);
  };
  std::printf("%-*s ", label_width_, text(row, "label").c_str());
  if (print_text("skipped", "skipped: ", "\n") || print_text("failure", "FAILED: ", "\n")) return;
  std::printf("%-9s %-6s %9.3f %7.1f %7.1f", row.contains("difference") ? "DIFFERS" : "matched",
              text(row, "route").c_str(), number(row, "ms"), number(row, "gb_per_s"),
              number(row, "times_floor"));
  if (row.contains("borrowed_bytes")) {
    const double borrowed = per_entry("borrowed_bytes");
    std::printf(" %9.2f %5.2f", per_entry("queried_bytes") + borrowed,
                per_entry("touched_bytes") + borrowed);
  } else if (row.contains("arithmetic")) {
    std::printf(" %9.2f %5s", per_entry("queried_bytes"), "-");
  }
  if (row.contains("vendor_ms")) {
    std::printf(" %12.3f %9.2f %8.2f", number(row, "vendor_ms"), per_entry("vendor_queried_bytes"),
                number(row, "speed_up"));
    if (text(row, "route") == "vendor") {
      std::printf("  overhead %+.0f us", 1e3 * (number(row, "ms") - number(row, "vendor_ms")));
    }
  }
  print_text("difference", "  (", ")");
  print_text("vendor_difference", "  (" + baseline_ + ": ", ")");
  print_text("vendor_failure", "  (" + baseline_ + " failed: ", ")");
  std::printf("\n");
}

// For each label and route setting, over the matrices that it ran on.
void Report::print_means() const {
  struct Line {
    std::string label;
    std::string setting;
    Mean times_floor{"times_floor"};
    Mean speed_up{"speed_up"};
  };
  std::vector<Line> lines;
  for_each_result(*document_, [&](const Json& row) {
    if (row.contains("failure")) return;
    const Line key{text(row, "label"), text(row, "setting")};
    auto line = std::find_if(lines.begin(), lines.end(), [&](const Line& other) {
      return other.label == key.label && other.setting == key.setting;
    });
    if (line == lines.end()) line = lines.insert(line, key);
    line->times_floor.add(row);
    line->speed_up.add(row);
  });
  std::printf("\ngeometric means\n%-*s %-7s %8s %8s%s\n", label_width_, "function", "setting",
              "matrices", "x floor", baseline_.empty() ? "" : "  speed-up");
  for (const auto& [label, setting, times_floor, speed_up] : lines) {
    std::printf("%-*s %-7s %8d %8.1f", label_width_, label.c_str(), setting.c_str(),
                times_floor.count, times_floor.value());
    if (speed_up.count > 0) std::printf(" %9.2f", speed_up.value());
    if (speed_up.count > 0 && speed_up.count < times_floor.count) {
      std::printf(" on %d", speed_up.count);
    }
    std::printf("\n");
  }
}

void Report::save() const {
  if (options_.json_file.empty()) return;
  std::ofstream file(options_.json_file);
  if (!(file << dump(*document_) << '\n' << std::flush)) {
    throw std::runtime_error(options_.json_file + ": could not be written");
  }
}

}  // namespace clients::bench
