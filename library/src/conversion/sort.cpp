#include "conversion/sort.hpp"

#include "core/dispatch.hpp"

namespace sparsebridge::impl {
namespace {

SortCoordinates checked(int m, int n, int nnz, int* cooRows, int* cooCols) {
  const int rows = size(ARG(m));
  const int columns = size(ARG(n));
  const int entries = entry_count(ARG(nnz), rows > 0 && columns > 0);
  require_if(entries > 0, {ARG(cooRows), ARG(cooCols)});
  return {rows, columns, entries, cooRows, cooCols, nullptr, true, nullptr};
}

void sort(Context& context, SortCoordinates op, bool by_row, int* permutation, void* pBuffer) {
  if (op.entries == 0) return;
  op.by_row = by_row;
  op.permutation = permutation;
  op.workspace = required(ARG(pBuffer));
  dispatch(context, op);
}

void gather(Context& context, int nnz, ValueType type, const void* y, void* xVal, const int* xInd,
            hipsparseIndexBase_t idxBase) {
  const Gather op{size(ARG(nnz)), type, y, xInd, index_base(ARG(idxBase)), xVal};
  if (op.count == 0) return;
  require_if(true, {ARG(y), ARG(xVal), ARG(xInd)});
  dispatch(context, op);
}

}  // namespace
}  // namespace sparsebridge::impl

using namespace sparsebridge::impl;

hipsparseStatus_t hipsparseXcoosort_bufferSizeExt(hipsparseHandle_t handle, int m, int n, int nnz,
                                                  const int* cooRows, const int* cooCols,
                                                  size_t* pBufferSizeInBytes) {
  return operation(__func__, handle, [&](Context& context) {
    // Sizing does not write to the coordinates.
    const SortCoordinates op =
        checked(m, n, nnz, const_cast<int*>(cooRows), const_cast<int*>(cooCols));
    *required(ARG(pBufferSizeInBytes)) =
        op.entries == 0 ? smallest_workspace : workspace_for_any_route(context, op);
  });
}

hipsparseStatus_t hipsparseXcoosortByRow(hipsparseHandle_t handle, int m, int n, int nnz,
                                         int* cooRows, int* cooCols, int* P, void* pBuffer) {
  return operation(__func__, handle, [&](Context& context) {
    sort(context, checked(m, n, nnz, cooRows, cooCols), /*by_row=*/true, P, pBuffer);
  });
}

hipsparseStatus_t hipsparseXcoosortByColumn(hipsparseHandle_t handle, int m, int n, int nnz,
                                            int* cooRows, int* cooCols, int* P, void* pBuffer) {
  return operation(__func__, handle, [&](Context& context) {
    sort(context, checked(m, n, nnz, cooRows, cooCols), /*by_row=*/false, P, pBuffer);
  });
}

hipsparseStatus_t hipsparseCreateIdentityPermutation(hipsparseHandle_t handle, int n, int* p) {
  return operation(__func__, handle, [&](Context& context) {
    if (size(ARG(n)) > 0) dispatch(context, Identity{n, required(ARG(p))});
  });
}

#define DEFINE_GTHR(P, T)                                                                      \
  hipsparseStatus_t hipsparse##P##gthr(hipsparseHandle_t handle, int nnz, const T* y, T* xVal, \
                                       const int* xInd, hipsparseIndexBase_t idxBase) {        \
    return operation(__func__, handle, [&](Context& context) {                                 \
      gather(context, nnz, value_type_of<T>, y, xVal, xInd, idxBase);                          \
    });                                                                                        \
  }
FOR_EACH_SCALAR(DEFINE_GTHR)
