// The products and sums whose arguments in rocSPARSE differ from hipSPARSE's.
#pragma once

#include "spmv.hpp"

namespace clients::bench::vendor {

// Our call is not preprocessed, so neither side has the adaptive algorithm's analysis.
template <auto operation>
Call SpMV(const Library& lib, const Job& job) {
  return generic_spmv(lib, job, sp_mat(job, job.in), operation,
                      job.in.format == Format::coo ? rocsparse_spmv_alg_coo_atomic : row_split);
}

inline Call SpMV_preprocessed(const Library& lib, const Job& job) {
  return generic_spmv(lib, job, sp_mat(job, job.in), plain, rocsparse_spmv_alg_csr_adaptive);
}

// The generic call runs bsrmv's kernels, whose own signature changed in ROCm 6.
inline Call bsrmv(const Library& lib, const Job& job) {
  const DeviceMatrix& a = job.in;
  const auto blocks = std::make_shared<SpMat::element_type>(
      rocsparse_create_bsr_descr, a.rows, a.columns, a.nnz, direction(a), a.block.rows, a.major,
      a.indices, a.values, index_type(a), index_type(a), base, type_of(job));
  return generic_spmv(lib, job, blocks, plain, rocsparse_spmv_alg_bsr);
}

inline Call csrmv(const Library& lib, const Job& job) {
  return {[&, &a = job.in](void*) {
    return lib(rocsparse_dcsrmv, plain, a.rows, a.columns, a.nnz, &one, lib.descr(a), a.values,
               a.major, a.indices, nullptr, job.right.values, &zero, job.out.values);
  }};
}

inline Call SpMM(const Library& lib, const Job& job) {
  const auto step = [&, a = sp_mat(job, job.in), b = dn_mat(job, job.right),
                     c = dn_mat(job, job.out)](auto... rest) {
    return lib(rocsparse_spmm, plain, plain, &one, a->get(), b->get(), &zero, c->get(),
               type_of(job), rocsparse_spmm_alg_default, rest...);
  };
  return in_stages(step, STAGES(spmm));
}

inline Call csrmm(const Library& lib, const Job& job) {
  return {[&, &a = job.in, &b = job.right, &c = job.out](void*) {
    return lib(rocsparse_dcsrmm, plain, plain, a.rows, b.columns, a.columns, a.nnz, &one,
               lib.descr(a), a.values, a.major, a.indices, b.values, b.rows, &zero, c.values,
               c.rows);
  }};
}

inline Call csrgeam2(const Library& lib, const Job& job) {
  return {[&, &a = job.in, &b = job.right, &c = job.out](void*) {
    int count = -1;
    lib(rocsparse_csrgeam_nnz, a.rows, a.columns, lib.descr(a), a.nnz, a.major, a.indices,
        lib.descr(b), b.nnz, b.major, b.indices, lib.descr(c), c.major, &count);
    return count == c.nnz && lib(rocsparse_dcsrgeam, a.rows, a.columns, &one, lib.descr(a), a.nnz,
                                 a.values, a.major, a.indices, &one, lib.descr(b), b.nnz, b.values,
                                 b.major, b.indices, lib.descr(c), c.values, c.major, c.indices);
  }};
}

// Each run has a new result, made untimed. The size query notes in it which terms there are, and a
// null beta leaves out the addend.
inline Call SpGEMM(const Library& lib, const Job& job) {
  const auto c = std::make_shared<SpMat>();
  const auto step = [&, c, a = sp_mat(job, job.in), b = sp_mat(job, job.right),
                     addend = sp_mat(job, {})](auto... rest) {
    return lib(rocsparse_spgemm, plain, plain, &one, a->get(), b->get(), nullptr, addend->get(),
               (*c)->get(), type_of(job), rocsparse_spgemm_alg_default, rest...);
  };
  const auto renew = [c, step, &job] {
    *c = sp_mat(job, uncounted(job.out));
    return buffer_size(step, rocsparse_spgemm_stage_buffer_size);
  };
  const std::size_t bytes = renew();
  const auto run = [c, &out = job.out, count = with_buffer(step, bytes, rocsparse_spgemm_stage_nnz),
                    fill = with_buffer(step, bytes, rocsparse_spgemm_stage_compute)](void* buffer) {
    count(buffer);
    if (nnz_of(*c) != out.nnz) return false;
    check(rocsparse_csr_set_pointers((*c)->get(), out.major, out.indices, out.values));
    return fill(buffer);
  };
  return {.run = run, .workspace_bytes = bytes, .restore = renew};
}

inline Call csrgemm(const Library& lib, const Job& job) {
  const auto info = NEW_INFO(Csrgemm2);
  const auto step = [&lib, &a = job.in, &b = job.right](auto* routine, auto... rest) {
    return lib(routine, plain, plain, a.rows, b.columns, a.columns, rest...);
  };
  const DeviceMatrix& a = job.in;
  const DeviceMatrix& b = job.right;
  auto* const descr = lib.descr(a);
  std::size_t bytes = 0;
  step(rocsparse_dcsrgemm_buffer_size, &one, descr, a.nnz, a.major, a.indices, descr, b.nnz,
       b.major, b.indices, nullptr, descr, 0, nullptr, nullptr, info->get(), &bytes);
  const auto run = [=, &c = job.out](void* workspace) {
    int count = -1;
    step(rocsparse_csrgemm_nnz, descr, a.nnz, a.major, a.indices, descr, b.nnz, b.major, b.indices,
         descr, 0, nullptr, nullptr, descr, c.major, &count, info->get(), workspace);
    return count == c.nnz &&
           step(rocsparse_dcsrgemm, &one, descr, a.nnz, a.values, a.major, a.indices, descr, b.nnz,
                b.values, b.major, b.indices, nullptr, descr, 0, nullptr, nullptr, nullptr, descr,
                c.values, c.major, c.indices, info->get(), workspace);
  };
  return {run, bytes};
}

inline Call SpVV(const Library& lib, const Job& job) {
  const auto sum = std::make_shared<double>();
  const auto step = [&, sum, x = sp_vec(job, job.in), y = dn_vec(job, job.right)](auto... rest) {
    lib(rocsparse_spvv, plain, x->get(), y->get(), sum.get(), type_of(job), rest...);
    clients::check(
        hipStreamSynchronize(nullptr));  // ROCm 6 does not wait for its copy to the host.
    return true;
  };
  return with_sum(sized_by_null_buffer(step), sum, job);
}

inline RoutineList products() {
  return {{"SpMV", SpMV<plain>},
          {"SpMV_transposed", SpMV<rocsparse_operation_transpose>},
          ROUTINE(SpMV_preprocessed),
          ROUTINE(bsrmv),
          ROUTINE(csrmv),
          ROUTINE(SpMM),
          ROUTINE(csrmm),
          ROUTINE(csrgeam2),
          ROUTINE(SpGEMM),
          ROUTINE(csrgemm),
          ROUTINE(SpVV)};
}

}  // namespace clients::bench::vendor
