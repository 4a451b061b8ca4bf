// rocSPARSE's generic SpMV, which is the only call of the baseline that differs between ROCm 5, 6
// and 7. Those have rocSPARSE 2, 3 and 4.
#pragma once

#include "stages.hpp"

namespace clients::bench::vendor {

#if ROCSPARSE_VERSION_MAJOR >= 4
inline constexpr auto row_split = rocsparse_spmv_alg_csr_rowsplit;

inline Call generic_spmv(const Library& lib, const Job& job, const SpMat& a,
                         rocsparse_operation operation, rocsparse_spmv_alg algorithm) {
  const auto spmv =
      create<rocsparse_spmv_descr, rocsparse_destroy_spmv_descr>(rocsparse_create_spmv_descr);
  const auto set = [&](rocsparse_spmv_input input, auto value) {
    lib(rocsparse_spmv_set_input, spmv->get(), input, &value, sizeof value, nullptr);
  };
  set(rocsparse_spmv_input_alg, algorithm);
  set(rocsparse_spmv_input_operation, operation);
  set(rocsparse_spmv_input_scalar_datatype, type_of(job));
  set(rocsparse_spmv_input_compute_datatype, type_of(job));
  const auto x = dn_vec(job, job.right);
  const auto y = dn_vec(job, job.out);
  const auto size = [&](rocsparse_v2_spmv_stage stage) {
    std::size_t bytes = 0;
    lib(rocsparse_v2_spmv_buffer_size, spmv->get(), a->get(), x->get(), y->get(), stage, &bytes,
        nullptr);
    return bytes;
  };
  const auto step = [=, &lib](rocsparse_v2_spmv_stage stage, std::size_t bytes, void* buffer) {
    return lib(rocsparse_v2_spmv, spmv->get(), &one, a->get(), x->get(), &zero, y->get(), stage,
               bytes, buffer, nullptr);
  };
  // The product's size query follows the analysis, so that has a buffer of its own.
  const auto kept = std::make_shared<DeviceArray<char>>(size(rocsparse_v2_spmv_stage_analysis));
  step(rocsparse_v2_spmv_stage_analysis, kept->bytes(), kept->data());
  const std::size_t bytes = size(rocsparse_v2_spmv_stage_compute);
  return {[step, bytes, kept](void* workspace) {
            return step(rocsparse_v2_spmv_stage_compute, bytes, workspace);
          },
          bytes};
}
#else
inline constexpr auto row_split = rocsparse_spmv_alg_csr_stream;

inline Call generic_spmv(const Library& lib, const Job& job, const SpMat& a,
                         rocsparse_operation operation, rocsparse_spmv_alg algorithm) {
  const auto step = [=, &lib, &job, x = dn_vec(job, job.right),
                     y = dn_vec(job, job.out)](auto... rest) {
    return lib(rocsparse_spmv, operation, &one, a->get(), x->get(), &zero, y->get(), type_of(job),
               algorithm, rest...);
  };
#if ROCSPARSE_VERSION_MAJOR == 3
  return in_stages(step, STAGES(spmv));
#else
  return sized_by_null_buffer(step);  // The size query is the analysis too.
#endif
}
#endif

}  // namespace clients::bench::vendor
