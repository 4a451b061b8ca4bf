// The calls that hipSPARSE and rocSPARSE share, and that cuSPARSE has dropped.
#pragma once

#include "common_calls.hpp"

namespace clients {

template <class Api>
class DenseCalls : public CommonCalls<Api> {
 public:
  using Prepared = Library::Prepared;

  Prepared gthr(const Job& job) const override {
    return prepared([&, &in = job.in](void*) {
      return this->call(job, Api::gthr, in.entries, in.values, job.out.values, in.indices,
                        Api::base);
    });
  }

  Prepared dense2csr(const Job& job) const override {
    return from_dense(job, Api::by_row, Api::dense2csr, job.out.major, job.out.indices);
  }

  Prepared dense2csc(const Job& job) const override {
    return Api::csc_takes_offsets_first
               ? from_dense(job, Api::by_column, Api::dense2csc, job.out.major, job.out.indices)
               : from_dense(job, Api::by_column, Api::dense2csc, job.out.indices, job.out.major);
  }

  Prepared csr2dense(const Job& job) const override {
    return to_dense(job, Api::csr2dense, job.in.major, job.in.indices);
  }

  Prepared csc2dense(const Job& job) const override {
    return Api::csc_takes_offsets_first
               ? to_dense(job, Api::csc2dense, job.in.major, job.in.indices)
               : to_dense(job, Api::csc2dense, job.in.indices, job.in.major);
  }

 protected:
  Prepared from_ell(const Job& job, auto* count_entries, auto fill) const {
    return prepared([=, this, &job, &in = job.in, &out = job.out](void*) {
      const auto any = this->descriptor();
      int count = -1;
      this->call(count_entries, in.rows, in.columns, any, in.entries, in.indices, any, out.major,
                 &count);
      this->call(job, fill, in.rows, in.columns, any, in.entries, in.values, in.indices, any,
                 out.values, out.major, out.indices);
      return count == out.entries;
    });
  }

 private:
  Prepared from_dense(const Job& job, auto order, auto fill, Address first, Address second) const {
    const auto lengths = std::make_shared<DeviceArray<int>>(job.out.rows);
    return prepared([=, this, &job, &in = job.in](void*) {
      int count = -1;
      this->call(job, Api::nnz, order, in.rows, in.columns, this->descriptor(), in.values, in.rows,
                 lengths->data(), &count);
      this->call(job, fill, in.rows, in.columns, this->descriptor(), in.values, in.rows,
                 lengths->data(), job.out.values, first, second);
      return count == job.out.entries;
    });
  }

  Prepared to_dense(const Job& job, auto routine, Address first, Address second) const {
    return prepared([=, this, &job, &out = job.out](void*) {
      return this->call(job, routine, out.rows, out.columns, this->descriptor(), job.in.values,
                        first, second, out.values, out.rows);
    });
  }
};

}  // namespace clients
