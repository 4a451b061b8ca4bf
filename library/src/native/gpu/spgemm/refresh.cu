// New values for a product whose pattern is known. The plan records where each term goes, if there
// is room. Otherwise it keeps only the rows' bins, and each run sums the rows as the first product
// did.
//
// What the tables do not take or suit is done term by term. Each term searches its row of the
// result for its place. The terms are spread evenly over the device and added atomically, unless
// their order has to be the same in every run.
#include <algorithm>

#include "for_each.cuh"
#include "native/gpu/spgemm/by_sorting.hpp"
#include "native/gpu/spgemm/long_rows.hpp"
#include "native/gpu/spgemm/recording.hpp"
#include "native/gpu/spgemm/short_rows.hpp"
#include "native/primitives/arithmetic.cuh"
#include "ops/spgemm_refresh.hpp"
#include "ops/spmm.hpp"
#include "scan.hpp"

namespace sparsebridge::impl {
namespace {

constexpr Index terms_per_run = 128;

// Where a run of terms starts, which shortens the searches for all of its terms.
struct RunStart {
  Index entry;
  Index row;
};

// The terms, numbered in the order of A's entries.
struct Terms {
  Index count = 0;
  const Index* before = nullptr;  // For each entry of A, and the end.
  const RunStart* runs = nullptr;
};

template <class T>
struct TermAdder {
  Matrix a;
  Matrix b;
  Matrix c;
  KernelScalar<T> alpha;

  // The product of an entry of A and one of B.
  __device__ void operator()(Index row, Index left, Index right) const {
    const Index first = c.start(row);
    const Index length = c.start(row + 1) - first;
    if (length == 0) return;  // The caller has changed a pattern.
    const Index column = b.indices[right] - b.base + c.base;
    const Index place =
        first_where(length - 1, [&](Index k) { return c.indices[first + k] >= column; });
    add_without_flushing(static_cast<T*>(c.values.data)[first + place],
                         alpha.get() * static_cast<const T*>(a.values.data)[left] *
                             static_cast<const T*>(b.values.data)[right]);
  }
};

template <class T>
void add_row_by_row(const Device& device, const TermAdder<T>& add) {
  for_each(device, add.a.rows, [=] __device__(Index row) {
    for (Index left = add.a.start(row); left < add.a.start(row + 1); ++left) {
      const Index met = add.a.column_of(left);
      for (Index right = add.b.start(met); right < add.b.start(met + 1); ++right)
        add(row, left, right);
    }
  });
}

template <class T>
void add_all_at_once(const Device& device, const TermAdder<T>& add, const Terms& terms) {
  for_each(device, terms.count, [=] __device__(Index term) {
    const RunStart from = terms.runs[term / terms_per_run];
    const RunStart to = terms.runs[term / terms_per_run + 1];
    const Index left = from.entry + first_where(to.entry - from.entry, [&](Index k) {
                         return terms.before[from.entry + k + 1] > term;
                       });
    const Index row = from.row + first_where(to.row - from.row, [&](Index k) {
                        return add.a.start(from.row + k + 1) > left;
                      });
    const Index met = add.a.column_of(left);
    const Index right = add.b.start(met) + term - terms.before[left];
    // This fails only if the caller has changed a pattern.
    if (right < add.b.start(met + 1)) add(row, left, right);
  });
}

void find_run_starts(const Device& device, const Matrix& a, const Terms& terms, Index count,
                     RunStart* runs) {
  for_each(device, count, [=] __device__(Index run) {
    const Index term = std::min(run * terms_per_run, terms.count - 1);
    const Index entry = first_where(a.nnz, [&](Index k) { return terms.before[k + 1] > term; });
    runs[run] = {entry, a.line_of(entry)};
  });
}

class TermByTerm : public Plan<SpGemmRefresh> {
 public:
  TermByTerm(const Device& device, const SpGemmRefresh& op) : is_repeatable_(op.is_repeatable) {
    if (is_repeatable_) return;
    const Index entries = op.a.nnz;
    before_ = device.allocate(size_of_layout<ScannedArray<Index>>(entries + 1));
    const auto before = carve<ScannedArray<Index>>(before_.get(), entries + 1);
    number_products(device, {op.a, op.b}, before);
    terms_.before = before.data();
    terms_.count = device.read(before.data() + entries);
    const Index runs = divide_up(terms_.count, terms_per_run) + 1;
    runs_ = device.allocate(sizeof(RunStart) * runs);
    terms_.runs = static_cast<const RunStart*>(runs_.get());
    find_run_starts(device, op.a, terms_, runs, static_cast<RunStart*>(runs_.get()));
  }

  void run(Context& context, const SpGemmRefresh& op) override {
    const Device& device = context.device;
    scale(device, op.beta, dense_column(op.output.nnz, op.output.values));
    with_arithmetic(op.output.values.type, [&]<class T>(T) {
      const TermAdder<T> add{op.a, op.b, op.output, KernelScalar<T>(op.alpha)};
      is_repeatable_ ? add_row_by_row(device, add) : add_all_at_once(device, add, terms_);
    });
  }

 private:
  bool is_repeatable_;
  Terms terms_;
  Device::Memory before_;
  Device::Memory runs_;
};

}  // namespace

PlanFor<SpGemmRefresh> analyse(const Device& device, const SpGemmRefresh& op) {
  const SpGemmOperands operands{op.a, op.b};
  if (!operands.fits_int()) return std::make_unique<TermByTerm>(device, op);
  Device::Memory memory = device.allocate(size_of_layout<RowBins>(op.a.rows, op.output.nnz));
  const auto bins = carve<RowBins>(memory.get(), op.a.rows, op.output.nnz);
  const Survey survey = bins.bin_for_fill(device, operands, op.output);
  if (survey.out_of_order != 0 || (survey.favours_sorting() && !op.is_repeatable))
    return std::make_unique<TermByTerm>(device, op);
  if (PlanFor<SpGemmRefresh> recorded = record_product(device, op, bins, survey)) return recorded;
  return make_plan<SpGemmRefresh>(
      0, [kept = std::move(memory), bins, survey](Context& context, const SpGemmRefresh& now) {
        sum_long_rows(context.device, product_of(now), now.beta, bins, survey);
        sum_short_rows(context.device, product_of(now), now.beta, bins, survey);
      });
}

}  // namespace sparsebridge::impl
