// The block rows that do not fit a window. Most matrices have few or none, so the kernels that take
// them are told which tiles to look at.
#pragma once

#include "core/workspace.hpp"
#include "native/gpu/blocks/block_rows.cuh"

namespace sparsebridge::impl {

inline constexpr int longest_windowed_row = tile_size;

// Tiles of entries, or of blocks. It may hold some that were not added, since far tiles share a
// bit. Without bits, it holds all.
struct TileSet {
  static constexpr int words = 2048;

  unsigned* bits = nullptr;

  __device__ void add(int first, int end) const {
    const int last = (end - 1) / tile_size;
    for (int tile = first / tile_size; tile <= last; tile = (tile | 31) + 1) {
      const unsigned through_last = ~0U >> max((tile | 31) - last, 0);
      atomicOr(&bits[tile / 32 % words], ~0U << tile % 32 & through_last);
    }
  }
  [[nodiscard]] __device__ bool holds(int position) const {
    const int tile = position / tile_size;
    return bits == nullptr || (bits[tile / 32 % words] >> tile % 32 & 1U) != 0;
  }
};

// By default every block row counts as long, which is for blocks that are too large for windows.
struct LongRows {
  int* any = nullptr;
  TileSet entries;
  TileSet blocks;  // Only a fill knows these, and adds them itself.

  [[nodiscard]] __device__ bool exist() const { return any == nullptr || *any != 0; }

  template <class I>
  __device__ void add(const BlockRows<I>& matrix, int block_row) const {
    *any = 1;
    entries.add(matrix.entries_of(block_row).first, matrix.entries_of(block_row).end());
  }

  template <class I>
  [[nodiscard]] __device__ bool has(const BlockRows<I>& matrix, int block_row) const {
    return entries.bits == nullptr || matrix.entries_of(block_row).count > longest_windowed_row;
  }

  // Calls body(tile, row_of) on this block's share of the tiles that have entries of long rows.
  template <class I, class Body>
  __device__ void for_each_located_tile(const BlockRows<I>& matrix, const Body& body) const {
    __shared__ std::array<int, tile_size> row_of;
    for_each_tile(tile_size, matrix.csr.entries(), [&](Tile tile) {
      if (!entries.holds(tile.first)) return;
      matrix.locate(tile, row_of.data());
      body(tile, row_of);
    });
  }
};

// The memory of LongRows, as the last part of a layout.
class LongRowsLayout {
 public:
  explicit LongRowsLayout(Carver& carver) : memory_(carver.take<Memory>(1)) {}

  // Clears it together with what lies before it, from `first` on.
  [[nodiscard]] LongRows cleared_from(const Device& device, void* first) const {
    device.zero(first, reinterpret_cast<char*>(memory_ + 1) - static_cast<char*>(first));
    return {&memory_->any, {memory_->entries.data()}, {memory_->blocks.data()}};
  }

 private:
  struct Memory {
    int any;
    std::array<unsigned, TileSet::words> entries;
    std::array<unsigned, TileSet::words> blocks;
  };

  Memory* memory_;
};

}  // namespace sparsebridge::impl
