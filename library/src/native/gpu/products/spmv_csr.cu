// SpMV with CSR: the sum of each row's products. The matrix is read side by side, once, and marked
// so, which leaves the caches to x. A thread has six or eight elements of x in flight at once.
#include "native/gpu/products/result_writer.cuh"
#include "native/gpu/products/spmm_csr.cuh"
#include "native/primitives/gpu/row_reduction.cuh"

namespace sparsebridge::impl {
namespace {

template <class P>
struct Products {
  using Value = typename P::Sum;
  static constexpr int items = reduced_items(sizeof(Value));
  static constexpr int wanted_blocks = sizeof(Value) > sizeof(double) ? 4 : 8;

  SpmmOperands<P> op;

  __device__ ReducedItems<Value> operator()(const LineTile& tile) const {
    const LowWords indices(op.sparse.indices, tile.first);
    const auto* const values = op.values + tile.first;
    std::array<unsigned, items> columns;
    std::array<typename P::Sparse, items> factors;
#pragma unroll
    for (int k = 0; k < items; ++k) {
      columns[k] = load_once(&indices[tile.slot_or_last(k)]);
      factors[k] = load_once(values + tile.slot_or_last(k));
    }
    // Keeps the loads above together. Without it, the compiler finishes one entry at a time.
    sync_warp();
    std::array<typename P::Dense, items> elements;
#pragma unroll
    for (int k = 0; k < items; ++k) elements[k] = op.input.values[columns[k] - op.sparse.base];
    sync_warp();
    ReducedItems<Value> products;
#pragma unroll
    for (int k = 0; k < items; ++k) products[k] = op.product(factors[k], elements[k]);
    return products;
  }
};

}  // namespace

std::size_t vector_scratch_size(const SpMM& op, const LineTiles& tiles) {
  std::size_t bytes = 0;
  with_precision(op,
                 [&]<class P>(P) { bytes = size_of_layout<RowReduction<typename P::Sum>>(tiles); });
  return bytes;
}

void multiply_vector(const Device& device, const SpMM& op, const LineTiles& tiles) {
  with_precision(op, [&]<class P>(P) {
    using T = typename P::Sum;
    reduce_tiles_of_rows<SumReducer<T>>(device, carve<RowReduction<T>>(op.workspace, tiles),
                                        Products<P>{SpmmOperands<P>(op)}, ResultWriter<P>(op));
  });
}

}  // namespace sparsebridge::impl
