#include "core/descriptors.hpp"

#include "core/arguments.hpp"

using namespace sparsebridge::impl;

hipsparseStatus_t hipsparseCreateMatDescr(hipsparseMatDescr_t* descrA) {
  return create<MatrixDescriptor>(__func__, ARG(descrA));
}

hipsparseStatus_t hipsparseDestroyMatDescr(hipsparseMatDescr_t descrA) {
  return destroy<MatrixDescriptor>(__func__, ARG(descrA));
}

hipsparseStatus_t hipsparseCopyMatDescr(hipsparseMatDescr_t dest, hipsparseMatDescr_t src) {
  return guarded(__func__,
                 [&] { object<MatrixDescriptor>(ARG(dest)) = object<MatrixDescriptor>(ARG(src)); });
}

#define DEFINE_PROPERTY(Name, Type, member, parameter, last)                            \
  hipsparseStatus_t hipsparseSetMat##Name(hipsparseMatDescr_t descrA, Type parameter) { \
    return guarded(__func__, [&] {                                                      \
      object<MatrixDescriptor>(ARG(descrA)).member = enumerator(ARG(parameter), last);  \
    });                                                                                 \
  }                                                                                     \
  Type hipsparseGetMat##Name(hipsparseMatDescr_t descrA) {                              \
    return descrA == nullptr ? MatrixDescriptor{}.member                                \
                             : static_cast<const MatrixDescriptor*>(descrA)->member;    \
  }

DEFINE_PROPERTY(Type, hipsparseMatrixType_t, type, type, HIPSPARSE_MATRIX_TYPE_TRIANGULAR)
DEFINE_PROPERTY(FillMode, hipsparseFillMode_t, fill_mode, fillMode, HIPSPARSE_FILL_MODE_UPPER)
DEFINE_PROPERTY(DiagType, hipsparseDiagType_t, diagonal, diagType, HIPSPARSE_DIAG_TYPE_UNIT)
DEFINE_PROPERTY(IndexBase, hipsparseIndexBase_t, base, base, HIPSPARSE_INDEX_BASE_ONE)

hipsparseStatus_t hipsparseCreatePruneInfo(pruneInfo_t* info) {
  return create<pruneInfo>(__func__, ARG(info));
}

hipsparseStatus_t hipsparseDestroyPruneInfo(pruneInfo_t info) {
  return destroy<pruneInfo>(__func__, ARG(info));
}

hipsparseStatus_t hipsparseCreateCsru2csrInfo(csru2csrInfo_t* info) {
  return create<csru2csrInfo>(__func__, ARG(info));
}

hipsparseStatus_t hipsparseDestroyCsru2csrInfo(csru2csrInfo_t info) {
  return destroy<csru2csrInfo>(__func__, ARG(info));
}
