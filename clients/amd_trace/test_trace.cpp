// Runs the table against the real rocSPARSE, and checks that the table leaves nothing out.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <map>

#include "calling.hpp"
#include "runtime.hpp"
#include "spy.hpp"
#include "trace.hpp"

namespace amd_trace {
namespace {

struct Case {
  std::string name;
  std::string error;
  Trace expected{"", "", {"stream"}, {}};
  Trace received;
};

Case run_case(const Row& row, std::size_t precision, const std::string& flipped) {
  Caller caller(row, precision, flipped, reads_own_trace);
  const Operands& operands = caller.operands;
  Case result;
  result.name = std::string("precision ") + "SDCZ"[precision] + ", with " + flipped + " flipped";
  for (const Row* step : sequence_of(row)) {
    const char* const own_trace = step->setting.own_trace;
    result.expected.spied += operands.as_traced(step->calls, true);
    result.expected.own +=
        operands.as_traced(own_trace == nullptr ? step->calls : own_trace, false);
    if (caller.call(*step) != HIPSPARSE_STATUS_SUCCESS)
      result.error += sparsebridgeGetLastErrorMessage();
  }
  result.received =
      read_trace(caller.log.text(), [&](const void* address) { return operands.name_of(address); });
  if (result.expected.spied.empty()) result.received.streams.insert("stream");  // It may be unused.
  for (hipStream_t stream : runtime().launch_streams) {
    result.received.streams.insert(operands.name_of(stream));
  }
  return result;
}

// Each row runs once, for whichever test asks first.
const std::vector<Case>& cases_of(const Row& row) {
  static std::map<const Row*, std::vector<Case>> all;
  std::vector<Case>& cases = all[&row];
  if (!cases.empty()) return cases;
  for (std::size_t precision = row.routine.first_precision; precision < row.routine.end_precision;
       ++precision) {
    for (const char* const flipped : flips) cases.push_back(run_case(row, precision, flipped));
  }
  return cases;
}

testing::AssertionResult same_calls(const std::string& expected, const std::string& received) {
  if (expected == received) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "\nexpected: " << expected << "received: " << received;
}

class RocsparseReceives : public testing::TestWithParam<const Row*> {};

TEST_P(RocsparseReceives, TheRow) {
  for (const auto& [name, error, expected, received] : cases_of(*GetParam())) {
    SCOPED_TRACE(name);
    EXPECT_EQ(error, "");
    EXPECT_TRUE(same_calls(expected.spied, received.spied));
    EXPECT_TRUE(same_calls(reads_own_trace ? expected.own : "", received.own));
    EXPECT_EQ(expected.streams, received.streams);
    if (HasFailure()) return;  // The other cases would repeat it.
  }
}

INSTANTIATE_TEST_SUITE_P(, RocsparseReceives, testing::ValuesIn(every_row()),
                         [](const auto& row) { return test_name(*row.param); });

TEST(Table, ReachesEveryRoutineThatTheLibraryImports) {
  std::set<std::string> reached;
  for (const Row& row : table()) {
    for (const Case& each : cases_of(row)) {
      reached.insert(each.received.routines.begin(), each.received.routines.end());
    }
  }
  ASSERT_FALSE(imported_routines.empty());
  for (const std::string& routine : imported_routines) {
    // A trace is read while its handle lives.
    if (routine.starts_with("rocsparse_destroy_")) continue;
    EXPECT_TRUE(reached.contains(routine)) << "no row reaches " << routine;
  }
}

// A new adapter might use only routines that other rows reach.
TEST(Table, ReachesEveryVendorRoute) {
  for (const Row& row : table()) cases_of(row);
  Dl_info library{};
  ASSERT_NE(dladdr(dlsym(RTLD_NEXT, "hipsparseCreate"), &library), 0);
  ASSERT_FALSE(vendor_routes.empty());
  const std::set<const void*>& callers = runtime().callers;
  for (const auto& [name, offset, size] : vendor_routes) {
    const char* const start = static_cast<const char*>(library.dli_fbase) + offset;
    EXPECT_TRUE(callers.upper_bound(start) != callers.upper_bound(start + size))
        << "no row reaches " << name;
  }
}

}  // namespace
}  // namespace amd_trace
