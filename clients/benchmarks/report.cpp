#include "report.hpp"

#include <cmath>
#include <cstdio>
#include <iomanip>
#include <iostream>

namespace clients {
namespace {

// A call with nothing to do can take less than the clock resolves.
double seconds(const Timing& timing) { return std::max(timing.milliseconds, 1e-6) / 1e3; }

double gigabytes_per_second(const Result& result) {
  return result.floor_bytes / seconds(result.ours) / 1e9;
}

double times_floor(const Machine& machine, const Result& result) {
  return seconds(result.ours) * machine.copy_bandwidth / std::max(result.floor_bytes, 1.0);
}

// NaN without a baseline.
double speed_up(const Result& result) {
  return result.baseline ? seconds(*result.baseline) / seconds(result.ours) : NAN;
}

const char* backend_name() { return sparsebridgeGetBackendName(sparsebridgeGetBackend()); }

void print_json(const Machine& machine, const Result& result) {
  std::cout << R"(      {"function": )" << std::quoted(result.function) << R"(, "route": )"
            << std::quoted(sparsebridgeGetRouteName(result.route)) << R"(, "verified": )"
            << result.ours.is_right << R"(, "ms": )" << result.ours.milliseconds
            << R"(, "gb_per_s": )" << gigabytes_per_second(result) << R"(, "times_floor": )"
            << times_floor(machine, result);
  if (result.baseline) {
    std::cout << R"(, "vendor_verified": )" << result.baseline->is_right << R"(, "vendor_ms": )"
              << result.baseline->milliseconds << R"(, "speed_up": )" << speed_up(result);
  }
  std::cout << '}';
}

}  // namespace

void print_machine(const Machine& machine) {
  std::printf("sparsebridge %s, %s backend, on %s, which copies %.0f GB/s\n",
              sparsebridgeGetVersionString(), backend_name(), machine.device.c_str(),
              machine.copy_bandwidth / 1e9);
}

void print_heading(const MatrixReport& matrix, bool with_name) {
  if (with_name) std::printf("\n%s", matrix.name.c_str());
  std::printf("\n%d x %d, %d entries\n", matrix.rows, matrix.columns, matrix.entries);
  std::printf("%-17s %-10s %-7s %10s %8s %8s", "function", "reference", "route", "time ms", "GB/s",
              "x floor");
  if (!name_of_baseline().empty()) {
    std::printf(" %13s %9s", (name_of_baseline() + " ms").c_str(), "speed-up");
  }
  std::printf("\n");
}

void print_row(const Machine& machine, const Result& result) {
  std::printf("%-17s %-10s %-7s %10.3f %8.1f %8.1f", result.function.c_str(),
              result.ours.is_right ? "matched" : "DIFFERS", sparsebridgeGetRouteName(result.route),
              result.ours.milliseconds, gigabytes_per_second(result), times_floor(machine, result));
  if (result.baseline) {
    std::printf(" %13.3f %9.2f%s", result.baseline->milliseconds, speed_up(result),
                result.baseline->is_right ? "" : "  (the vendor's result differs)");
  }
  std::printf("\n");
  std::fflush(stdout);
}

void print_means(const Machine& machine, const std::vector<MatrixReport>& matrices) {
  std::printf("\ngeometric means\n%-17s %8s%s\n", "function", "x floor",
              name_of_baseline().empty() ? "" : "  speed-up");
  const double share = 1.0 / static_cast<double>(matrices.size());
  for (std::size_t i = 0; i < matrices.front().results.size(); ++i) {
    double mean_times_floor = 1;
    double mean_speed_up = 1;
    for (const MatrixReport& matrix : matrices) {
      const Result& result = matrix.results[i];
      mean_times_floor *= std::pow(times_floor(machine, result), share);
      mean_speed_up *= std::pow(speed_up(result), share);
    }
    std::printf("%-17s %8.1f", matrices.front().results[i].function.c_str(), mean_times_floor);
    if (!std::isnan(mean_speed_up)) std::printf(" %9.2f", mean_speed_up);
    std::printf("\n");
  }
}

void print_json(const Machine& machine, const std::vector<MatrixReport>& matrices) {
  std::cout << std::boolalpha << R"({"backend": )" << std::quoted(backend_name())
            << R"(, "device": )" << std::quoted(machine.device) << R"(, "copy_gb_per_s": )"
            << machine.copy_bandwidth / 1e9 << R"(, "matrices": [)";
  for (const MatrixReport& matrix : matrices) {
    std::cout << (&matrix == matrices.data() ? "\n" : ",\n") << R"(  {"name": )"
              << std::quoted(matrix.name) << R"(, "rows": )" << matrix.rows << R"(, "columns": )"
              << matrix.columns << R"(, "entries": )" << matrix.entries << R"(, "results": [)";
    for (const Result& result : matrix.results) {
      std::cout << (&result == matrix.results.data() ? "\n" : ",\n");
      print_json(machine, result);
    }
    std::cout << "]}";
  }
  std::cout << "]}\n";
}

}  // namespace clients
