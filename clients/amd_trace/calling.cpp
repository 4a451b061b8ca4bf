#include "calling.hpp"

#include <cstdlib>
#include <cstring>
#include <iostream>

#include "runtime.hpp"

namespace amd_trace {
namespace {

Operands on_new_runtime(const Row& row, std::size_t precision, const std::string& flipped,
                        bool on_device, bool traces) {
  runtime().allocations.clear();
  runtime().launch_streams.clear();
  runtime().unwritten = row.setting.unwritten;
  runtime().rocsparse_version = row.setting.rocsparse_version;
  // So that a trace on ROCm 5.3 shows the calls with scalars on the device too.
  if (traces && runtime().rocsparse_version == 0)
    runtime().rocsparse_version = rocsparse_of_rocm_5_5;
  return {precision, flipped, on_device};
}

}  // namespace

Log::Log(bool traces) : earlier_(std::cerr.rdbuf(&text_)) {
  setenv("ROCSPARSE_LAYER", traces ? "1" : "0", 1);
  unsetenv("ROCSPARSE_LOG_TRACE_PATH");
}

Log::~Log() { std::cerr.rdbuf(earlier_); }

std::vector<const Row*> sequence_of(const Row& row) {
  std::vector<const Row*> rows{&row};
  while (rows.front()->setting.follows_row_above) rows.insert(rows.begin(), rows.front() - 1);
  return rows;
}

bool is_spgemm(const Row& row) { return strcasestr(row.routine.name.c_str(), "gemm") != nullptr; }

Caller::Caller(const Row& row, std::size_t precision, const std::string& flipped, bool traces)
    : on_device(row.arguments.starts_with("device:") ||
                (flipped == "mode" && !row.arguments.starts_with("host:"))),
      log(traces),
      operands(on_new_runtime(row, precision, flipped, on_device, traces)),
      precision_(precision) {}

hipsparseStatus_t Caller::call(const Row& row) {
  const std::vector<Function>& functions = row.routine.by_precision;
  return functions[precision_ % functions.size()](operands.arguments(row.arguments));
}

void Caller::prepare(const Row& row) {
  // Our SpGEMM reads back the first row and the height of each band, until their sum passes m.
  if (is_spgemm(row)) runtime().unwritten = 7;
  for (const Row* earlier : sequence_of(row)) {
    if (earlier != &row) clients::check(call(*earlier));
  }
  (void)operands.arguments(row.arguments);
}

}  // namespace amd_trace
