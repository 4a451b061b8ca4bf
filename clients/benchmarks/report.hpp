// The benchmark's output: a table as results come, or one JSON document.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "benchmark.hpp"

namespace clients {

struct Machine {
  std::string device;
  int threads;            // Only of the host backend.
  double copy_bandwidth;  // Bytes per second.
  std::string baseline;   // Empty if there is none.
};

struct MatrixReport {
  std::string name;
  int rows;
  int columns;
  int entries;
  std::vector<Result> results;
};

void print_machine(const Machine& machine);
void print_heading(const Machine& machine, const MatrixReport& matrix, bool with_name);
void print_row(const Machine& machine, const Result& result);
// For each variant, geometric means over the matrices that it ran on.
void print_means(const Machine& machine, const std::vector<MatrixReport>& matrices);
void write_json(std::ostream& out, const Machine& machine,
                const std::vector<MatrixReport>& matrices);

}  // namespace clients
