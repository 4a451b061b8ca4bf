// Making the call of a row.
#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "operands.hpp"

namespace amd_trace {

// What rocSPARSE and the spies write while this lives. They would write it to std::cerr.
class Log {
 public:
  explicit Log(bool traces);
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log();

  [[nodiscard]] std::string text() const { return text_.str(); }

 private:
  std::stringbuf text_;
  std::streambuf* earlier_;
};

// The rows that `row` follows, and then that one.
std::vector<const Row*> sequence_of(const Row& row);

bool is_spgemm(const Row& row);

// A new handle and operands for a row, on a runtime that has forgotten the earlier ones.
class Caller {
 public:
  // rocSPARSE's trace waits, to show scalars that are on the device, so it is off unless wanted.
  Caller(const Row& row, std::size_t precision, const std::string& flipped, bool traces = false);

  hipsparseStatus_t call(const Row& row);
  // Makes the calls that the row follows, and the descriptors of its own.
  void prepare(const Row& row);

  const bool on_device;
  const Log log;
  Operands operands;

 private:
  std::size_t precision_;
};

}  // namespace amd_trace
