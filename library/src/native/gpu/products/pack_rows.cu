// A block turns a patch that is up to a cache line wide. Its threads read down the columns side by
// side, and gather a chunk each into shared memory. They then write along the rows, so both sides
// move whole cache lines.
#include "native/gpu/products/pack_rows.hpp"

#include <bit>

#include "native/primitives/arithmetic.cuh"
#include "native/primitives/gpu/chunk.cuh"

namespace sparsebridge::impl {
namespace {

constexpr int thread_chunks = 4;
constexpr int patch_bits = 10;
constexpr int widest_patch = 8;  // In chunks.
static_assert(1 << patch_bits == thread_chunks * tile_threads);

// A patch is 2^chunk_bits chunks wide. One copy has this many across and down.
struct Patches {
  int chunk_bits;
  Index across;
  Index down;

  [[nodiscard]] EVERYWHERE int row_bits() const { return patch_bits - chunk_bits; }
};

template <class T>
__global__ void __launch_bounds__(tile_threads)
    pack_patches(DenseView<const T> from, Index stride, PackedRows to, Patches patches,
                 Index first_block) {
  constexpr int length = chunk_bytes / sizeof(T);
  using Moved = Chunk<T, length>;
  __shared__ std::array<Moved, (1 << patch_bits) + widest_patch> patch;
  const Index block = first_block + block_index();
  const Index stripe = block / patches.across;
  const Index copy = stripe / patches.down;
  const Index top = (stripe - copy * patches.down) << patches.row_bits();
  const Index left = ((block - stripe * patches.across) << patches.chunk_bits) * length;
  const int rows = Tile::at(0, 1 << patches.row_bits(), to.dense.rows - top).count;
  const int columns = Tile::at(0, length << patches.chunk_bits, to.dense.columns - left).count;
  // A gap after each column of chunks spreads a row over the banks.
  const auto place = [&](int row, int chunk) {
    return (chunk << patches.row_bits()) + (chunk * widest_patch >> patches.chunk_bits) + row;
  };

  const T* const source = &from(top, left) + copy * stride;
#pragma unroll
  for (int i = 0; i < thread_chunks; ++i) {
    const int row = slot_of(i) & ((1 << patches.row_bits()) - 1);
    const int chunk = slot_of(i) >> patches.row_bits();
    Moved gathered{};
#pragma unroll
    for (int k = 0; k < length; ++k) {
      const int column = chunk * length + k;
      if (row < rows && column < columns)
        gathered.elements[k] = source[row + column * from.column_step];
    }
    patch[place(row, chunk)] = gathered;
  }
  __syncthreads();
  T* const target =
      static_cast<T*>(to.dense.values.data) + copy * to.stride + to.dense.place_of(top, left);
#pragma unroll
  for (int i = 0; i < thread_chunks; ++i) {
    const int row = slot_of(i) >> patches.chunk_bits;
    const int chunk = slot_of(i) & ((1 << patches.chunk_bits) - 1);
    if (row < rows && chunk * length < columns)
      reinterpret_cast<Moved*>(target + row * to.dense.leading)[chunk] = patch[place(row, chunk)];
  }
}

}  // namespace

void pack_rows(const Device& device, const Matrix& from, Index stride, const PackedRows& to) {
  const Index chunks = to.dense.leading * from.values.type.width / chunk_bytes;
  const int bits = std::countr_zero(std::bit_ceil<unsigned>(std::min<Index>(chunks, widest_patch)));
  const Patches patches{bits, divide_up(chunks, 1 << bits),
                        divide_up(from.rows, 1 << (patch_bits - bits))};
  with_word<Word>(from.values.type, [&]<class T>(T) {
    launch_in_slices(device, pack_patches<T>, patches.across * patches.down * to.copies,
                     DenseView<const T>(from), stride, to, patches);
  });
}

}  // namespace sparsebridge::impl
