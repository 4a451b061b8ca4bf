// ELL lies slot by slot and CSR row by row. A block reads a patch of rows and slots in the one
// order and writes it in the other, through shared memory, so that both sides are coalesced.
#include "conversion/divisor.hpp"
#include "conversion/ell.hpp"
#include "kernels/launch.cuh"

namespace sparsebridge::impl {
namespace {

constexpr int patch_items = 4;
constexpr int patch_size = patch_items * tile_threads;

struct Patches {
  Divisor height;
  Divisor width;
  Index across;
  Index count;

  static Patches of(const Matrix& ell) {
    constexpr int run = 32;  // Of rows, whose slots then fill whole lines of memory.
    const Index across = divide_up(ell.entries, patch_size / std::min<Index>(ell.rows, run));
    const auto width = static_cast<int>(divide_up(ell.entries, across));
    const int fitting = patch_size / width;
    const int height = fitting < run ? fitting : fitting / run * run;
    return {Divisor(height), Divisor(width), across, across * divide_up(ell.rows, height)};
  }
};

// A slot of the matrix, and its place in the patch.
struct Cell {
  Index row;
  Index k;
  int place;
  bool exists;
};

// Calls load(cell, index, value) for each slot, and then store with what that left.
template <bool LoadsByRow, class Value, class Load, class Store>
__device__ void move_patches(const Matrix& ell, const Patches& patches, const Load& load,
                             const Store& store) {
  constexpr int padded_size = patch_size + patch_size / 32;
  __shared__ std::array<Index, padded_size> indices;
  __shared__ std::array<Value, padded_size> values;
  const int height = patches.height.value();
  const int width = patches.width.value();
  for (Index patch = block_index(); patch < patches.count; patch += grid_blocks()) {
    const Index strip = patches.across == 1 ? patch : patch / patches.across;
    const auto cell_of = [&](int i, bool by_row) {
      const int outer = by_row ? patches.width.divide(i) : patches.height.divide(i);
      const int row = by_row ? outer : i - outer * height;
      const int k = by_row ? i - outer * width : outer;
      const int place = row * width + k;
      Cell cell{strip * height + row, (patch - strip * patches.across) * width + k,
                place + place / 32, false};
      cell.exists = i < height * width && cell.row < ell.rows && cell.k < ell.entries;
      return cell;
    };
    std::array<Index, patch_items> own_indices{};
    std::array<Value, patch_items> own_values{};
#pragma unroll
    for (int k = 0; k < patch_items; ++k) {
      const Cell cell = cell_of(slot_of(k), LoadsByRow);
      if (cell.exists) load(cell, own_indices[k], own_values[k]);
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < patch_items; ++k) {
      const Cell cell = cell_of(slot_of(k), LoadsByRow);
      if (!cell.exists) continue;
      indices[cell.place] = own_indices[k];
      values[cell.place] = own_values[k];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < patch_items; ++k) {
      const Cell cell = cell_of(slot_of(k), !LoadsByRow);
      if (cell.exists) store(cell, indices[cell.place], values[cell.place]);
    }
  }
}

// Where both sides have 32-bit indices, saying so removes a branch from before each load.
template <bool IsNarrow>
__device__ Matrix as_known(Matrix matrix) {
  if (IsNarrow) {
    matrix.offsets = {matrix.offsets.data};
    matrix.indices = {matrix.indices.data};
  }
  return matrix;
}

template <class Value, bool IsNarrow>
__global__ void __launch_bounds__(tile_threads) csr_to_ell(CsrToEll op, Patches patches) {
  const Matrix csr = as_known<IsNarrow>(op.csr);
  const Matrix ell = as_known<IsNarrow>(op.ell);
  const bool has_values = ell.values.data != nullptr;
  move_patches<true, Value>(
      ell, patches,
      [&](Cell cell, Index& index, Value& value) {
        index = csr.base - 1;
        if (csr.entries == 0) return;
        const Index entry = csr.start(cell.row) + cell.k;
        if (entry >= csr.start(cell.row + 1)) return;
        index = csr.indices[entry];
        if (has_values) value = static_cast<const Value*>(csr.values.data)[entry];
      },
      [&](Cell cell, Index index, Value value) {
        const Index slot = cell.k * ell.rows + cell.row;
        ell.indices.set(slot, index < csr.base ? -1 : index - csr.base + ell.base);
        if (has_values) static_cast<Value*>(ell.values.data)[slot] = value;
      });
}

template <class Value, bool IsNarrow>
__global__ void __launch_bounds__(tile_threads) ell_to_csr(EllToCsr op, Patches patches) {
  const Matrix csr = as_known<IsNarrow>(op.csr);
  const Matrix ell = as_known<IsNarrow>(op.ell);
  const bool has_values = csr.values.data != nullptr;
  move_patches<false, Value>(
      ell, patches,
      [&](Cell cell, Index& index, Value& value) {
        const Index slot = cell.k * ell.rows + cell.row;
        // The offsets are wanted after the barriers.
        if (IsNarrow && cell.k == 0) prefetch_line(static_cast<int*>(csr.offsets.data) + cell.row);
        index = ell.indices[slot];
        if (has_values) value = static_cast<const Value*>(ell.values.data)[slot];
      },
      [&](Cell cell, Index index, Value value) {
        const Index entry = csr.start(cell.row) + cell.k;
        if (index < ell.base || entry >= csr.start(cell.row + 1)) return;
        csr.indices.set(entry, index - ell.base + csr.base);
        if (has_values) static_cast<Value*>(csr.values.data)[entry] = value;
      });
}

}  // namespace

void run(const Device& device, const CsrToEll& op) {
  const Patches patches = Patches::of(op.ell);
  const bool is_narrow = op.csr.is_narrow() && op.ell.is_narrow();
  with_word<Word>(op.ell.values.type, [&]<class Value>(Value) {
    launch(device, is_narrow ? csr_to_ell<Value, true> : csr_to_ell<Value, false>,
           looping_grid(device, patches.count, 256), op, patches);
  });
}

void run(const Device& device, const EllToCsr& op) {
  const Patches patches = Patches::of(op.ell);
  const bool is_narrow = op.csr.is_narrow() && op.ell.is_narrow();
  with_word<Word>(op.csr.values.type, [&]<class Value>(Value) {
    launch(device, is_narrow ? ell_to_csr<Value, true> : ell_to_csr<Value, false>,
           looping_grid(device, patches.count, 256), op, patches);
  });
}

}  // namespace sparsebridge::impl
