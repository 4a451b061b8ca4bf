// The products and sums that hipSPARSE and cuSPARSE share.
#pragma once

#include "arithmetic.hpp"
#include "formats.hpp"

namespace clients::bench::LIBRARY {

// Any `preprocess` is the routine of that name, which older versions of cuSPARSE lack.
template <auto operation = plain, auto... preprocess>
Call SpMV(const Library& lib, const Job& job) {
  const auto step = [&, a = any_sp_mat(job, job.in), x = dn_vec(job, job.right),
                     y = dn_vec(job, job.out)](auto* routine, auto last) {
    return lib(routine, operation, one_for(job), a->get(), x->get(), &zero, y->get(),
               compute_type(job), CONSTANT(SPMV_ALG_DEFAULT), last);
  };
  Call call = with_workspace(step, API(SpMV_bufferSize), API(SpMV));
  call.analyse = [=]([[maybe_unused]] void* buffer) { (step(preprocess, buffer), ...); };
  return call;
}

inline Call spmm_by(const Library& lib, const Job& job, API(Operation_t) operation,
                    API(SpMMAlg_t) algorithm, bool preprocess) {
  const auto step = [=, &lib, &job, a = any_sp_mat(job, job.in), b = dn_mat(job, job.right),
                     c = dn_mat(job, job.out)](auto* routine, auto last) {
    return lib(routine, operation, plain, one_for(job), a->get(), b->get(), &zero, c->get(),
               compute_type(job), algorithm, last);
  };
  Call call = with_workspace(step, API(SpMM_bufferSize), API(SpMM));
  if (preprocess) call.analyse = [=](void* buffer) { step(API(SpMM_preprocess), buffer); };
  return call;
}

template <bool preprocess, auto operation = plain>
Call SpMM(const Library& lib, const Job& job) {
  return spmm_by(lib, job, operation, CONSTANT(SPMM_ALG_DEFAULT), preprocess);
}

inline Call bsrmv(const Library& lib, const Job& job) {
  return {[&, &a = job.in](void*) {
    return lib(API(Dbsrmv), direction(a), plain, a.rows, a.columns, a.nnz, &one, lib.descr(a),
               a.values, a.major, a.indices, a.block.rows, job.right.values, &zero, job.out.values);
  }};
}

inline Call csrgeam2(const Library& lib, const Job& job) {
  const auto step = [&lib, &a = job.in, &b = job.right, &c = job.out](auto* routine, auto last) {
    return lib(routine, a.rows, a.columns, &one, lib.descr(a), a.nnz, a.values, a.major, a.indices,
               &one, lib.descr(b), b.nnz, b.values, b.major, b.indices, lib.descr(c), c.values,
               c.major, c.indices, last);
  };
  std::size_t bytes = 0;
  step(API(Dcsrgeam2_bufferSizeExt), &bytes);
  const auto run = [&lib, step, &a = job.in, &b = job.right, &c = job.out](void* workspace) {
    int count = -1;
    lib(API(Xcsrgeam2Nnz), a.rows, a.columns, lib.descr(a), a.nnz, a.major, a.indices, lib.descr(b),
        b.nnz, b.major, b.indices, lib.descr(c), c.major, &count, workspace);
    return count == c.nnz && step(API(Dcsrgeam2), workspace);
  };
  return {run, bytes};
}

// Makes the calls of one SpGEMM, which differ only in their last arguments.
class ProductSteps {
 public:
  ProductSteps(const Library& lib, const Job& job, API(SpGEMMAlg_t) algorithm)
      : lib_(lib), job_(job), algorithm_(algorithm) {
    renew();
  }

  // A new descriptor and result.
  void renew() {
    product_ = std::make_unique<Product>(API(SpGEMM_createDescr));
    c_ = sp_mat(job_, uncounted(job_.out));
  }

  bool operator()(auto* routine, auto... rest) const {
    return lib_(routine, plain, plain, &one, a_->get(), b_->get(), &zero, c_->get(), type_of(job_),
                algorithm_, product_->get(), rest...);
  }

  // Returns whether the count was right.
  [[nodiscard]] bool copy() const {
    const DeviceMatrix& c = job_.out;
    if (nnz_of(c_) != c.nnz) return false;
    check(API(CsrSetPointers)(c_->get(), c.major, c.indices, c.values));
    return (*this)(API(SpGEMM_copy));
  }

 private:
  using Product = Owned<API(SpGEMMDescr_t), API(SpGEMM_destroyDescr)>;

  const Library& lib_;
  const Job& job_;
  API(SpGEMMAlg_t) algorithm_;
  SpMat a_ = sp_mat(job_, job_.in);
  SpMat b_ = sp_mat(job_, job_.right);
  SpMat c_;
  std::unique_ptr<Product> product_;
};

// The workspace holds both buffers. Each run has a new descriptor and result, made untimed.
inline Call SpGEMM(const Library& lib, const Job& job) {
  const auto steps = std::make_shared<ProductSteps>(lib, job, CONSTANT(SPGEMM_DEFAULT));
  // That of the compute step, since the copy may be native after either.
  const auto route = std::make_shared<sparsebridgeRoute_t>();
  std::size_t first = 0;
  std::size_t second = 0;
  (*steps)(API(SpGEMM_workEstimation), &first, nullptr);
  const DeviceArray<char> trial(first);
  (*steps)(API(SpGEMM_workEstimation), &first, trial.data());
  (*steps)(API(SpGEMM_compute), &second, nullptr);
  first += 256 - first % 256;
  steps->renew();  // Nothing may refer to the trial's buffer.

  const auto run = [=, ours = job.context.handle()](void* workspace) {
    const auto ask_and_do = [&](auto* routine, void* buffer, std::size_t room) {
      std::size_t bytes = 0;
      (*steps)(routine, &bytes, nullptr);
      if (bytes > room) throw std::runtime_error("SpGEMM asks for more than it did at first");
      (*steps)(routine, &bytes, buffer);
    };
    ask_and_do(API(SpGEMM_workEstimation), workspace, first);
    ask_and_do(API(SpGEMM_compute), static_cast<char*>(workspace) + first, second);
    clients::check(sparsebridgeGetLastRoute(ours, route.get()));
    return steps->copy();
  };
  return {.run = run,
          .workspace_bytes = first + second,
          .restore = [steps] { steps->renew(); },
          .route = [route] { return *route; }};
}

inline Call SpVV(const Library& lib, const Job& job) {
  const auto sum = std::make_shared<double>();
  const auto step = [&, sum, x = sp_vec(job, job.in), y = dn_vec(job, job.right)](auto* routine,
                                                                                  auto last) {
    return lib(routine, plain, x->get(), y->get(), sum.get(), type_of(job), last);
  };
  return with_sum(with_workspace(step, API(SpVV_bufferSize), API(SpVV)), sum, job);
}

// The other formats and types have names of their own, since the other baselines lack them.
inline RoutineList products() {
  return {{"SpMV", SpMV<>},
          {"SpMV_transposed", SpMV<CONSTANT(OPERATION_TRANSPOSE)>},
          {"SpMM", SpMM<true>},
          ROUTINE(bsrmv),
          ROUTINE(csrgeam2),
          ROUTINE(SpGEMM),
          ROUTINE(SpVV),
          {"SpMV_sliced_ell", SpMV<>},
          {"SpMV_mixed", SpMV<>},
          {"SpMM_blocked_ell", SpMM<false>},
          {"SpMM_mixed", SpMM<true>},
          {"SpMM_transposed", SpMM<true, CONSTANT(OPERATION_TRANSPOSE)>}};
}

}  // namespace clients::bench::LIBRARY
