// hipSPARSE, cuSPARSE and rocSPARSE agree on the order of nearly every argument, so those calls are
// written once, over a struct of routines.
#pragma once

#include "call.hpp"

namespace clients {

// A failed call throws. Api has the routines, `handle`, `descriptor`, `info` and `check`.
template <class Api>
class CommonCalls : public Library {
 public:
  Prepared csr2bsr(const Job& job) const override {
    return prepared([&, &in = job.in, &out = job.out](void*) {
      int count = -1;
      call(Api::csr2bsr_count, direction(out), in.rows, in.columns, descriptor(), in.major,
           in.indices, out.block.rows, descriptor(), out.major, &count);
      call(job, Api::csr2bsr, direction(out), in.rows, in.columns, descriptor(), in.values,
           in.major, in.indices, out.block.rows, descriptor(), out.values, out.major, out.indices);
      return count == out.entries;
    });
  }

  Prepared bsr2csr(const Job& job) const override {
    return prepared([&, &in = job.in, &out = job.out](void*) {
      return call(job, Api::bsr2csr, direction(in), in.rows, in.columns, descriptor(), in.values,
                  in.major, in.indices, in.block.rows, descriptor(), out.values, out.major,
                  out.indices);
    });
  }

  Prepared csr2gebsr(const Job& job) const override {
    const DeviceMatrix& in = job.in;
    const DeviceMatrix& out = job.out;
    const std::size_t bytes =
        query(job, Api::csr2gebsr_size, direction(out), in.rows, in.columns, descriptor(),
              in.values, in.major, in.indices, out.block.rows, out.block.columns);
    const auto run = [&](void* workspace) {
      int count = -1;
      call(Api::csr2gebsr_count, direction(out), in.rows, in.columns, descriptor(), in.major,
           in.indices, descriptor(), out.major, out.block.rows, out.block.columns, &count,
           workspace);
      call(job, Api::csr2gebsr, direction(out), in.rows, in.columns, descriptor(), in.values,
           in.major, in.indices, descriptor(), out.values, out.major, out.indices, out.block.rows,
           out.block.columns, workspace);
      return count == out.entries;
    };
    return prepared(run, bytes);
  }

  Prepared gebsr2csr(const Job& job) const override {
    return prepared([&, &in = job.in, &out = job.out](void*) {
      return call(job, Api::gebsr2csr, direction(in), in.rows, in.columns, descriptor(), in.values,
                  in.major, in.indices, in.block.rows, in.block.columns, descriptor(), out.values,
                  out.major, out.indices);
    });
  }

  Prepared gebsr2gebsc(const Job& job) const override {
    const auto run = [&, &in = job.in, &out = job.out](void* workspace) {
      return call(job, Api::gebsr2gebsc, in.rows, in.columns, in.entries, in.values, in.major,
                  in.indices, in.block.rows, in.block.columns, out.values, out.indices, out.major,
                  Api::numeric, Api::base, workspace);
    };
    const DeviceMatrix& in = job.in;
    return prepared(run, query(job, Api::gebsr2gebsc_size, in.rows, in.columns, in.entries,
                               in.values, in.major, in.indices, in.block.rows, in.block.columns));
  }

  Prepared gebsr2gebsr(const Job& job) const override {
    const DeviceMatrix& in = job.in;
    const DeviceMatrix& out = job.out;
    const Block from = in.block;
    const Block to = out.block;
    const std::size_t bytes = query(job, Api::gebsr2gebsr_size, direction(in), in.rows, in.columns,
                                    in.entries, descriptor(), in.values, in.major, in.indices,
                                    from.rows, from.columns, to.rows, to.columns);
    const auto run = [&, from, to](void* workspace) {
      int count = -1;
      call(Api::gebsr2gebsr_count, direction(in), in.rows, in.columns, in.entries, descriptor(),
           in.major, in.indices, from.rows, from.columns, descriptor(), out.major, to.rows,
           to.columns, &count, workspace);
      call(job, Api::gebsr2gebsr, direction(in), in.rows, in.columns, in.entries, descriptor(),
           in.values, in.major, in.indices, from.rows, from.columns, descriptor(), out.values,
           out.major, out.indices, to.rows, to.columns, workspace);
      return count == out.entries;
    };
    return prepared(run, bytes);
  }

  Prepared coosort(const Job& job) const override {
    const auto run = [&, &out = job.out](void* workspace) {
      return call(Api::coosort, out.rows, out.columns, out.entries, out.major, out.indices,
                  out.values, workspace);
    };
    return prepared(run, sort_size(Api::coosort_size, job.in));
  }

  Prepared csrsort(const Job& job) const override {
    const auto run = [&, &out = job.out](void* workspace) {
      return call(Api::csrsort, out.rows, out.columns, out.entries, descriptor(), out.major,
                  out.indices, out.values, workspace);
    };
    return prepared(run, sort_size(Api::csrsort_size, job.in));
  }

  Prepared prune(const Job& job) const override {
    return pruning(job, sparse_input(job, job.threshold), Api::prune_size, Api::prune_count,
                   Api::prune);
  }

  Prepared prune_percentage(const Job& job) const override {
    return pruning(job, sparse_input(job, job.bound), Api::percentage_size, Api::percentage_count,
                   Api::percentage, api.info.get());
  }

  Prepared prune_dense(const Job& job) const override {
    return pruning(job, dense_input(job, job.threshold), Api::prune_dense_size,
                   Api::prune_dense_count, Api::prune_dense);
  }

  Prepared prune_dense_percentage(const Job& job) const override {
    return pruning(job, dense_input(job, job.bound), Api::dense_percentage_size,
                   Api::dense_percentage_count, Api::dense_percentage, api.info.get());
  }

  Prepared compress(const Job& job) const override {
    const auto lengths = std::make_shared<DeviceArray<int>>(job.in.rows);
    return prepared([&, lengths, &in = job.in, &out = job.out](void*) {
      int count = -1;
      call(job, Api::compress_count, in.rows, descriptor(), in.values, in.major, lengths->data(),
           &count, job.bound);
      if (count > out.entries) return false;
      const auto first =
          Api::compress_takes_offsets_first ? &DeviceMatrix::major : &DeviceMatrix::indices;
      const auto second =
          Api::compress_takes_offsets_first ? &DeviceMatrix::indices : &DeviceMatrix::major;
      call(job, Api::compress, in.rows, in.columns, descriptor(), in.values, in.*first, in.*second,
           in.entries, lengths->data(), out.values, out.*first, out.*second, job.bound);
      return count == out.entries;
    });
  }

  Prepared csr2coo(const Job& job) const override {
    return prepared([&, &in = job.in](void*) {
      return call(Api::csr2coo, in.major, in.entries, in.rows, job.out.major, Api::base);
    });
  }

  Prepared coo2csr(const Job& job) const override {
    return prepared([&, &in = job.in](void*) {
      return call(Api::coo2csr, in.major, in.entries, in.rows, job.out.major, Api::base);
    });
  }

  Prepared identity(const Job& job) const override {
    return prepared([&](void*) { return call(Api::identity, job.out.entries, job.out.values); });
  }

 protected:
  // These supply the handle. They return true, for a conversion that has no count to get wrong.
  template <class Routine, class... Arguments>
  bool call(Routine* routine, const Arguments&... arguments) const {
    Api::check(routine(api.handle, arguments...));
    return true;
  }
  template <class Routine, class... Arguments>
  bool call(const Job& job, Routine routine, const Arguments&... arguments) const {
    Api::check(routine(job, api.handle, arguments...));
    return true;
  }

  // Some size queries write an int.
  template <class Routine, class... Arguments>
  std::size_t query(const Job& job, Routine routine, const Arguments&... arguments) const {
    std::size_t wide = 0;
    int narrow = 0;
    call(job, routine, arguments..., EitherSize{&wide, &narrow});
    return wide + static_cast<unsigned>(narrow);
  }

  // Csr2cscEx2, of hipSPARSE or cuSPARSE.
  Prepared transposing(const Job& job, auto* size, auto* routine, auto type, auto algorithm) const {
    const auto step = [=, this, &in = job.in, &out = job.out](auto* which, auto last) {
      return this->call(which, in.rows, in.columns, in.entries, in.values, in.major, in.indices,
                        out.values, out.major, out.indices, type, Api::numeric, Api::base,
                        algorithm, last);
    };
    std::size_t bytes = 0;
    step(size, &bytes);
    return prepared([=](void* workspace) { return step(routine, workspace); }, bytes);
  }

  [[nodiscard]] auto descriptor() const { return api.descriptor.get(); }
  static auto direction(const DeviceMatrix& blocked) {
    return blocked.block.row_major ? Api::by_row : Api::by_column;
  }

  Api api;

 private:
  struct EitherSize {
    std::size_t* wide;
    int* narrow;

    operator std::size_t*() const { return wide; }
    operator int*() const { return narrow; }
  };

  template <class Routine>
  std::size_t sort_size(Routine* routine, const DeviceMatrix& in) const {
    std::size_t bytes = 0;
    call(routine, in.rows, in.columns, in.entries, in.major, in.indices, &bytes);
    return bytes;
  }

  // Both call a routine of pruning with its first arguments, up to the result's descriptor.
  template <class Rule>
  auto sparse_input(const Job& job, const Rule& rule) const {
    return [&, &in = job.in](auto routine, auto... rest) {
      call(job, routine, in.rows, in.columns, in.entries, descriptor(), in.values, in.major,
           in.indices, rule, descriptor(), rest...);
    };
  }
  template <class Rule>
  auto dense_input(const Job& job, const Rule& rule) const {
    return [&, &in = job.in](auto routine, auto... rest) {
      call(job, routine, in.rows, in.columns, in.values, in.rows, rule, descriptor(), rest...);
    };
  }

  static Prepared pruning(const Job& job, auto step, auto size, auto count_kept, auto copy,
                          auto... info) {
    std::size_t bytes = 0;
    step(size, job.out.values, job.out.major, job.out.indices, info..., &bytes);
    const auto run = [=, &out = job.out](void* workspace) {
      int count = -1;
      step(count_kept, out.major, &count, info..., workspace);
      if (count != out.entries) return false;  // The result might not fit.
      step(copy, out.values, out.major, out.indices, info..., workspace);
      return true;
    };
    return prepared(run, bytes);
  }
};

}  // namespace clients
