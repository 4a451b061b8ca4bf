// The benchmark's output: a table as results come, or one JSON document at the end.
#pragma once

#include <string>
#include <vector>

#include "benchmark.hpp"

namespace clients {

struct Machine {
  std::string device;
  double copy_bandwidth;  // Bytes per second.
};

struct MatrixReport {
  std::string name;
  int rows;
  int columns;
  int entries;
  std::vector<Result> results;
};

void print_machine(const Machine& machine);
void print_heading(const MatrixReport& matrix, bool with_name);
void print_row(const Machine& machine, const Result& result);
// Geometric means over the matrices, for each function.
void print_means(const Machine& machine, const std::vector<MatrixReport>& matrices);
void print_json(const Machine& machine, const std::vector<MatrixReport>& matrices);

}  // namespace clients
