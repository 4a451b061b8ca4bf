#include "library.hpp"

namespace sparsebridge::impl {
namespace {

// cuSPARSE fails without a permutation, so it is lent one.
struct SortLayout {
  int* spare_permutation;
  void* rest;

  SortLayout(Carver& carver, int entries)
      : spare_permutation(carver.take<int>(entries)), rest(carver.rest()) {}
};

}  // namespace

std::size_t workspace_size(Vendor& vendor, const SortCoordinates& op) {
  std::size_t bytes = 0;
  check(cusparseXcoosort_bufferSizeExt(vendor.handle(), op.rows, op.columns, op.entries,
                                       op.row_indices, op.column_indices, &bytes));
  return size_of_layout<SortLayout>(op.entries) + bytes;
}

Outcome run(Vendor& vendor, const SortCoordinates& op) {
  const auto layout = carve<SortLayout>(op.workspace, op.entries);
  if (op.permutation == nullptr)
    vendor.device().zero(layout.spare_permutation, sizeof(int) * op.entries);
  const auto sort = op.by_row ? cusparseXcoosortByRow : cusparseXcoosortByColumn;
  return check(
      sort(vendor.handle(), op.rows, op.columns, op.entries, op.row_indices, op.column_indices,
           op.permutation == nullptr ? layout.spare_permutation : op.permutation, layout.rest));
}

Outcome run(Vendor& vendor, const Identity& op) {
  return check(cusparseCreateIdentityPermutation(vendor.handle(), op.count, op.permutation));
}

// CUDA 12 dropped gthr. Its generic successor wants the length of the source, which gthr is not
// told, so it is given the longest that an index can reach.
Outcome run(Vendor& vendor, const Gather& op) {
  const int length = largest_index - op.base;
  if (op.count > length) return Outcome::declined;
  cusparseConstDnVecDescr_t source = nullptr;
  check(cusparseCreateConstDnVec(&source, length, op.source, data_type(op.type)));
  const Owned<cusparseConstDnVecDescr_t, cusparseDestroyDnVec> source_owner(source);
  cusparseSpVecDescr_t gathered = nullptr;
  check(cusparseCreateSpVec(&gathered, length, op.count, const_cast<int*>(op.indices), op.gathered,
                            CUSPARSE_INDEX_32I, vendor_base(op.base), data_type(op.type)));
  const Owned<cusparseSpVecDescr_t, cusparseDestroySpVec> gathered_owner(gathered);
  return check(cusparseGather(vendor.handle(), source, gathered));
}

}  // namespace sparsebridge::impl
