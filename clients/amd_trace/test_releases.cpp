// What the library asks of the runtime when an object lets go of its memory.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <span>

#include "api.hpp"
#include "runtime.hpp"

namespace amd_trace {
namespace {

using clients::check;
using Log = std::vector<std::string>;

// A 2 x 2 diagonal matrix and a handle, on device 1. The caller's memory need not be the runtime's.
class Releases : public testing::Test {
 protected:
  Releases() {
    runtime().unwritten = 0;
    check(hipSetDevice(1));
    check(hipsparseCreate(&handle));
    check(hipsparseCreateCsr(&matrix, 2, 2, 2, offsets.data(), offsets.data(), values.data(),
                             HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_BASE_ZERO,
                             HIP_R_64F));
    check(hipsparseCreateDnVec(&x, 2, values.data(), HIP_R_64F));
    check(hipsparseCreateDnVec(&y, 2, values.data() + 2, HIP_R_64F));
  }
  ~Releases() override {
    (void)hipsparseDestroySpMat(matrix);
    (void)hipsparseDestroyDnVec(x);
    (void)hipsparseDestroyDnVec(y);
    (void)hipsparseDestroy(handle);
    (void)hipSetDevice(0);
  }

  // What `call` waits for and frees while device 0 is current, with repeats left out.
  static Log log_of(const std::function<hipsparseStatus_t()>& call) {
    check(hipSetDevice(0));
    Log& log = runtime().waits_and_releases;
    log.clear();
    check(call());
    EXPECT_EQ(runtime().device, 0);
    const auto is_same_free = [](const auto& a, const auto& b) {
      return a == b && a.starts_with("free");
    };
    log.erase(std::unique(log.begin(), log.end(), is_same_free), log.end());
    return log;
  }

  std::vector<int> offsets{0, 1, 2};
  std::vector<double> values{1, 1, 0, 0};
  const double one = 1;
  hipsparseHandle_t handle = nullptr;
  hipsparseSpMatDescr_t matrix = nullptr;
  hipsparseDnVecDescr_t x = nullptr;
  hipsparseDnVecDescr_t y = nullptr;
};

TEST_F(Releases, OfANativeAnalysisWaitForOneEventAndOutliveTheHandle) {
  check(sparsebridgeSetRoute(handle, SPARSEBRIDGE_ROUTE_NATIVE));
  hipsparseSpSVDescr_t analysis = nullptr;
  check(hipsparseSpSV_createDescr(&analysis));
  check(hipsparseSpSV_analysis(handle, HIPSPARSE_OPERATION_TRANSPOSE, &one, matrix, x, y, HIP_R_64F,
                               HIPSPARSE_SPSV_ALG_DEFAULT, analysis, nullptr));
  check(hipsparseSpSV_solve(handle, HIPSPARSE_OPERATION_TRANSPOSE, &one, matrix, x, y, HIP_R_64F,
                            HIPSPARSE_SPSV_ALG_DEFAULT, analysis));
  check(hipsparseDestroy(std::exchange(handle, nullptr)));
  EXPECT_EQ(log_of([&] { return hipsparseSpSV_destroyDescr(analysis); }),
            (Log{"wait for event", "free on 1"}));
}

TEST_F(Releases, DoNotHappenWhenAPreprocessedMatrixGetsOtherPointers) {
  check(sparsebridgeSetRoute(handle, SPARSEBRIDGE_ROUTE_VENDOR));
  check(hipsparseSpMV_preprocess(handle, HIPSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, x, &one,
                                 y, HIP_R_64F, HIPSPARSE_SPMV_ALG_DEFAULT, nullptr));
  EXPECT_EQ(log_of([&] { return hipsparseCsrSetPointers(matrix, nullptr, nullptr, nullptr); }),
            Log{});
  const Log log = log_of([&] { return hipsparseDestroySpMat(std::exchange(matrix, nullptr)); });
  ASSERT_GT(log.size(), 1U);
  EXPECT_EQ(log.front(), "wait for event");
  // ROCm 7 waits for the device when it destroys its descriptor.
  for (const std::string& step : std::span(log).subspan(1))
    EXPECT_TRUE(step.ends_with("free on 1") || step == "wait for device 1") << step;
}

TEST_F(Releases, OfAHybMatrixWaitForItsOwnDevice) {
  hipsparseHybMat_t hyb = nullptr;
  const clients::Descriptor descriptor;
  check(hipsparseCreateHybMat(&hyb));
  check(sparsebridgeSetRoute(handle, SPARSEBRIDGE_ROUTE_NATIVE));
  check(hipsparseDcsr2hyb(handle, 2, 2, descriptor, values.data(), offsets.data(), offsets.data(),
                          hyb, 0, HIPSPARSE_HYB_PARTITION_AUTO));
  EXPECT_EQ(log_of([&] { return hipsparseDestroyHybMat(hyb); }),
            (Log{"wait for device 1", "free on 1"}));
}

}  // namespace
}  // namespace amd_trace
