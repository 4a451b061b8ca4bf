// SpGEMM for what the hash tables do not suit. Every product of two entries is written as a
// triplet, and the triplets are assembled. That spreads even one huge row over the whole device. It
// takes a band of rows at a time, which bounds its memory.
#include "native/gpu/spgemm/by_sorting.hpp"

#include "core/workspace.hpp"
#include "for_each.cuh"
#include "native/portable/assembly.cuh"
#include "native/primitives/arithmetic.cuh"
#include "ops/arrays.hpp"
#include "scan.hpp"

namespace sparsebridge::impl {
namespace {

// Numbers the terms: those of the product by A's entries, and those of D as they lie.
struct Numbering {
  SpGemmOperands operands;
  const Index* products_before;  // For each entry of A, and the end.

  [[nodiscard]] __device__ Index first_product(Index row) const {
    return products_before[operands.a.start(row)];
  }
  [[nodiscard]] __device__ Index first_addend(Index row) const {
    return operands.addend.nnz == 0 ? 0 : operands.addend.start(row);
  }
  [[nodiscard]] __device__ Index before(Index row) const {
    return first_product(row) + first_addend(row);
  }
};

struct Band {
  Index first_row = 0;
  Index rows = 0;
  Index terms = 0;
};

struct TripletLayout {
  Matrix coo;

  TripletLayout(Carver& carver, const Band& band, Index columns, ValueType type)
      : coo(coo_matrix(band.rows, columns, band.terms, 0, {})) {
    const bool is_int64 = std::max(band.rows, columns) > int_max;
    coo.row_indices = carver.take_indices(band.terms, is_int64);
    coo.indices = carver.take_indices(band.terms, is_int64);
    coo.values = carver.take_values(band.terms, type);
  }
};

// With null values it writes the pattern alone.
template <class T>
void write_triplets(const Device& device, const Numbering& numbering, const Band& band,
                    const Matrix& coo, KernelScalar<T> alpha, KernelScalar<T> beta) {
  for_each(device, band.terms, [=] __device__(Index i) {
    const Matrix& a = numbering.operands.a;
    const Matrix& b = numbering.operands.b;
    const Matrix& addend = numbering.operands.addend;
    const Index end_row = band.first_row + band.rows;
    const Index product = numbering.first_product(band.first_row) + i;
    const Index past_products = product - numbering.first_product(end_row);
    T* const values = static_cast<T*>(coo.values.data);
    if (past_products >= 0) {
      const Index entry = numbering.first_addend(band.first_row) + past_products;
      coo.row_indices.set(i, addend.line_of(entry) - band.first_row);
      coo.indices.set(i, addend.column_of(entry));
      if (values != nullptr)
        values[i] = beta.get() * static_cast<const T*>(addend.values.data)[entry];
      return;
    }
    const Index left = first_where(
        a.nnz, [&](Index entry) { return numbering.products_before[entry + 1] > product; });
    const Index right = b.start(a.column_of(left)) + product - numbering.products_before[left];
    coo.row_indices.set(i, a.line_of(left) - band.first_row);
    coo.indices.set(i, b.column_of(right));
    if (values != nullptr)
      values[i] = alpha.get() * static_cast<const T*>(a.values.data)[left] *
                  static_cast<const T*>(b.values.data)[right];
  });
}

// As many rows as have at most `most_terms`, and at least one.
Band band_from(const Device& device, const Numbering& numbering, Index first_row,
               Index most_terms) {
  const Device::Memory memory = device.borrow(sizeof(Band));
  auto* const band = static_cast<Band*>(memory.get());
  for_each(device, 1, [=] __device__(Index) {
    const auto terms_of = [&](Index rows) {
      return numbering.before(first_row + rows) - numbering.before(first_row);
    };
    const Index rows = 1 + first_where(numbering.operands.a.rows - first_row - 1,
                                       [&](Index more) { return terms_of(more + 2) > most_terms; });
    *band = {first_row, rows, terms_of(rows)};
  });
  return device.read(band);
}

// Calls write(band, its triplets, their assembly, the entries before it) for each band.
template <class Write>
void for_each_band(const Device& device, const SpGemmOperands& operands, Coefficient alpha,
                   Coefficient beta, const Write& write) {
  constexpr Index terms_per_processor = 1 << 18;
  const ValueType type = operands.a.values.type;
  const Borrowed<ScannedArray<Index>> products_before(device, operands.a.nnz + 1);
  number_products(device, operands, products_before);
  const Numbering numbering{operands, products_before.data()};
  Index entries = 0;
  for (Band band; band.first_row + band.rows < operands.a.rows;) {
    band = band_from(device, numbering, band.first_row + band.rows,
                     terms_per_processor * device.processors());
    const Borrowed<TripletLayout> triplets(device, band, operands.b.columns, type);
    // A pattern reads no values, so the instance of any type will do.
    with_arithmetic(type == no_values ? value_type_of<float> : type, [&]<class T>(T) {
      write_triplets(device, numbering, band, triplets.coo, KernelScalar<T>(alpha),
                     KernelScalar<T>(beta));
    });
    const Assembly rows(device, triplets.coo);
    write(band, triplets.coo, rows, entries);
    entries += rows.nnz();
  }
}

}  // namespace

void number_products(const Device& device, const SpGemmOperands& operands,
                     const ScannedArray<Index>& products_before) {
  Index* const lengths = products_before.data();
  for_each(device, operands.a.nnz + 1, [=] __device__(Index entry) {
    const Index row = entry < operands.a.nnz ? operands.a.column_of(entry) : -1;
    lengths[entry] = row < 0 ? 0 : operands.b.start(row + 1) - operands.b.start(row);
  });
  products_before.scan(device, operands.a.nnz + 1);
}

void run_by_sorting(const Device& device, const SpGemmSymbolic& op) {
  for_each_band(
      device, op.operands, Coefficient::zero(), Coefficient::zero(),
      [&](const Band& band, const Matrix& coo, const Assembly& rows, Index before) {
        const ScratchIndices unwanted(device, rows.nnz(), true);
        const Indices offsets{op.offsets + band.first_row, true};
        rows.write(device,
                   {coo, csr_matrix(band.rows, coo.columns, rows.nnz(), 0, offsets, unwanted.array),
                    SPARSEBRIDGE_COMBINE_SUM});
        copy_indices(device, offsets, offsets, band.rows + 1, before);
      });
}

void run_by_sorting(const Device& device, const SpGemmNumeric& op) {
  const Matrix& output = op.output;
  for_each_band(device, op.operands, op.alpha, op.beta,
                [&](const Band& band, const Matrix& coo, const Assembly& rows, Index before) {
                  if (before + rows.nnz() > output.nnz)
                    refuse("the result has more entries than its counting call found");
                  const ScratchIndices unwanted(device, band.rows + 1, true);
                  rows.write(device, {coo,
                                      csr_matrix(band.rows, coo.columns, rows.nnz(), output.base,
                                                 unwanted.array, output.indices.from(before),
                                                 output.values.from(before)),
                                      SPARSEBRIDGE_COMBINE_SUM});
                });
}

}  // namespace sparsebridge::impl
