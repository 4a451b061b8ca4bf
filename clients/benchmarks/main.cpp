#include <CLI/CLI.hpp>
#include <iostream>
#include <map>

#include "generators.hpp"
#include "report.hpp"

namespace clients {
namespace {

struct Options {
  std::vector<std::string> matrices{"small"};
  std::vector<std::string> functions = function_names();
  bool json = false;
  Settings settings;
};

void describe(CLI::App& app, Options& options) {
  static const std::map<std::string, sparsebridgeRoute_t> routes{
      {"auto", SPARSEBRIDGE_ROUTE_AUTO},
      {"vendor", SPARSEBRIDGE_ROUTE_VENDOR},
      {"native", SPARSEBRIDGE_ROUTE_NATIVE}};
  Settings& settings = options.settings;
  app.add_option("--matrix", options.matrices,
                 "Matrix Market files, or the families stencil, fem, uniform, rmat and small")
      ->type_name("FILE|FAMILY")
      ->capture_default_str();
  app.add_option("--function", options.functions, "What to run (default: all)")
      ->delimiter(',')
      ->check(CLI::IsMember(function_names()));
  app.add_option_function<std::string>(
         "--route", [&](const std::string& name) { settings.route = routes.at(name); },
         "Default: SPARSEBRIDGE_ROUTE, else auto")
      ->check(CLI::IsMember(routes));
  app.add_option("--runs", settings.runs, "Timed runs, of which the median counts")
      ->check(CLI::Range(1, 100000))
      ->capture_default_str();
  app.add_option("--threshold", settings.threshold, "For prune")
      ->check(CLI::NonNegativeNumber)
      ->capture_default_str();
  app.add_option("--percentage", settings.percentage, "For prune-percentage")
      ->check(CLI::Range(0.0, 100.0))
      ->capture_default_str();
  app.add_flag("--json", options.json, "Print one JSON document instead of tables");
}

AnyCsr load(const std::string& name) {
  const auto family = matrix_families().find(name);
  return family == matrix_families().end() ? read_matrix_market(name) : family->second();
}

Machine examine_machine() {
  const Handle handle;  // Says so if there is no GPU.
  int device = 0;
  hipDeviceProp_t properties{};
  check(hipGetDevice(&device));
  check(hipGetDeviceProperties(&properties, device));
  return {properties.name, copy_bandwidth()};
}

// Whether every result matched its reference.
bool run(const Options& options) {
  Machine machine{};
  std::vector<MatrixReport> reports;
  bool all_match = true;
  for (const std::string& name : options.matrices) {
    const AnyCsr matrix = load(name);
    // After the first file has been read, so that a bad one gets its one line at once.
    if (reports.empty()) {
      machine = examine_machine();
      if (!options.json) print_machine(machine);
    }
    MatrixReport& report = reports.emplace_back(std::visit(
        [&](const auto& csr) {
          return MatrixReport{name, csr.rows, csr.columns, csr.entries(), {}};
        },
        matrix));
    if (!options.json) print_heading(report, options.matrices.size() > 1);
    run_benchmarks(matrix, options.functions, options.settings, [&](const Result& result) {
      all_match = all_match && result.ours.is_right;
      report.results.push_back(result);
      if (!options.json) print_row(machine, result);
    });
  }
  if (options.json) {
    print_json(machine, reports);
  } else if (reports.size() > 1) {
    print_means(machine, reports);
  }
  return all_match;
}

}  // namespace
}  // namespace clients

int main(int argc, char** argv) try {
  CLI::App app(
      "Converts matrices, checks each result against a sequential reference, and times it.",
      "sparsebridge-bench");
  clients::Options options;
  clients::describe(app, options);
  CLI11_PARSE(app, argc, argv);
  if (clients::run(options)) return 0;
  std::cerr << "error: a result differs from its reference\n";
  return 1;
} catch (const std::bad_alloc&) {
  std::cerr << "error: the matrix and its conversions do not fit in host memory\n";
  return 1;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
