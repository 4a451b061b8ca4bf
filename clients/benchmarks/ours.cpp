#include "ours.hpp"

#include "dense_calls.hpp"
#include "routine_names.hpp"

namespace clients {
namespace {

struct Hipsparse {
  static constexpr auto base = HIPSPARSE_INDEX_BASE_ZERO;
  static constexpr auto by_row = HIPSPARSE_DIRECTION_ROW;
  static constexpr auto by_column = HIPSPARSE_DIRECTION_COLUMN;
  static constexpr auto numeric = HIPSPARSE_ACTION_NUMERIC;
  static constexpr bool compress_takes_offsets_first = false;
  static constexpr bool csc_takes_offsets_first = false;

  COMMON_ROUTINES(hipsparse);
  static constexpr auto gthr = ANY_SCALAR(hipsparse, gthr);
  static constexpr auto nnz = ANY_SCALAR(hipsparse, nnz);
  static constexpr auto dense2csr = ANY_SCALAR(hipsparse, dense2csr);
  static constexpr auto dense2csc = ANY_SCALAR(hipsparse, dense2csc);
  static constexpr auto csr2dense = ANY_SCALAR(hipsparse, csr2dense);
  static constexpr auto csc2dense = ANY_SCALAR(hipsparse, csc2dense);

  static void check(hipsparseStatus_t status) { clients::check(status); }

  hipsparseHandle_t handle = nullptr;
  Descriptor descriptor;
  PruneInfo info;
};

using SparseMatrix = Owned<hipsparseSpMatDescr_t, hipsparseDestroySpMat>;
using HybMatrix = Owned<hipsparseHybMat_t, hipsparseDestroyHybMat>;

// As hyb.h promises it.
struct HybLayout {
  std::array<int, 5> sizes;
  void* ell_indices;
  void* ell_values;
  int coo_entries;
  void* coo_rows;
  void* coo_columns;
  void* coo_values;
};

hipDataType type_of(const Job& job) {
  return job.pick(std::array{HIP_R_32F, HIP_R_64F, HIP_C_32F, HIP_C_64F});
}

class Ours : public DenseCalls<Hipsparse> {
 public:
  explicit Ours(hipsparseHandle_t handle) { api.handle = handle; }

  [[nodiscard]] std::string name() const override { return "sparsebridge"; }

  Prepared csr2csc(const Job& job) const override {
    return transposing(job, hipsparseCsr2cscEx2_bufferSize, hipsparseCsr2cscEx2, type_of(job),
                       HIPSPARSE_CSR2CSC_ALG_DEFAULT);
  }

  Prepared assemble(const Job& job) const override {
    constexpr auto index = HIPSPARSE_INDEX_32I;
    const DeviceMatrix& in = job.in;
    const auto triplets = std::make_shared<SparseMatrix>(
        hipsparseCreateCoo, in.rows, in.columns, in.entries, in.major, in.indices, in.values, index,
        Hipsparse::base, type_of(job));
    return prepared([&, triplets, &out = job.out](void*) {
      const SparseMatrix target(hipsparseCreateCsr, out.rows, out.columns, 0, nullptr, nullptr,
                                nullptr, index, index, Hipsparse::base, type_of(job));
      call(sparsebridgeAssembleCount, triplets->get(), target.get());
      std::array<std::int64_t, 3> size{};
      check(hipsparseSpMatGetSize(target, size.data(), &size[1], &size[2]));
      if (size[2] != out.entries) return false;
      check(hipsparseCsrSetPointers(target, out.major, out.indices, out.values));
      return call(sparsebridgeAssemble, triplets->get(), SPARSEBRIDGE_COMBINE_SUM, target.get());
    });
  }

  Prepared csr2ell(const Job& job) const override {
    return prepared([&, &in = job.in, &out = job.out](void*) {
      int width = -1;
      call(sparsebridgeXcsr2ellWidth, in.rows, descriptor(), in.major, &width);
      call(job, ANY_SCALAR(sparsebridge, csr2ell), in.rows, in.columns, descriptor(), in.values,
           in.major, in.indices, descriptor(), out.entries, out.values, out.indices);
      return width == out.entries;
    });
  }

  Prepared ell2csr(const Job& job) const override {
    return from_ell(job, sparsebridgeXell2csrNnz, ANY_SCALAR(sparsebridge, ell2csr));
  }

  Prepared csr2hyb(const Job& job) const override {
    const auto hyb = std::make_shared<HybMatrix>(hipsparseCreateHybMat);
    Prepared result = prepared([&, hyb](void*) { return to_hyb(job, *hyb); });
    result->collect = [&, hyb] {
      from_hyb(job, *hyb);
      HybLayout is{};
      std::memcpy(&is, hyb->get(), sizeof is);
      return std::vector{is.ell_indices, is.ell_values, is.coo_rows, is.coo_columns, is.coo_values};
    };
    return result;
  }

  Prepared hyb2csr(const Job& job) const override {
    const auto hyb = std::make_shared<HybMatrix>(hipsparseCreateHybMat);
    to_hyb(job, *hyb);
    return prepared([&, hyb](void*) { return from_hyb(job, *hyb); });
  }

 private:
  bool to_hyb(const Job& job, hipsparseHybMat_t hyb) const {
    const DeviceMatrix& in = job.in;
    return call(job, ANY_SCALAR(hipsparse, csr2hyb), in.rows, in.columns, descriptor(), in.values,
                in.major, in.indices, hyb, 0, HIPSPARSE_HYB_PARTITION_AUTO);
  }

  bool from_hyb(const Job& job, hipsparseHybMat_t hyb) const {
    return call(job, ANY_SCALAR(hipsparse, hyb2csr), descriptor(), hyb, job.out.values,
                job.out.major, job.out.indices);
  }
};

}  // namespace

std::unique_ptr<Library> make_ours(hipsparseHandle_t handle) {
  return std::make_unique<Ours>(handle);
}

}  // namespace clients
