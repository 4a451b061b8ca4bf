// cuSPARSE, called directly. It has no HYB, and converts no kind of ELL. For a legacy call that it
// has dropped, the generic one stands in, and csrgeam2 does for SpGEAM.
#define DISABLE_CUSPARSE_DEPRECATED
#include <cusparse.h>

#include "calls/call.hpp"
#include "timing.hpp"

#define API(name, ...) cusparse##name
#define CONSTANT(name, ...) CUSPARSE_##name
#define LIBRARY vendor

namespace clients::bench::vendor {
using PruneInfo = pruneInfo_t;
constexpr bool offsets_come_first = false;
constexpr std::tuple<> analysis_policy;
constexpr std::array value_types{CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F,
                                 CUDA_R_16F, CUDA_R_8I,  CUDA_R_32I, CUDA_R_16BF};
constexpr int gtsv_by_pivoted_lu = 1;
constexpr int gpsv_by_qr = 0;
constexpr bool has_batch_stride = false;

void check(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS) throw std::runtime_error(cusparseGetErrorName(status));
}
}  // namespace clients::bench::vendor

#include "calls/banded.hpp"
#include "calls/conversions.hpp"
#include "calls/deprecated.hpp"
#include "calls/repeated.hpp"

namespace clients::bench::vendor {
namespace {

Call csr2csc(const Library& lib, const Job& job) {
  return csr2csc_ex2(lib, job, cusparseCsr2cscEx2_bufferSize, cusparseCsr2cscEx2, type_of(job),
                     CUSPARSE_CSR2CSC_ALG1);
}

// Here and for dense matrices, descriptors are made inside the timed region, since our legacy calls
// take plain arrays.
Call gthr(const Library& lib, const Job& job) {
  return {[&, &in = job.in](void*) {
    const auto y = dn_vec(job, {.rows = in.nnz, .values = in.values});
    const auto x = sp_vec(
        job, {.rows = in.nnz, .nnz = in.nnz, .indices = in.indices, .values = job.out.values});
    return lib(cusparseGather, y->get(), x->get());
  }};
}

// It may leave rows unsorted. That is reported as a difference, and not charged to its time.
Call from_dense(const Library& lib, const Job& job) {
  constexpr auto algorithm = CUSPARSE_DENSETOSPARSE_ALG_DEFAULT;
  const auto run = [=, &lib, &job, &out = job.out](void* workspace) {
    const auto source = dn_mat(job, job.in);
    const SpMat target = sp_mat(job, uncounted(out));
    lib(cusparseDenseToSparse_analysis, source->get(), target->get(), algorithm, workspace);
    if (nnz_of(target) != out.nnz) return false;
    const auto set_pointers =
        out.format == Format::csr ? cusparseCsrSetPointers : cusparseCscSetPointers;
    check(set_pointers(target->get(), out.major, out.indices, out.values));
    return lib(cusparseDenseToSparse_convert, source->get(), target->get(), algorithm, workspace);
  };
  return {run, lib.bytes(cusparseDenseToSparse_bufferSize, dn_mat(job, job.in)->get(),
                         sp_mat(job, uncounted(job.out))->get(), algorithm)};
}

Call to_dense(const Library& lib, const Job& job) {
  const auto step = [&](auto* routine, auto last) {
    return lib(routine, sp_mat(job, job.in)->get(), dn_mat(job, job.out)->get(),
               CUSPARSE_SPARSETODENSE_ALG_DEFAULT, last);
  };
  return with_workspace(step, cusparseSparseToDense_bufferSize, cusparseSparseToDense);
}

// With 10^8 cells it makes an illegal access, which ends the run. Its workspace, 24 bytes a cell,
// then passes 2^31 bytes, so that is taken as its limit.
Call limited_dense_percentage(const Library& lib, const Job& job) {
  return job.in.nnz > std::numeric_limits<int>::max() / 24 ? Call{}
                                                           : prune_dense_percentage(lib, job);
}

// The default algorithm may take three times as long as the best. So each that suits the case is
// preprocessed and timed, and the fastest is the baseline. One that fails, as for lack of memory,
// is passed over.
template <class Algorithm, class Make>
Call fastest(const std::vector<Algorithm>& algorithms, const Make& make) {
  const Stopwatch stopwatch;
  std::map<double, Algorithm> by_time;
  std::size_t failures = 0;
  for (const Algorithm& algorithm : algorithms) {
    try {
      const Call call = make(algorithm);
      const DeviceArray<char> workspace(call.workspace_bytes);
      call.analyse(workspace.data());
      const auto time = [&](bool) {
        call.restore();
        return stopwatch.milliseconds([&] { call.run(workspace.data()); });
      };
      time(true);
      by_time[medians(0, {time}, 20)[0]] = algorithm;
    } catch (const std::runtime_error&) {
      (void)hipGetLastError();
      if (++failures == algorithms.size()) throw;
    }
  }
  return make(by_time.begin()->second);
}

template <auto operation>
Call fastest_spmm(const Library& lib, const Job& job) {
  std::vector algorithms{CUSPARSE_SPMM_CSR_ALG1, CUSPARSE_SPMM_CSR_ALG2};
  if (operation == plain && compute_scalar(job) == job.scalar)
    algorithms.push_back(CUSPARSE_SPMM_CSR_ALG3);
  if (job.in.format == Format::coo) {
    algorithms = {CUSPARSE_SPMM_COO_ALG1, CUSPARSE_SPMM_COO_ALG3, CUSPARSE_SPMM_COO_ALG4};
  }
  return fastest(algorithms,
                 [&](auto algorithm) { return spmm_by(lib, job, operation, algorithm, true); });
}

// ALG2 and ALG3 take less memory, and have one more step. ALG3 takes this share of the terms at
// once.
Call frugal_spgemm(const Library& lib, const Job& job, cusparseSpGEMMAlg_t algorithm, float share) {
  const auto steps = std::make_shared<ProductSteps>(lib, job, algorithm);
  // Each step's buffer is allocated in a first run, and found again in the timed ones.
  const auto buffers = std::make_shared<std::vector<DeviceArray<char>>>();
  const auto run = [=](void* = nullptr) {
    std::array<std::size_t, 3> bytes{};
    auto& [for_work, for_memory, for_compute] = bytes;
    const auto buffer = [&](std::size_t k) {
      if (buffers->size() == k) buffers->emplace_back(bytes[k] + 1);
      return (*buffers)[k].data();
    };
    (*steps)(cusparseSpGEMM_workEstimation, &for_work, nullptr);
    (*steps)(cusparseSpGEMM_workEstimation, &for_work, buffer(0));
    (*steps)(cusparseSpGEMM_estimateMemory, share, &for_memory, nullptr, nullptr);
    (*steps)(cusparseSpGEMM_estimateMemory, share, &for_memory, buffer(1), &for_compute);
    (*steps)(cusparseSpGEMM_compute, &for_compute, buffer(2));
    return steps->copy();
  };
  run();
  std::size_t bytes = 0;
  for (const DeviceArray<char>& buffer : *buffers) bytes += buffer.bytes();
  return {.run = run, .restore = [steps] { steps->renew(); }, .own_bytes = bytes};
}

Call fastest_spgemm(const Library& lib, const Job& job) {
  using Choice = std::pair<cusparseSpGEMMAlg_t, float>;
  const std::vector<Choice> choices{
      {CUSPARSE_SPGEMM_DEFAULT, 0}, {CUSPARSE_SPGEMM_ALG2, 0}, {CUSPARSE_SPGEMM_ALG3, 0.2F}};
  return fastest(choices, [&](Choice choice) {
    return choice.first == CUSPARSE_SPGEMM_DEFAULT
               ? SpGEMM(lib, job)
               : frugal_spgemm(lib, job, choice.first, choice.second);
  });
}

// Thomas's algorithm, which does not pivot, or LU, which does.
Call fastest_interleaved(const Library& lib, const Job& job) {
  constexpr auto size = cusparseDgtsvInterleavedBatch_bufferSizeExt;
  constexpr auto solve = cusparseDgtsvInterleavedBatch;
  return fastest(std::vector{false, true}, [&](bool pivots) {
    return pivots ? interleaved<size, solve, gtsv_by_pivoted_lu, 0, 1, 2>(lib, job)
                  : interleaved<size, solve, 0, 0, 1, 2>(lib, job);
  });
}

// The legacy solves see the values that the matrix has now, and the generic ones must be told.
#if CUSPARSE_VERSION >= 12100
Call csrsv2(const Library& lib, const Job& job) {
  return vector_solve(lib, job, Timed::solve, [&](cusparseSpSVDescr_t analysis) {
    lib(cusparseSpSV_updateMatrix, analysis, job.in.values, CUSPARSE_SPSV_UPDATE_GENERAL);
  });
}
#endif

#if CUSPARSE_VERSION >= 12300
Call csrsm2(const Library& lib, const Job& job) {
  return matrix_solve(lib, job, Timed::solve, job.out, [&](cusparseSpSMDescr_t analysis) {
    lib(cusparseSpSM_updateMatrix, analysis, job.in.values, CUSPARSE_SPSM_UPDATE_GENERAL);
  });
}
#endif

RoutineList own() {
  RoutineList list{ROUTINE(csr2csc),
                   ROUTINE(gthr),
                   {"dense2csr", from_dense},
                   {"dense2csc", from_dense},
                   {"csr2dense", to_dense},
                   {"csc2dense", to_dense},
                   {"prune_dense_percentage", limited_dense_percentage},
                   {"csrmv", SpMV<>},
                   {"hybmv", SpMV<>},
                   {"SpMM", fastest_spmm<plain>},
                   {"SpMM_mixed", fastest_spmm<plain>},
                   {"SpMM_transposed", fastest_spmm<CUSPARSE_OPERATION_TRANSPOSE>},
                   {"csrmm", fastest_spmm<plain>},
                   {"SpGEMM", fastest_spgemm},
                   {"csrgemm", fastest_spgemm},
                   {"gtsvInterleavedBatch", fastest_interleaved},
                   {"axpyi", Axpby},
                   {"gemmi", fastest_spmm<plain>},
                   {"SpGEAM", csrgeam2},
                   {"SpSM_solve_ex", SpSM<Timed::solve>}};
#if CUSPARSE_VERSION >= 12100
  list.emplace_back("csrsv2", csrsv2);
#endif
#if CUSPARSE_VERSION >= 12300
  list.emplace_back("csrsm2", csrsm2);
  list.emplace_back("SpSM_updated",
                    updated_solve<cusparseSpSM_updateMatrix, CUSPARSE_SPSM_UPDATE_GENERAL>);
  list.emplace_back("SpMV_preprocessed", SpMV<plain, cusparseSpMV_preprocess>);
#endif
  return list;
}

}  // namespace
}  // namespace clients::bench::vendor

clients::bench::Baseline clients::bench::make_baseline() {
  using namespace vendor;
  return {"cuSPARSE",
          on_handle(nullptr, {conversions(), arithmetic_calls(), products(), solvers(),
                              repeated_calls(), banded_solves(), deprecated_calls(), own()})};
}
