// The products and solvers that hipSPARSE and rocSPARSE share, and that cuSPARSE has dropped.
#pragma once

#include "arithmetic.hpp"
#include "dense.hpp"

namespace clients::bench::LIBRARY {

inline Call hybmv(const Library& lib, const Job& job) {
  const auto hyb = new_hyb();
  to_hyb(lib, job, *hyb);
  return {[&, hyb](void*) {
    return lib(API(Dhybmv, dhybmv), plain, &one, lib.descr(job.in), hyb->get(), job.right.values,
               &zero, job.out.values);
  }};
}

inline Call axpyi(const Library& lib, const Job& job) {
  return {[&, &x = job.in](void*) {
    return lib(API(Daxpyi, daxpyi), x.nnz, &one, x.values, x.indices, job.out.values, base);
  }};
}

inline Call csrsv2(const Library& lib, const Job& job) {
  const auto info = NEW_INFO(Csrsv2);
  const auto step = [&lib, info, &a = job.in](auto* routine, const auto&... rest) {
    lib(routine, plain, a.rows, a.nnz, lib.descr(a), a.values, a.major, a.indices, info->get(),
        rest...);
  };
  const auto run = [&, info, &a = job.in](void* workspace) {
    return lib(API(Dcsrsv2_solve, dcsrsv_solve), plain, a.rows, a.nnz, &one, lib.descr(a), a.values,
               a.major, a.indices, info->get(), job.right.values, job.out.values, by_levels,
               workspace);
  };
  return analysed(step, API(Dcsrsv2_bufferSize, dcsrsv_buffer_size),
                  API(Dcsrsv2_analysis, dcsrsv_analysis), run);
}

inline RoutineList dropped_calls() { return {ROUTINE(hybmv), ROUTINE(axpyi), ROUTINE(csrsv2)}; }

}  // namespace clients::bench::LIBRARY
