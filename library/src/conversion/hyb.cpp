#include "conversion/hyb.hpp"
#include "conversion/checks.hpp"
#include "conversion/ell.hpp"
#include "core/dispatch.hpp"
#include "unified/verify.hpp"

namespace sparsebridge::impl {
namespace {

// The members down to coo_values are a promise to programs that cast the handle.
struct Hyb {
  int rows = 0;
  int columns = 0;
  hipsparseHybPartition_t partition = HIPSPARSE_HYB_PARTITION_AUTO;
  int ell_slots = 0;
  int ell_width = 0;
  int* ell_columns = nullptr;
  void* ell_values = nullptr;
  int coo_entries = 0;
  int* coo_rows = nullptr;
  int* coo_columns = nullptr;
  void* coo_values = nullptr;

  int entries = 0;
  int base = 0;
  ValueType type = no_values;
  Device::Memory memory{};
  std::size_t capacity = 0;
  int device_number = 0;

  [[nodiscard]] Matrix ell() const {
    return ell_matrix(rows, columns, ell_width, base, Indices::of(ell_columns), {ell_values, type});
  }
  [[nodiscard]] Matrix coo() const {
    return {Format::coo,
            rows,
            columns,
            coo_entries,
            base,
            {},
            Indices::of(coo_rows),
            Indices::of(coo_columns),
            {coo_values, type}};
  }

  void carve_arrays(Carver& carver) {
    const auto take = [&](int count, int width) {
      return count == 0 ? nullptr : carver.take<std::byte>(std::size_t{1} * count * width);
    };
    ell_columns = reinterpret_cast<int*>(take(ell_slots, sizeof(int)));
    ell_values = take(ell_slots, type.width);
    coo_rows = reinterpret_cast<int*>(take(coo_entries, sizeof(int)));
    coo_columns = reinterpret_cast<int*>(take(coo_entries, sizeof(int)));
    coo_values = take(coo_entries, type.width);
  }

  // Allocating takes longer than converting, so the memory of `old` is taken over if it suits.
  void allocate(const Device& device, Hyb& old) {
    Carver sizer;
    carve_arrays(sizer);
    (void)hipGetDevice(&device_number);
    if (device_number == old.device_number && sizer.size() <= old.capacity &&
        old.capacity / 2 <= sizer.size()) {
      memory = std::move(old.memory);
      capacity = std::exchange(old, {}).capacity;
    } else {
      capacity = sizer.size();
      memory = device.allocate(capacity);
    }
    Carver carver(memory.get());
    carve_arrays(carver);
  }
};

int ell_width(const Device& device, const Matrix& csr, hipsparseHybPartition_t partition,
              Arg<int> user_width) {
  Index width = (csr.entries - 1) / csr.rows + 1;
  if (partition == HIPSPARSE_HYB_PARTITION_USER) width = user_width.value;
  if (partition == HIPSPARSE_HYB_PARTITION_MAX) width = longest_row(device, csr);
  const Index widest = (2 * csr.entries - 1) / csr.rows + 1;
  if (width > widest) {
    refuse((partition == HIPSPARSE_HYB_PARTITION_USER
                ? "userEllWidth is "
                : "partitionType is MAX, which needs a width of ") +
           std::to_string(width) + ", but the ELL part may be at most " + std::to_string(widest) +
           " wide");
  }
  if (width * csr.rows > largest_index) too_many("ELL slots");
  return static_cast<int>(width);
}

// The old matrix stays until nothing but the device itself can fail.
void to_hyb(Context& context, const CsrArguments& arguments, int base, ValueType type, Hyb& result,
            Arg<int> user_width, Arg<hipsparseHybPartition_t> choice) {
  const Device& device = context.device;
  const Csr narrow = checked_csr(arguments, base);
  Hyb hyb{.rows = narrow.rows,
          .columns = narrow.columns,
          .partition = enumerator(choice, HIPSPARSE_HYB_PARTITION_MAX),
          .base = base,
          .type = type};
  if (hyb.partition == HIPSPARSE_HYB_PARTITION_USER) size(user_width);
  if (has_cells(narrow)) {
    hyb.entries = device.read(narrow.offsets + narrow.rows) - base;
    require_if(hyb.entries != 0, {arguments.values, arguments.indices});
    verify(context, matrix_of(narrow, unknown_entries));
    const Matrix csr = matrix_of(narrow, hyb.entries, type);
    hyb.ell_width = ell_width(device, csr, hyb.partition, user_width);
    hyb.ell_slots = hyb.ell_width * hyb.rows;
    const Counted spill = spilled(device, csr, hyb.ell_width);
    hyb.coo_entries = static_cast<int>(spill.size);
    hyb.allocate(device, result);
    spill.write(hyb.coo());
    context.ran_natively();
    if (hyb.ell_slots > 0) dispatch(context, CsrToEll{csr, hyb.ell()});
  }
  result = std::move(hyb);
}

void from_hyb(Context& context, const Hyb& hyb, int base, ValueType type, Arg<int*> offsets,
              Arg<int*> indices, Arg<void*> values) {
  if (hyb.type != no_values && hyb.type != type) refuse("hybA is a matrix of another precision");
  require_if(hyb.ell().has_cells(), {offsets});
  if (hyb.entries == 0) return write_empty_offsets(context.device, offsets.value, hyb.rows, base);
  const Matrix csr =
      matrix_of({hyb.rows, hyb.columns, base, offsets.value, required(indices), required(values)},
                hyb.entries, type);
  if (hyb.ell_slots > 0) {
    dispatch(context, CountEll{hyb.ell(), csr, nullptr, true});
  } else {
    write_empty_offsets(context.device, offsets.value, hyb.rows, base);
  }
  if (hyb.coo_entries > 0) append_spilled(context.device, hyb.coo(), csr);
  context.ran_natively();
  if (hyb.ell_slots > 0) dispatch(context, EllToCsr{hyb.ell(), csr});
}

}  // namespace
}  // namespace sparsebridge::impl

using namespace sparsebridge::impl;

hipsparseStatus_t hipsparseCreateHybMat(hipsparseHybMat_t* hybA) {
  return create<Hyb>(__func__, ARG(hybA));
}

hipsparseStatus_t hipsparseDestroyHybMat(hipsparseHybMat_t hybA) {
  return destroy<Hyb>(__func__, ARG(hybA));
}

#define DEFINE_HYB(P, T)                                                                           \
  hipsparseStatus_t hipsparse##P##csr2hyb(                                                         \
      hipsparseHandle_t handle, int m, int n, hipsparseMatDescr_t descrA, const T* csrSortedValA,  \
      const int* csrSortedRowPtrA, const int* csrSortedColIndA, hipsparseHybMat_t hybA,            \
      int userEllWidth, hipsparseHybPartition_t partitionType) {                                   \
    return operation(__func__, handle, [&](Context& context) {                                     \
      to_hyb(context,                                                                              \
             {ARG(m), ARG(n), ARG(csrSortedRowPtrA), ARG(csrSortedColIndA), ARG(csrSortedValA)},   \
             index_base(ARG(descrA)), value_type_of<T>, object<Hyb>(ARG(hybA)), ARG(userEllWidth), \
             ARG(partitionType));                                                                  \
    });                                                                                            \
  }                                                                                                \
  hipsparseStatus_t hipsparse##P##hyb2csr(hipsparseHandle_t handle, hipsparseMatDescr_t descrA,    \
                                          hipsparseHybMat_t hybA, T* csrSortedValA,                \
                                          int* csrSortedRowPtrA, int* csrSortedColIndA) {          \
    return operation(__func__, handle, [&](Context& context) {                                     \
      from_hyb(context, object<Hyb>(ARG(hybA)), index_base(ARG(descrA)), value_type_of<T>,         \
               ARG(csrSortedRowPtrA), ARG(csrSortedColIndA), ARG(csrSortedValA));                  \
    });                                                                                            \
  }
FOR_EACH_SCALAR(DEFINE_HYB)
