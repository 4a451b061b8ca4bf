#include <cstdlib>
#include <fstream>
#include <iostream>

#include "cases/subject.hpp"
#include "report.hpp"

namespace clients {
namespace {

Machine examine_machine(const Benchmark& benchmark) {
  int device = 0;
  hipDeviceProp_t properties{};
  check(hipGetDevice(&device));
  check(hipGetDeviceProperties(&properties, device));
  const char* const threads = std::getenv("OMP_NUM_THREADS");
  return {properties.name, threads == nullptr ? properties.multiProcessorCount : std::stoi(threads),
          Benchmark::copy_bandwidth(), benchmark.baseline_name()};
}

// Whether every result matched its reference.
bool run(const Options& options) {
  // First, so that a bad file gets its one line at once.
  const auto subjects = load_subjects(options);
  if (!options.save_folder.empty()) return true;
  const Benchmark benchmark(options);
  const Machine machine = examine_machine(benchmark);
  std::vector<MatrixReport> reports;
  const auto keep_json = [&] {
    if (options.json_file.empty()) return;
    std::ofstream file(options.json_file);
    write_json(file, machine, reports);
    if (!file.flush()) throw std::runtime_error(options.json_file + ": could not be written");
  };
  keep_json();
  if (!options.json) print_machine(machine);

  const Subject* current = nullptr;
  bool all_match = true;
  for_each_task(subjects, options, [&](const Task& task) {
    if (std::exchange(current, task.subject) != task.subject) {
      const Pattern& pattern = current->pattern();
      reports.push_back({current->name(), pattern.rows, pattern.columns, pattern.entries(), {}});
      if (!options.json) print_heading(machine, reports.back(), subjects.size() > 1);
    }
    for (const Result& result : benchmark.run(task)) {
      all_match = all_match && (result.ours.is_right || result.skipped);
      reports.back().results.push_back(result);
      if (!options.json) print_row(machine, result);
    }
    keep_json();
  });
  if (options.json) {
    write_json(std::cout, machine, reports);
  } else if (reports.size() > 1) {
    print_means(machine, reports);
  }
  return all_match;
}

}  // namespace
}  // namespace clients

int main(int argc, char** argv) try {
  clients::Options options;
  if (const auto status = clients::parse(argc, argv, options)) return *status;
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
