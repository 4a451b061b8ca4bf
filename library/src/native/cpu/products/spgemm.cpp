// SpGEMM, a row at a time: each entry of A's row adds a row of B to an accumulator.
#include <mutex>
#include <optional>

#include "native/cpu/products/accumulators.hpp"
#include "native/cpu/products/prefetch_rows.hpp"
#include "native/primitives/arithmetic.cuh"
#include "native/primitives/cpu/scan.hpp"
#include "ops/spgemm.hpp"

namespace sparsebridge::impl {
namespace {

// Accumulators that are not in use. Making one costs more than a range of rows may.
template <class Accumulator>
class Spares {
 public:
  template <class Body>
  void with_one(Index columns, const Body& body) {
    std::optional<Accumulator> spare = take();
    Accumulator own = spare ? std::move(*spare) : Accumulator(columns);
    body(own);
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(own));
  }

 private:
  std::optional<Accumulator> take() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return std::nullopt;
    Accumulator last = std::move(idle_.back());
    idle_.pop_back();
    return last;
  }

  std::mutex mutex_;
  std::vector<Accumulator> idle_;
};

template <class T>
T term_of([[maybe_unused]] T factor, [[maybe_unused]] const void* values,
          [[maybe_unused]] Index entry) {
  if constexpr (std::is_empty_v<T>) {
    return {};
  } else {
    return factor * static_cast<const T*>(values)[entry];
  }
}

template <class T, class Accumulator>
void add_row(Accumulator& sums, const Matrix& csr, Index row, T factor) {
  const Index first = csr.start(row);
  const auto add = [&](const auto* indices) {
    sums.add_each(csr.start(row + 1) - first,
                  [=, base = Index{csr.base}, values = csr.values.data](Index k) {
                    return std::pair(indices[first + k] - base, term_of(factor, values, first + k));
                  });
  };
  if (csr.indices.is_int64) return add(static_cast<const Index*>(csr.indices.data));
  add(csr.indices.as<int>());
}

// Estimates the multiplications before a row, from the mean length of a sample of the rows of B.
class Work {
 public:
  explicit Work(const SpGemmOperands& operands) : operands_(operands) {
    const Index samples = std::min<Index>(operands.a.nnz, 4096);
    Index lengths = 0;
    for (Index k = 0; k < samples; ++k) {
      const Index row = operands.a.column_of(k * operands.a.nnz / samples);
      lengths += operands.b.start(row + 1) - operands.b.start(row);
    }
    per_entry_ = 1 + lengths / samples;
  }

  Index operator()(Index row) const {
    return row + operands_.a.start(row) * per_entry_ +
           (operands_.addend.nnz == 0 ? 0 : operands_.addend.start(row));
  }

 private:
  const SpGemmOperands& operands_;
  Index per_entry_;
};

// Calls finish(row, accumulator) with the terms of each row added.
template <class Accumulator, class T, class Finish>
void accumulate_with(const SpGemmOperands& operands, T alpha, T beta, const Finish& finish) {
  Spares<Accumulator> spares;
  for_each_balanced_range(operands.a.rows, Work(operands), [&](RangeOf<Index> range) {
    spares.with_one(operands.b.columns, [&](Accumulator& sums) {
      const SpGemmOperands own = operands;
      for (Index row = range.first; row < range.last; ++row) {
        const Index last = own.a.start(row + 1);
        for (Index entry = own.a.start(row); entry < last; ++entry) {
          prefetch_after(own.a, own.b, entry);
          add_row(sums, own.b, own.a.indices[entry] - own.a.base,
                  term_of(alpha, own.a.values.data, entry));
        }
        if (own.addend.nnz > 0) add_row(sums, own.addend, row, beta);
        finish(row, sums);
      }
    });
  });
}

// Dense accumulators, one for each thread, are used only where they are small beside the work.
template <class T, class Finish>
void accumulate_rows(const Device& device, const SpGemmOperands& operands, T alpha, T beta,
                     const Finish& finish) {
  constexpr Index columns_per_term = 4;
  const Index work = Work(operands)(operands.a.rows);
  if (operands.b.columns / columns_per_term <=
      work / std::min(device.processors(), part_count(work))) {
    using Dense = std::conditional_t<std::is_empty_v<T>, DenseCounter, DenseAccumulator<T>>;
    return accumulate_with<Dense>(operands, alpha, beta, finish);
  }
  accumulate_with<SortingAccumulator<T>>(operands, alpha, beta, finish);
}

template <class T>
void fill_as(const Device& device, const SpGemmNumeric& op) {
  accumulate_rows(device, op.operands, KernelScalar<T>(op.alpha).get(),
                  KernelScalar<T>(op.beta).get(), [&](Index row, auto& sums) {
                    const Indices indices = op.output.indices;
                    const int base = op.output.base;
                    T* const values = typed<T>(op.output.values);
                    Index place = op.output.start(row);
                    sums.drain([&](Index column, T sum) {
                      indices.set(place, column + base);
                      values[place++] = sum;
                    });
                  });
}

}  // namespace

void run(const Device& device, const SpGemmSymbolic& op) {
  accumulate_rows(device, op.operands, NoValue{}, NoValue{},
                  [&](Index row, auto& columns) { op.offsets[row + 1] = columns.drain_count(); });
  op.offsets[0] = 0;
  lengths_to_ends(device, op.offsets + 1, op.operands.a.rows, Index{0});
  device.wait();  // For the log. A GPU waits to choose its kernels.
}

void run(const Device& device, const SpGemmNumeric& op) {
  with_arithmetic(op.compute_type, [&]<class T>(T) { fill_as<T>(device, op); });
  // For the log. A GPU waits to choose its kernels, and to learn whether the rows had room.
  device.wait();
  device.wait();
}

}  // namespace sparsebridge::impl
