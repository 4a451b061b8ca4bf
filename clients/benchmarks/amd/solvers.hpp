// The solves whose arguments in rocSPARSE differ from hipSPARSE's.
#pragma once

#include "stages.hpp"

namespace clients::bench::vendor {

// make() gives the solve on a new descriptor of the matrix, since one is analysed only once.
inline Call timed_part(Timed timed, const std::function<Call()>& make) {
  if (timed == Timed::solve) return make();
  struct State {
    Call solve;
    void* workspace = nullptr;
  };
  const auto state = std::make_shared<State>(State{make()});
  const auto analyse = [state](void* workspace) {
    state->solve.analyse(state->workspace = workspace);
    return true;
  };
  // A solve then shows that the analysis is right.
  return {.run = analyse,
          .workspace_bytes = state->solve.workspace_bytes,
          .restore = [state, make] { state->solve = make(); },
          .collect = [state] { state->solve.run(state->workspace); }};
}

template <Timed timed>
Call SpSV(const Library& lib, const Job& job) {
  return timed_part(timed, [&] {
    const auto step = [&, a = lower_triangle(job), x = dn_vec(job, job.right),
                       y = dn_vec(job, job.out)](auto... rest) {
      return lib(rocsparse_spsv, plain, &one, a->get(), x->get(), y->get(), type_of(job),
                 rocsparse_spsv_alg_default, rest...);
    };
    return in_stages(step, STAGES(spsv));
  });
}

template <Timed timed>
Call SpSM(const Library& lib, const Job& job) {
  return timed_part(timed, [&] {
    const auto step = [&, a = lower_triangle(job), b = dn_mat(job, job.right),
                       c = dn_mat(job, job.out)](auto... rest) {
      return lib(rocsparse_spsm, plain, plain, &one, a->get(), b->get(), c->get(), type_of(job),
                 rocsparse_spsm_alg_default, rest...);
    };
    return in_stages(step, STAGES(spsm));
  });
}

inline Call csrsm2(const Library& lib, const Job& job) {
  const auto step = [&lib, info = NEW_INFO(Csrsm2), &a = job.in, &b = job.out](auto* routine,
                                                                               auto... rest) {
    return lib(routine, plain, plain, a.rows, b.columns, a.nnz, &one, lib.descr(a), a.values,
               a.major, a.indices, b.values, b.rows, info->get(), rest...);
  };
  std::size_t bytes = 0;
  step(rocsparse_dcsrsm_buffer_size, by_levels, &bytes);
  const auto analyse = [=](void* workspace) {
    step(rocsparse_dcsrsm_analysis, rocsparse_analysis_policy_force, by_levels, workspace);
  };
  return {[=](void* workspace) { return step(rocsparse_dcsrsm_solve, by_levels, workspace); },
          bytes, analyse};
}

inline RoutineList solvers() {
  return {{"SpSV_analysis", SpSV<Timed::analysis>},
          {"SpSV", SpSV<Timed::solve>},
          {"SpSM_analysis", SpSM<Timed::analysis>},
          {"SpSM", SpSM<Timed::solve>},
          ROUTINE(csrsm2)};
}

}  // namespace clients::bench::vendor
