// ROCm 7 keeps a thread's last error until it is read, and the caller shares it with the library.
#include <gtest/gtest.h>

#include "calling.hpp"
#include "runtime.hpp"

namespace amd_trace {
namespace {

using clients::check;

class TheLastError : public testing::TestWithParam<const Row*> {
 protected:
  ~TheLastError() override { runtime().launch_result = Runtime::last_error = hipSuccess; }
};

// As after a hipMalloc whose failure the caller has handled.
TEST_P(TheLastError, OfTheCallerNeitherFailsACallNorIsLost) {
  const Row& row = *GetParam();
  for (const auto route : {SPARSEBRIDGE_ROUTE_NATIVE, SPARSEBRIDGE_ROUTE_VENDOR}) {
    for (const bool is_from_the_start : {false, true}) {
      SCOPED_TRACE(std::string(sparsebridgeGetRouteName(route)) +
                   (is_from_the_start ? ", since before the handle" : ", since the call before"));
      Runtime::last_error = is_from_the_start ? hipErrorOutOfMemory : hipSuccess;
      {
        Caller caller(row, row.routine.first_precision, "nothing");
        check(sparsebridgeSetRoute(caller.operands.handle(), route));
        caller.prepare(row);
        if (!is_from_the_start) Runtime::last_error = hipErrorOutOfMemory;
        EXPECT_EQ(caller.call(row), HIPSPARSE_STATUS_SUCCESS) << sparsebridgeGetLastErrorMessage();
      }
      EXPECT_EQ(hipGetLastError(), hipErrorOutOfMemory);
    }
  }
}

// rocSPARSE does not look at the result of a launch.
TEST_P(TheLastError, OfALaunchFailsTheCallAndIsCleared) {
  const Row& row = *GetParam();
  Caller caller(row, row.routine.first_precision, "nothing");
  caller.prepare(row);
  runtime().launch_streams.clear();
  runtime().launch_result = hipErrorInvalidConfiguration;
  const hipsparseStatus_t status = caller.call(row);
  EXPECT_EQ(status == HIPSPARSE_STATUS_SUCCESS, runtime().launch_streams.empty());
  EXPECT_EQ(hipGetLastError(), hipSuccess);
}

INSTANTIATE_TEST_SUITE_P(, TheLastError, testing::ValuesIn(every_row()),
                         [](const auto& row) { return test_name(*row.param); });

}  // namespace
}  // namespace amd_trace
