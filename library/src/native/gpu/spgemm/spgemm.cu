// The native SpGEMM on a GPU. A count finds each row's length, and a fill writes the rows in place,
// so the scratch memory is a few words for each row.
#include "core/csr_arrays.hpp"
#include "core/error.hpp"
#include "native/gpu/spgemm/by_sorting.hpp"
#include "native/gpu/spgemm/long_rows.hpp"
#include "native/gpu/spgemm/short_rows.hpp"
#include "native/portable/assembly.cuh"
#include "ops/row_order.hpp"
#include "scan.hpp"

namespace sparsebridge::impl {
namespace {

// Unless the rows are sorted and without duplicates, replaces the matrix by a copy whose rows are.
Device::Memory make_canonical(const Device& device, Matrix& csr) {
  if (are_in_order(device, {csr})) return {};
  const ScratchIndices rows(device, csr.nnz, csr.indices.is_int64);
  const Matrix coo =
      coo_matrix(csr.rows, csr.columns, csr.nnz, csr.base, rows.array, csr.indices, csr.values);
  run(device, CsrToCoo{csr, coo});
  const Assembly assembly(device, coo);
  Device::Memory memory = device.borrow(size_of_layout<CsrArrays>(csr, assembly.nnz()));
  csr = carve<CsrArrays>(memory.get(), csr, assembly.nnz()).csr;
  assembly.write(device, {coo, csr, SPARSEBRIDGE_COMBINE_SUM});
  return memory;
}

Survey bin_for(const Device& device, const SpGemmSymbolic& op, const RowBins& bins) {
  return bins.bin_for_count(device, op.operands);
}

Survey bin_for(const Device& device, const SpGemmNumeric& op, const RowBins& bins) {
  return bins.bin_for_fill(device, op.operands, op.output);
}

// Only now is it known how many rows were too long for their tables. In a very wide matrix each of
// those may have to go through many windows, so there it is worth a wait to look.
bool overflows_favour_sorting(const Device& device, const Matrix& b, const RowBins& bins,
                              Survey survey) {
  constexpr Index few_windows = 16;
  const Index windows = divide_up(b.columns, window_columns);
  if (windows <= few_windows) return false;
  const Index overflows = device.read(bins.survey).rows[long_bin] - survey.rows[long_bin];
  survey.cost_of_long_rows += overflows * windows * cost_of_window;
  return survey.favours_sorting();
}

void run_in_bins(const Device& device, const SpGemmSymbolic& op, const RowBins& bins,
                 const Survey& survey) {
  const Index rows = op.operands.a.rows;
  const Borrowed<ScannedArray<Index>> lengths(device, rows + 1);
  device.zero(lengths.data() + rows, sizeof(Index));
  count_short_rows(device, op.operands, bins, survey, lengths.data());
  if (overflows_favour_sorting(device, op.operands.b, bins, survey))
    return run_by_sorting(device, op);
  count_long_rows(device, op.operands, bins, lengths.data());
  lengths.scan(device, rows + 1);
  device.copy(op.offsets, lengths.data(), sizeof(Index) * (rows + 1));
}

void run_in_bins(const Device& device, const SpGemmNumeric& op, const RowBins& bins,
                 const Survey& survey) {
  write_long_columns(device, op, bins, survey);
  sum_long_rows(device, op, Coefficient::zero(), bins, survey);
  fill_short_rows(device, op, bins, survey);
  if (device.read(&bins.survey->has_overflowed) != 0)
    refuse("the result has more entries than its counting call found");
}

template <class Op>
void multiply(const Device& device, Op op, Index result_entries) {
  SpGemmOperands& operands = op.operands;
  if (!operands.fits_int()) return run_by_sorting(device, op);
  const Borrowed<RowBins> bins(device, operands.a.rows, result_entries);
  Survey survey = bin_for(device, op, bins);
  std::array<Device::Memory, 2> copies;
  if (survey.out_of_order != 0) {
    copies = {make_canonical(device, operands.b), make_canonical(device, operands.addend)};
    survey = bin_for(device, op, bins);
  }
  survey.favours_sorting() ? run_by_sorting(device, op) : run_in_bins(device, op, bins, survey);
}

}  // namespace

void run(const Device& device, const SpGemmSymbolic& op) { multiply(device, op, 0); }

void run(const Device& device, const SpGemmNumeric& op) { multiply(device, op, op.output.nnz); }

}  // namespace sparsebridge::impl
