// The products and solvers that all three libraries share. The includer also defines
// `analysis_policy`, a tuple of what its analyses take before the solve policy.
#pragma once

#include <tuple>

#include "generic.hpp"

namespace clients::bench::LIBRARY {

inline constexpr double zero = 0;
inline constexpr double one = 1;
inline constexpr auto plain = CONSTANT(OPERATION_NON_TRANSPOSE, operation_none);
inline constexpr auto by_levels = CONSTANT(SOLVE_POLICY_USE_LEVEL, solve_policy_auto);

enum class Timed { analysis, solve };

inline Call bsrmm(const Library& lib, const Job& job) {
  return {[&, &a = job.in, &b = job.right, &c = job.out](void*) {
    return lib(API(Dbsrmm, dbsrmm), direction(a), plain, plain, a.rows, b.columns, a.columns, a.nnz,
               &one, lib.descr(a), a.values, a.major, a.indices, a.block.rows, b.values, b.rows,
               &zero, c.values, c.rows);
  }};
}

inline Call Axpby(const Library& lib, const Job& job) {
  return {[&, x = sp_vec(job, job.in), y = dn_vec(job, job.out)](void*) {
    return lib(API(Axpby, axpby), &one, x->get(), &job.parameter.value, y->get());
  }};
}

// The call leaves a dot product in `sum`, on the host.
inline Call with_sum(Call call, const std::shared_ptr<double>& sum, const Job& job) {
  call.restore = [sum] { *sum = 0; };
  call.collect = [sum, &job] {
    clients::check(hipMemcpy(job.out.values, sum.get(), sizeof *sum, hipMemcpyHostToDevice));
  };
  return call;
}

template <auto destroy, class Raw, class Status>
auto new_info(Status (*constructor)(Raw*)) {
  return create<Raw, destroy>(constructor);
}
#define NEW_INFO(Name) \
  new_info<API(Destroy##Name##Info, destroy_mat_info)>(API(Create##Name##Info, create_mat_info))

// A legacy solver. step(routine, ...) supplies the arguments up to the info object.
Call analysed(const auto& step, auto* size, auto* analysis, const auto& run) {
  const EitherSize answer;
  step(size, answer);
  const auto analyse = [=](void* workspace) {
    std::apply([&](auto... policy) { step(analysis, policy..., by_levels, workspace); },
               analysis_policy);
  };
  return {run, answer.bytes(), analyse};
}

inline Call bsrsv2(const Library& lib, const Job& job) {
  const auto info = NEW_INFO(Bsrsv2);
  const auto step = [&lib, info, &a = job.in](auto* routine, const auto&... rest) {
    lib(routine, direction(a), plain, a.rows, a.nnz, lib.descr(a), a.values, a.major, a.indices,
        a.block.rows, info->get(), rest...);
  };
  const auto run = [&, info, &a = job.in](void* workspace) {
    return lib(API(Dbsrsv2_solve, dbsrsv_solve), direction(a), plain, a.rows, a.nnz, &one,
               lib.descr(a), a.values, a.major, a.indices, a.block.rows, info->get(),
               job.right.values, job.out.values, by_levels, workspace);
  };
  return analysed(step, API(Dbsrsv2_bufferSize, dbsrsv_buffer_size),
                  API(Dbsrsv2_analysis, dbsrsv_analysis), run);
}

inline Call bsrsm2(const Library& lib, const Job& job) {
  const auto info = NEW_INFO(Bsrsm2);
  const auto step = [&lib, info, &a = job.in, &b = job.right](auto* routine, const auto&... rest) {
    lib(routine, direction(a), plain, plain, a.rows, b.columns, a.nnz, lib.descr(a), a.values,
        a.major, a.indices, a.block.rows, info->get(), rest...);
  };
  const auto run = [&lib, info, &a = job.in, &b = job.right, &x = job.out](void* workspace) {
    return lib(API(Dbsrsm2_solve, dbsrsm_solve), direction(a), plain, plain, a.rows, b.columns,
               a.nnz, &one, lib.descr(a), a.values, a.major, a.indices, a.block.rows, info->get(),
               b.values, b.rows, x.values, x.rows, by_levels, workspace);
  };
  return analysed(step, API(Dbsrsm2_bufferSize, dbsrsm_buffer_size),
                  API(Dbsrsm2_analysis, dbsrsm_analysis), run);
}

template <Format format>
Call factorisation(const Library& lib, const Job& job, const auto& info, auto* size, auto* analysis,
                   auto* factorise) {
  const auto step = [&, info, &a = job.in](auto* routine, const auto&... rest) {
    if constexpr (format == Format::bsr) {
      return lib(routine, direction(a), a.rows, a.nnz, lib.descr(a), job.out.values, a.major,
                 a.indices, a.block.rows, info->get(), rest...);
    } else {
      return lib(routine, a.rows, a.nnz, lib.descr(a), job.out.values, a.major, a.indices,
                 info->get(), rest...);
    }
  };
  return analysed(step, size, analysis,
                  [=](void* workspace) { return step(factorise, by_levels, workspace); });
}

#define FACTORISATION(format, name, Name, roc)                                     \
  inline Call name(const Library& lib, const Job& job) {                           \
    return factorisation<format>(                                                  \
        lib, job, NEW_INFO(Name), API(D##name##_bufferSize, d##roc##_buffer_size), \
        API(D##name##_analysis, d##roc##_analysis), API(D##name, d##roc));         \
  }
FACTORISATION(Format::csr, csrilu02, Csrilu02, csrilu0)
FACTORISATION(Format::csr, csric02, Csric02, csric0)
FACTORISATION(Format::bsr, bsrilu02, Bsrilu02, bsrilu0)
FACTORISATION(Format::bsr, bsric02, Bsric02, bsric0)

inline RoutineList arithmetic_calls() {
  return {ROUTINE(bsrmm),    ROUTINE(Axpby),   ROUTINE(bsrsv2),   ROUTINE(bsrsm2),
          ROUTINE(csrilu02), ROUTINE(csric02), ROUTINE(bsrilu02), ROUTINE(bsric02)};
}

}  // namespace clients::bench::LIBRARY
