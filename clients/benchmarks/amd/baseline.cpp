// rocSPARSE, called directly.
#include <rocsparse/rocsparse.h>

#include "dense_calls.hpp"

#define ROCSPARSE_REAL(name) ByScalar<rocsparse_s##name, rocsparse_d##name>()
#define ROCSPARSE_SCALAR(name) \
  ByScalar<rocsparse_s##name, rocsparse_d##name, rocsparse_c##name, rocsparse_z##name>()

namespace clients {
namespace {

struct Rocsparse {
  static constexpr auto base = rocsparse_index_base_zero;
  static constexpr auto by_row = rocsparse_direction_row;
  static constexpr auto by_column = rocsparse_direction_column;
  static constexpr auto numeric = rocsparse_action_numeric;
  static constexpr bool compress_takes_offsets_first = true;
  static constexpr bool csc_takes_offsets_first = true;

  static constexpr auto identity = rocsparse_create_identity_permutation;
  static constexpr auto coo2csr = rocsparse_coo2csr;
  static constexpr auto csr2coo = rocsparse_csr2coo;
  static constexpr auto coosort_size = rocsparse_coosort_buffer_size;
  static constexpr auto coosort = rocsparse_coosort_by_row;
  static constexpr auto csrsort_size = rocsparse_csrsort_buffer_size;
  static constexpr auto csrsort = rocsparse_csrsort;
  static constexpr auto csr2bsr_count = rocsparse_csr2bsr_nnz;
  static constexpr auto csr2bsr = ROCSPARSE_SCALAR(csr2bsr);
  static constexpr auto bsr2csr = ROCSPARSE_SCALAR(bsr2csr);
  static constexpr auto csr2gebsr_size = ROCSPARSE_SCALAR(csr2gebsr_buffer_size);
  static constexpr auto csr2gebsr_count = rocsparse_csr2gebsr_nnz;
  static constexpr auto csr2gebsr = ROCSPARSE_SCALAR(csr2gebsr);
  static constexpr auto gebsr2csr = ROCSPARSE_SCALAR(gebsr2csr);
  static constexpr auto gebsr2gebsc_size = ROCSPARSE_SCALAR(gebsr2gebsc_buffer_size);
  static constexpr auto gebsr2gebsc = ROCSPARSE_SCALAR(gebsr2gebsc);
  static constexpr auto gebsr2gebsr_size = ROCSPARSE_SCALAR(gebsr2gebsr_buffer_size);
  static constexpr auto gebsr2gebsr_count = rocsparse_gebsr2gebsr_nnz;
  static constexpr auto gebsr2gebsr = ROCSPARSE_SCALAR(gebsr2gebsr);
  static constexpr auto compress_count = ROCSPARSE_SCALAR(nnz_compress);
  static constexpr auto compress = ROCSPARSE_SCALAR(csr2csr_compress);
  static constexpr auto prune_size = ROCSPARSE_REAL(prune_csr2csr_buffer_size);
  static constexpr auto prune_count = ROCSPARSE_REAL(prune_csr2csr_nnz);
  static constexpr auto prune = ROCSPARSE_REAL(prune_csr2csr);
  static constexpr auto percentage_size = ROCSPARSE_REAL(prune_csr2csr_by_percentage_buffer_size);
  static constexpr auto percentage_count = ROCSPARSE_REAL(prune_csr2csr_nnz_by_percentage);
  static constexpr auto percentage = ROCSPARSE_REAL(prune_csr2csr_by_percentage);
  static constexpr auto prune_dense_size = ROCSPARSE_REAL(prune_dense2csr_buffer_size);
  static constexpr auto prune_dense_count = ROCSPARSE_REAL(prune_dense2csr_nnz);
  static constexpr auto prune_dense = ROCSPARSE_REAL(prune_dense2csr);
  static constexpr auto dense_percentage_size =
      ROCSPARSE_REAL(prune_dense2csr_by_percentage_buffer_size);
  static constexpr auto dense_percentage_count = ROCSPARSE_REAL(prune_dense2csr_nnz_by_percentage);
  static constexpr auto dense_percentage = ROCSPARSE_REAL(prune_dense2csr_by_percentage);
  static constexpr auto gthr = ROCSPARSE_SCALAR(gthr);
  static constexpr auto nnz = ROCSPARSE_SCALAR(nnz);
  static constexpr auto dense2csr = ROCSPARSE_SCALAR(dense2csr);
  static constexpr auto dense2csc = ROCSPARSE_SCALAR(dense2csc);
  static constexpr auto csr2dense = ROCSPARSE_SCALAR(csr2dense);
  static constexpr auto csc2dense = ROCSPARSE_SCALAR(csc2dense);

  static void check(rocsparse_status status) {
    if (status != rocsparse_status_success) throw VendorRefusal("status " + std::to_string(status));
  }

  Owned<rocsparse_handle, rocsparse_destroy_handle> handle{rocsparse_create_handle};
  Owned<rocsparse_mat_descr, rocsparse_destroy_mat_descr> descriptor{rocsparse_create_mat_descr};
  Owned<rocsparse_mat_info, rocsparse_destroy_mat_info> info{rocsparse_create_mat_info};
};

using HybMatrix = Owned<rocsparse_hyb_mat, rocsparse_destroy_hyb_mat>;

class Baseline : public DenseCalls<Rocsparse> {
 public:
  [[nodiscard]] std::string name() const override { return "rocSPARSE"; }

  Prepared csr2csc(const Job& job) const override {
    const DeviceMatrix& in = job.in;
    std::size_t bytes = 0;
    call(rocsparse_csr2csc_buffer_size, in.rows, in.columns, in.entries, in.major, in.indices,
         Rocsparse::numeric, &bytes);
    const auto run = [&, &out = job.out](void* workspace) {
      return call(job, ROCSPARSE_SCALAR(csr2csc), in.rows, in.columns, in.entries, in.values,
                  in.major, in.indices, out.values, out.indices, out.major, Rocsparse::numeric,
                  Rocsparse::base, workspace);
    };
    return prepared(run, bytes);
  }

  Prepared csr2ell(const Job& job) const override {
    return prepared([&, &in = job.in, &out = job.out](void*) {
      int width = -1;
      call(rocsparse_csr2ell_width, in.rows, descriptor(), in.major, descriptor(), &width);
      check(hipStreamSynchronize(nullptr));  // 6.3 does not wait for its copy to the host.
      call(job, ROCSPARSE_SCALAR(csr2ell), in.rows, descriptor(), in.values, in.major, in.indices,
           descriptor(), out.entries, out.values, out.indices);
      return width == out.entries;
    });
  }

  Prepared ell2csr(const Job& job) const override {
    return from_ell(job, rocsparse_ell2csr_nnz, ROCSPARSE_SCALAR(ell2csr));
  }

  Prepared csr2hyb(const Job& job) const override {
    const auto hyb = std::make_shared<HybMatrix>(rocsparse_create_hyb_mat);
    Prepared result = prepared([&, hyb](void*) { return to_hyb(job, *hyb); });
    result->collect = [&, hyb] {
      const Prepared back = from_hyb(job, hyb);
      back->run(DeviceArray<char>(back->workspace_bytes).data());
      return std::vector<void*>{};
    };
    return result;
  }

  Prepared hyb2csr(const Job& job) const override {
    const auto hyb = std::make_shared<HybMatrix>(rocsparse_create_hyb_mat);
    to_hyb(job, *hyb);
    return from_hyb(job, hyb);
  }

 private:
  bool to_hyb(const Job& job, rocsparse_hyb_mat hyb) const {
    const DeviceMatrix& in = job.in;
    return call(job, ROCSPARSE_SCALAR(csr2hyb), in.rows, in.columns, descriptor(), in.values,
                in.major, in.indices, hyb, 0, rocsparse_hyb_partition_auto);
  }

  Prepared from_hyb(const Job& job, const std::shared_ptr<HybMatrix>& hyb) const {
    std::size_t bytes = 0;
    call(rocsparse_hyb2csr_buffer_size, descriptor(), hyb->get(), job.out.major, &bytes);
    const auto run = [&, hyb, &out = job.out](void* workspace) {
      return call(job, ROCSPARSE_SCALAR(hyb2csr), descriptor(), hyb->get(), out.values, out.major,
                  out.indices, workspace);
    };
    return prepared(run, bytes);
  }
};

}  // namespace

std::unique_ptr<Library> make_baseline() { return std::make_unique<Baseline>(); }

}  // namespace clients
