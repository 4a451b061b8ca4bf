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

// The kernels for tiles reach a row of the input by a 32-bit number and a 32-bit distance.
bool suits_tiles(const SpMM& op) {
  const Matrix input = op.input.view();
  return input.rows < int_max && input.place_of(1, 0) * input.values.type.width <= int_max;
}

bool can_compress(const SpMM& op) {
  const Matrix& coo = op.sparse.stored;
  return coo.format == Format::coo && !op.sparse.is_transposed && coo.fits_int() &&
         coo.indices.stride == 1 && suits_tiles(op);
}

// Whether threads would add to one element of the result in any order.
bool scatters(const SpMM& op) {
  return op.sparse.is_transposed || op.sparse.stored.format == Format::coo;
}

Method method_of(const SpMM& op) {
  // Below these, the launches and passes cost more than they save.
  constexpr Index least_compressed_terms = 1 << 21;
  constexpr Index least_compressed_columns = 2;
  const Matrix& sparse = op.sparse.stored;
  if (!scatters(op))
    return sparse.format == Format::csr && suits_tiles(op) ? Method::tiles : Method::rows;
  if (op.repays_transposing() && can_sort_into_rows(op)) return Method::sorted;
  if (sparse.format != Format::coo) return Method::transposed;
  const bool repays = op.output.columns >= least_compressed_columns &&
                      sparse.nnz >= least_compressed_terms / op.output.columns;
  return repays && can_compress(op) ? Method::compressed : Method::coo;
}

// The members of a batch that have matrices of their own are multiplied one by one, but for CSR.
template <class Body>
void for_each_part(const SpMM& op, Method method, const Body& body) {
  const bool shares_matrix = op.batch.offsets == 0 && op.batch.entries == 0;
  if (method == Method::tiles || (method == Method::sorted && shares_matrix)) return body(op);
  for (int number = 0; number < op.batch.count; ++number) body(op.member(number));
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

std::size_t size_for(Method method, const Device& device, const SpMM& op) {
  Carver carver;
  std::size_t rest = 0;
  if (method == Method::tiles) {
    rest = scratch_size(op, take_tiles(carver, device, op));
  } else if (method == Method::compressed) {
    carver.take<Index>(1);
    rest = size_for(Method::tiles, device, with_offsets(carver, op));
  } else if (method == Method::sorted) {
    const SortedProduct sorted(carver, op);
    rest = std::max(sorted.scratch_size(device), workspace_size(device, sorted.product()));
  } else {
    return method == Method::rows  ? 0
           : method == Method::coo ? coo_scratch_size(op)
                                   : transposed_scratch_size(op);
  }
  return carver.size() + rest;
}

std::size_t size_of_parts(Method method, const Device& device, const SpMM& op) {
  SpMM first = op;
  first.batch.count = std::min(op.batch.count, 2);
  std::size_t bytes = 0;
  for_each_part(first, method, [&](const SpMM& part) {
    bytes = size_for(method, device, part.batch.count > 1 ? op : part);
  });
  return bytes;
}

void multiply_csr(const Device& device, SpMM op) {
  Carver carver(op.workspace);
  const LineTiles tiles = take_tiles(carver, device, op);
  op.workspace = carver.rest();
  tiles.find(device);
  multiply_in(tiles, device, op);
}

// If the rows are out of order, the offsets stay those of an empty matrix. That product scales the
// result, and the kernel for any order then adds the terms.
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
      impl::run(device, CooToCsr{op.sparse.stored, found_.csr});
    found_.tiles.find(device);
    if (op.analysis_may_wait) found_.tiles.look_for_cut_rows(device);
  }

  void run(Context& context, const SpMM& given) override {
    SpMM op = given;
    op.sparse.stored = found_.csr.with_values(given.sparse.stored.values);
    const bool needs_scratch = op.workspace == nullptr;
    const CallScratch scratch(context.device, needs_scratch ? scratch_size(op, found_.tiles) : 0,
                              true);
    if (needs_scratch) op.workspace = scratch.get();
    multiply_in(found_.tiles, context.device, op);
  }

 private:
  struct Found {
    Matrix csr;
    LineTiles tiles;

    Found(Carver& carver, const Device& device, const SpMM& op)
        : Found(carver, device,
                op.sparse.stored.format == Format::coo ? with_offsets(carver, op) : op, 0) {}
    Found(Carver& carver, const Device& device, const SpMM& op, int)
        : csr(op.sparse.stored), tiles(take_tiles(carver, device, op)) {}
  };

  Device::Memory memory_;
  Found found_;
};

}  // namespace

std::size_t workspace_size(const Device& device, const SpMM& op) {
  const std::size_t bytes = size_of_parts(method_of(op), device, op);
  if (!can_compress(op) || op.batch.count > 1) return bytes;
  Carver for_plan;
  return std::max(bytes, size_for(Method::tiles, device, with_offsets(for_plan, op)));
}

void run(const Device& device, const SpMM& given) {
  SpMM op = given;
  Method method = method_of(op);
  // The mode may have been set after the size query, so its sort takes scratch memory.
  const bool must_sort = op.is_always_reproducible && scatters(op) && method != Method::sorted;
  if (must_sort && !can_sort_into_rows(op))
    not_supported(
        "a reproducible product with COO or a transpose takes fewer than 2^31 - 1 rows, columns "
        "and entries");
  if (must_sort) method = Method::sorted;
  const CallScratch scratch(device, must_sort ? size_of_parts(method, device, op) : 0, true);
  if (must_sort) op.workspace = scratch.get();
  for_each_part(op, method, [&](const SpMM& part) { multiply_part(method, device, part); });
}

PlanFor<SpMM> analyse(const Device& device, const SpMM& op) {
  const bool has_tiles =
      method_of(op) == Method::tiles || (op.has_ordered_rows && can_compress(op));
  return has_tiles ? std::make_unique<TiledPlan>(device, op) : nullptr;
}

}  // namespace sparsebridge::impl
