// cuSPARSE, called directly. It has no ELL or HYB, and only generic routines for dense matrices.
#define DISABLE_CUSPARSE_DEPRECATED
#include <cusparse.h>

#include "common_calls.hpp"
#include "routine_names.hpp"

namespace clients {
namespace {

struct Cusparse {
  static constexpr auto base = CUSPARSE_INDEX_BASE_ZERO;
  static constexpr auto by_row = CUSPARSE_DIRECTION_ROW;
  static constexpr auto by_column = CUSPARSE_DIRECTION_COLUMN;
  static constexpr auto numeric = CUSPARSE_ACTION_NUMERIC;
  static constexpr bool compress_takes_offsets_first = false;

  COMMON_ROUTINES(cusparse);

  static void check(cusparseStatus_t status) {
    if (status != CUSPARSE_STATUS_SUCCESS) throw VendorRefusal(cusparseGetErrorName(status));
  }

  Owned<cusparseHandle_t, cusparseDestroy> handle{cusparseCreate};
  Owned<cusparseMatDescr_t, cusparseDestroyMatDescr> descriptor{cusparseCreateMatDescr};
  Owned<pruneInfo_t, cusparseDestroyPruneInfo> info{cusparseCreatePruneInfo};
};

using DenseMatrix = Owned<cusparseDnMatDescr_t, cusparseDestroyDnMat>;
using SparseMatrix = Owned<cusparseSpMatDescr_t, cusparseDestroySpMat>;

cudaDataType type_of(const Job& job) {
  return job.pick(std::array{CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F});
}

DenseMatrix describe_dense(const Job& job, const DeviceMatrix& dense) {
  return DenseMatrix(cusparseCreateDnMat, dense.rows, dense.columns, dense.rows, dense.values,
                     type_of(job), CUSPARSE_ORDER_COL);
}

SparseMatrix describe_sparse(const Job& job, const DeviceMatrix& sparse, bool by_row) {
  return SparseMatrix(by_row ? cusparseCreateCsr : cusparseCreateCsc,
                      by_row ? sparse.rows : sparse.columns, by_row ? sparse.columns : sparse.rows,
                      sparse.entries, sparse.major, sparse.indices, sparse.values,
                      CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, Cusparse::base, type_of(job));
}

// Descriptors are made inside the timed region, since our legacy calls take plain arrays.
class Baseline : public CommonCalls<Cusparse> {
 public:
  [[nodiscard]] std::string name() const override { return "cuSPARSE"; }

  Prepared csr2csc(const Job& job) const override {
    return transposing(job, cusparseCsr2cscEx2_bufferSize, cusparseCsr2cscEx2, type_of(job),
                       CUSPARSE_CSR2CSC_ALG1);
  }

  // The source is as long as the result in this benchmark.
  Prepared gthr(const Job& job) const override {
    return prepared([&, &in = job.in](void*) {
      const Owned<cusparseDnVecDescr_t, cusparseDestroyDnVec> dense(cusparseCreateDnVec, in.entries,
                                                                    in.values, type_of(job));
      const Owned<cusparseSpVecDescr_t, cusparseDestroySpVec> sparse(
          cusparseCreateSpVec, in.entries, in.entries, in.indices, job.out.values,
          CUSPARSE_INDEX_32I, Cusparse::base, type_of(job));
      return call(cusparseGather, dense.get(), sparse.get());
    });
  }

  Prepared dense2csr(const Job& job) const override { return from_dense(job, true); }
  Prepared dense2csc(const Job& job) const override { return from_dense(job, false); }
  Prepared csr2dense(const Job& job) const override { return to_dense(job, true); }
  Prepared csc2dense(const Job& job) const override { return to_dense(job, false); }

  // With 10^8 cells it makes an illegal access, which ends the run. Its workspace, 24 bytes a cell,
  // then passes 2^31 bytes, so that is taken as its limit.
  Prepared prune_dense_percentage(const Job& job) const override {
    if (std::int64_t{job.in.rows} * job.in.columns > std::numeric_limits<int>::max() / 24)
      return {};
    return CommonCalls::prune_dense_percentage(job);
  }

 private:
  // It may leave rows unsorted. That is reported as a difference, and not charged to its time.
  Prepared from_dense(const Job& job, bool by_row) const {
    constexpr auto algorithm = CUSPARSE_DENSETOSPARSE_ALG_DEFAULT;
    const DeviceMatrix unfilled{job.out.rows, job.out.columns, 0, job.out.major};
    std::size_t bytes = 0;
    call(cusparseDenseToSparse_bufferSize, describe_dense(job, job.in).get(),
         describe_sparse(job, unfilled, by_row).get(), algorithm, &bytes);
    const auto run = [=, this, &job, &out = job.out](void* workspace) {
      const DenseMatrix dense = describe_dense(job, job.in);
      const SparseMatrix sparse = describe_sparse(job, unfilled, by_row);
      call(cusparseDenseToSparse_analysis, dense.get(), sparse.get(), algorithm, workspace);
      std::array<std::int64_t, 3> size{};
      Cusparse::check(cusparseSpMatGetSize(sparse, size.data(), &size[1], &size[2]));
      if (size[2] != out.entries) return false;
      const auto set_pointers = by_row ? cusparseCsrSetPointers : cusparseCscSetPointers;
      Cusparse::check(set_pointers(sparse, out.major, out.indices, out.values));
      return call(cusparseDenseToSparse_convert, dense.get(), sparse.get(), algorithm, workspace);
    };
    return prepared(run, bytes);
  }

  Prepared to_dense(const Job& job, bool by_row) const {
    const auto step = [=, this, &job](auto* routine, auto last) {
      return call(routine, describe_sparse(job, job.in, by_row).get(),
                  describe_dense(job, job.out).get(), CUSPARSE_SPARSETODENSE_ALG_DEFAULT, last);
    };
    std::size_t bytes = 0;
    step(cusparseSparseToDense_bufferSize, &bytes);
    return prepared([=](void* workspace) { return step(cusparseSparseToDense, workspace); }, bytes);
  }
};

}  // namespace

std::unique_ptr<Library> make_baseline() { return std::make_unique<Baseline>(); }

}  // namespace clients
