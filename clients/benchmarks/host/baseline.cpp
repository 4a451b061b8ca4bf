// Eigen, for doubles. It runs on one thread, and allocates its results itself.
#include <Eigen/SparseCore>

#include "call.hpp"

namespace clients {
namespace {

using ByRow = Eigen::SparseMatrix<double, Eigen::RowMajor>;
using ByColumn = Eigen::SparseMatrix<double, Eigen::ColMajor>;

Eigen::Map<const ByRow> view(const DeviceMatrix& csr) {
  return {csr.rows,
          csr.columns,
          csr.entries,
          static_cast<const int*>(csr.major),
          static_cast<const int*>(csr.indices),
          static_cast<const double*>(csr.values)};
}

// Times convert(result), after restore(result).
template <class Matrix>
Library::Prepared converting(const Job& job, const auto& restore, const auto& convert) {
  if (job.scalar != Scalar::real64) return {};
  const auto result = std::make_shared<Matrix>(job.in.rows, job.in.columns);
  Library::Prepared call = prepared([=, &job](void*) {
    convert(*result);
    return result->nonZeros() == job.out.entries;
  });
  call->restore = [=] { restore(*result); };
  call->collect = [=, &out = job.out] {
    const auto entries = std::min<Eigen::Index>(result->nonZeros(), out.entries);
    std::copy_n(result->outerIndexPtr(), out.rows + 1, static_cast<int*>(out.major));
    std::copy_n(result->innerIndexPtr(), entries, static_cast<int*>(out.indices));
    std::copy_n(result->valuePtr(), entries, static_cast<double*>(out.values));
    return std::vector<void*>{};
  };
  return call;
}

// So that freeing the last result is not timed.
constexpr auto release = [](auto& matrix) {
  matrix.setZero();
  matrix.data().squeeze();
};

class Baseline : public Library {
 public:
  [[nodiscard]] std::string name() const override { return "Eigen"; }

  Prepared csr2csc(const Job& job) const override {
    return converting<ByColumn>(job, release, [&](ByColumn& result) { result = view(job.in); });
  }

  Prepared assemble(const Job& job) const override {
    if (job.scalar != Scalar::real64) return {};
    const int* const rows = job.in.major;
    const int* const columns = job.in.indices;
    const double* const values = job.in.values;
    const auto triplets = std::make_shared<std::vector<Eigen::Triplet<double>>>(job.in.entries);
    for (int i = 0; i < job.in.entries; ++i) (*triplets)[i] = {rows[i], columns[i], values[i]};
    return converting<ByRow>(job, release, [=](ByRow& result) {
      result.setFromTriplets(triplets->begin(), triplets->end());
    });
  }

  // In place, which is its faster way.
  Prepared prune(const Job& job) const override {
    return converting<ByRow>(
        job, [&](ByRow& matrix) { matrix = view(job.in); },
        [&](ByRow& matrix) { matrix.prune(job.bound.value, 1.0); });
  }
};

}  // namespace

std::unique_ptr<Library> make_baseline() { return std::make_unique<Baseline>(); }

}  // namespace clients
