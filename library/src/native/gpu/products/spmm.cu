// Chooses the kernels of a native SpMV or SpMM. CSR has the fastest, so where the result is wide
// enough to repay it, COO is given offsets and a transpose is made first.
#include "native/gpu/products/spmm.hpp"

#include "native/gpu/products/spmm_csr.cuh"
#include "native/gpu/products/spmm_sorted.hpp"
#include "native/gpu/sort/conditional.hpp"
#include "native/primitives/gpu/row_reduction.cuh"
#include "ops/row_order.hpp"

namespace sparsebridge::impl {
namespace {

enum class Method {
  tiles,       // Untransposed CSR.
  compressed,  // COO that is given offsets, if its rows are in order.
  sorted,      // On a copy in CSR.
  coo,         // Atomically.
  transposed,  // Atomically.
  rows         // Any other untransposed matrix.
};

bool can_compress(const SpMM& op) {
  const Matrix& coo = op.sparse.stored;
  return coo.format == Format::coo && !op.sparse.is_transposed && coo.fits_int() &&
         coo.indices.stride == 1 && op.input_fits_int();
}

Method method_of(const SpMM& op) {
  // Below these, the launches and passes cost more than they save.
  constexpr Index least_compressed_terms = 1 << 21;
  constexpr Index least_compressed_columns = 2;
  const Matrix& sparse = op.sparse.stored;
  if (!op.sparse.is_transposed && sparse.format != Format::coo)
    return sparse.format == Format::csr && op.input_fits_int() ? Method::tiles : Method::rows;
  if (op.must_sort() && !can_sort_into_rows(op)) {
    not_supported(
        "a reproducible product with COO or a transpose takes fewer than 2^31 - 1 rows, columns "
        "and entries");
  }
  if (op.must_sort() || (op.repays_transposing() && can_sort_into_rows(op))) return Method::sorted;
  if (sparse.format != Format::coo) return Method::transposed;
  const bool repays = op.output.columns >= least_compressed_columns &&
                      sparse.nnz >= least_compressed_terms / op.output.columns;
  return repays && can_compress(op) ? Method::compressed : Method::coo;
}

// The members of a batch that have matrices of their own are multiplied one by one, but for CSR.
bool takes_whole_batch(Method method, const SpMM& op) {
  return method == Method::tiles || (method == Method::sorted && op.batch.shares_matrix());
}

bool is_one_vector(const SpMM& op) {
  return op.output.columns == 1 && op.batch.count == 1 && op.input.view().place_of(1, 0) == 1;
}

LineTiles take_tiles(Carver& carver, const Device& device, const SpMM& op) {
  return {carver,
          op.sparse.stored,
          is_one_vector(op) ? reduced_shape(op.compute_type.width) : dense_tile_shape(device, op),
          {op.batch.count, op.batch.offsets}};
}

std::size_t scratch_size(const SpMM& op, const LineTiles& tiles) {
  return is_one_vector(op) ? vector_scratch_size(op, tiles) : dense_scratch_size(op, tiles);
}

void multiply_in(const LineTiles& tiles, const Device& device, const SpMM& op) {
  is_one_vector(op) ? multiply_vector(device, op, tiles) : multiply_dense(device, op, tiles);
}

// The same product with CSR, whose offsets are taken from the carver.
SpMM with_offsets(Carver& carver, SpMM op) {
  const Matrix coo = op.sparse.stored;
  op.sparse.stored = csr_matrix(coo.rows, coo.columns, coo.nnz, coo.base,
                                carver.take_indices(coo.rows + 1, false), coo.indices, coo.values);
  op.workspace = carver.rest();
  return op;
}

std::size_t csr_size(const Device& device, const SpMM& op) {
  Carver carver;
  const LineTiles tiles = take_tiles(carver, device, op);
  return carver.size() + scratch_size(op, tiles);
}

std::size_t size_for(Method method, const Device& device, const SpMM& batch) {
  const SpMM op = takes_whole_batch(method, batch) ? batch : batch.member(0);
  Carver carver;
  if (method == Method::compressed) {
    carver.take<Index>(1);
    const SpMM compressed = with_offsets(carver, op);
    return carver.size() + csr_size(device, compressed);
  }
  if (method == Method::sorted) {
    const SortedProduct sorted(carver, op);
    return carver.size() +
           std::max(sorted.scratch_size(device), workspace_size(device, sorted.product()));
  }
  if (method == Method::tiles) return csr_size(device, op);
  if (method == Method::coo) return coo_scratch_size(op);
  return method == Method::transposed ? transposed_scratch_size(op) : 0;
}

void multiply_csr(const Device& device, SpMM op) {
  Carver carver(op.workspace);
  const LineTiles tiles = take_tiles(carver, device, op);
  op.workspace = carver.rest();
  tiles.find(device);
  multiply_in(tiles, device, op);
}

// If the rows are out of order, the offsets stay 0, so every row is empty in either base. That
// product only scales the result, and the kernel for any order then adds the terms.
void multiply_compressed(const Device& device, const SpMM& op) {
  Carver carver(op.workspace);
  Index* const falls = carver.take<Index>(1);
  const SpMM compressed = with_offsets(carver, op);
  const Condition is_unordered{reinterpret_cast<const int*>(falls)};
  device.zero_between(falls, compressed.workspace);
  count_out_of_order(device, op.sparse.stored, RowOrder::grouped, falls);
  run_if(Condition{}.unless(is_unordered), device,
         CooToCsr{op.sparse.stored, compressed.sparse.stored});
  multiply_csr(device, compressed);
  add_coo_product(device, op, is_unordered);
}

void multiply_part(Method method, const Device& device, const SpMM& op) {
  if (method == Method::tiles) return multiply_csr(device, op);
  if (method == Method::compressed) return multiply_compressed(device, op);
  if (method == Method::rows) return multiply_by_rows(device, op);
  if (method == Method::sorted) {
    const auto sorted = carve<SortedProduct>(op.workspace, op);
    sorted.fill(device);
    return run(device, sorted.product());
  }
  scale(device, op.beta, op.output);
  method == Method::coo ? add_coo_product(device, op) : add_transposed_product(device, op);
}

// It keeps the tiles, and for COO the offsets.
class TiledPlan : public Plan<SpMM> {
 public:
  TiledPlan(const Device& device, const SpMM& op)
      : memory_(device.allocate(size_of_layout<Found>(device, op))),
        found_(carve<Found>(memory_.get(), device, op)) {
    if (op.sparse.stored.format == Format::coo)
      impl::run(device, CooToCsr{op.sparse.stored, found_.product.sparse.stored});
    found_.tiles.find(device);
    if (op.analysis_may_wait) found_.tiles.look_for_cut_rows(device);
  }

  void run(Context& context, const SpMM& given) override {
    SpMM op = given;
    op.sparse.stored = found_.product.sparse.stored.with_values(given.sparse.stored.values);
    const bool needs_scratch = op.workspace == nullptr;
    const CallScratch scratch(context.device, needs_scratch ? scratch_size(op, found_.tiles) : 0,
                              true);
    if (needs_scratch) op.workspace = scratch.get();
    multiply_in(found_.tiles, context.device, op);
  }

 private:
  struct Found {
    SpMM product;  // With CSR.
    LineTiles tiles;

    Found(Carver& carver, const Device& device, const SpMM& op)
        : product(op.sparse.stored.format == Format::coo ? with_offsets(carver, op) : op),
          tiles(take_tiles(carver, device, product)) {}
  };

  Device::Memory memory_;
  Found found_;
};

}  // namespace

std::size_t workspace_size(const Device& device, const SpMM& op) {
  const std::size_t bytes = size_for(method_of(op), device, op);
  if (!can_compress(op) || op.batch.count > 1) return bytes;
  // Once COO has been preprocessed, the kernels for CSR may run in this workspace.
  Carver in_plan;
  return std::max(bytes, csr_size(device, with_offsets(in_plan, op)));
}

void run(const Device& device, const SpMM& op) {
  const Method method = method_of(op);
  if (takes_whole_batch(method, op)) return multiply_part(method, device, op);
  for (int number = 0; number < op.batch.count; ++number)
    multiply_part(method, device, op.member(number));
}

PlanFor<SpMM> analyse(const Device& device, const SpMM& op) {
  const bool has_tiles =
      method_of(op) == Method::tiles || (op.has_ordered_rows && can_compress(op));
  return has_tiles ? std::make_unique<TiledPlan>(device, op) : nullptr;
}

}  // namespace sparsebridge::impl
