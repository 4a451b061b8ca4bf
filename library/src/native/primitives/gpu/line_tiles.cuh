// The rows of CSR cut into tiles of equal work, however long or empty the rows are. Each entry is
// an item, and so is the end of each row, and the tiles start at equal distances among the items.
#pragma once

#include "core/workspace.hpp"
#include "for_each.cuh"
#include "native/primitives/gpu/low_words.cuh"
#include "native/primitives/gpu/run_labels.cuh"

namespace sparsebridge::impl {

struct LineTile {
  Index first_row;
  int ended;  // The rows that end in it. One more may have entries there.
  Index first;
  int count;

  // Loads for a slot past the end take the last one, since a load under a condition would wait for
  // the one before it. The tile has entries.
  [[nodiscard]] __device__ int slot_or_last(int k) const { return min(slot_of(k), count - 1); }
};

// The slot at which each row of a tile starts, up to row `ended`. It is not for a first row that
// starts in an earlier tile.
struct RowStarts {
  LowWords offsets;
  unsigned first;

  __device__ int operator[](int row) const { return static_cast<int>(offsets[row] - first); }
};

// A tile that would start within the first `slack` entries of a row starts with that row instead.
// So short rows stay whole, and a tile has up to spacing + slack items. If that is as near, it
// starts at a multiple of `row_group` rows, which is a power of two. The slack is less than the
// spacing.
struct TileShape {
  int spacing = tile_size;
  int slack = 0;
  int row_group = 1;
  int row_items = 1;  // What the end of a row counts for. It is less than the spacing.
};

// The members of a batch, and the elements between their offsets. With 0 they share their tiles.
struct OffsetsBatch {
  int count = 1;
  Index stride = 0;
};

class LineTiles {
 public:
  // Any other format than CSR has no tiles.
  LineTiles(Carver& carver, const Matrix& matrix, TileShape shape = {}, OffsetsBatch batch = {})
      : offsets_(matrix.offsets),
        base_(matrix.base),
        rows_(matrix.rows),
        count_(matrix.format == Format::csr
                   ? divide_up(rows_ * shape.row_items + matrix.nnz, shape.spacing)
                   : 0),
        shape_(shape),
        batch_(batch.stride == 0 ? OffsetsBatch{} : batch),
        starts_(carver.take<Start>((count_ + 1) * batch_.count)),
        tiles_before_(carver.take<int>((count_ + 1) * batch_.count)) {}

  // Once, before any kernel reads a tile.
  void find(const Device& device) const;
  // After that, for tiles that serve many calls. It waits.
  void look_for_cut_rows(const Device& device);
  [[nodiscard]] bool may_cut_rows() const { return may_cut_rows_; }

  [[nodiscard]] EVERYWHERE Index count() const { return count_; }
  [[nodiscard]] TileShape shape() const { return shape_; }
  [[nodiscard]] Index grid() const { return grid_for_each(count() * tile_threads); }
  [[nodiscard]] __device__ Index start(Index row) const { return offsets_[row] - base_; }

  [[nodiscard]] __device__ LineTiles of_member(Index member) const {
    LineTiles own = *this;
    if (batch_.count == 1) return own;
    own.offsets_.data = offsets_.as<int>() + member * batch_.stride * (offsets_.is_int64 ? 2 : 1);
    own.starts_ += member * (count_ + 1);
    own.tiles_before_ += member * (count_ + 1);
    return own;
  }

  __device__ LineTile operator[](Index number) const {
    const Start own = starts_[number];
    const Start next = starts_[number + 1];
    return {own.row, static_cast<int>(next.row - own.row), own.entry,
            static_cast<int>(next.entry - own.entry)};
  }
  // How many earlier tiles have entries of this one's first row.
  [[nodiscard]] __device__ int tiles_before(Index number) const { return tiles_before_[number]; }

  [[nodiscard]] __device__ RowStarts row_starts(const LineTile& tile) const {
    return {{offsets_, tile.first_row}, static_cast<unsigned>(tile.first + base_)};
  }

  // Those that the tile's i-th row has in it, for i up to tile.ended.
  [[nodiscard]] __device__ Tile slots_of(const LineTile& tile, int i) const {
    const Index row = tile.first_row + i;
    const int first = i == 0 ? 0 : static_cast<int>(start(row) - tile.first);
    const int end = i == tile.ended ? tile.count : static_cast<int>(start(row + 1) - tile.first);
    return {first, end - first};
  }

  // Labels each slot with label_of(its row). The whole block calls it.
  template <class Label, class LabelOf>
  [[nodiscard]] __device__ RunLabels<Label> label(const LineTile& tile,
                                                  const LabelOf& label_of) const {
    __shared__ std::array<unsigned, tile_size / RunLabels<Label>::word_bits> starts;
    __shared__ std::array<Label, tile_size> labels;
    const RunLabels<Label> rows{starts.data(), labels.data()};
    __syncthreads();  // An earlier tile's may still be in use.
    rows.clear(tile_size);
    __syncthreads();
    for (int i = thread_index(); i <= tile.ended; i += tile_threads) {
      const auto own = static_cast<Label>(label_of(std::min(tile.first_row + i, rows_ - 1)));
      const Tile slots = slots_of(tile, i);
      if (slots.count > 0) rows.add(slots.first, slots.end(), own);
    }
    __syncthreads();
    return rows;
  }

  // The row of each slot, counted from the tile's first.
  [[nodiscard]] __device__ RunLabels<short> label_rows(const LineTile& tile) const {
    return label<short>(tile, [&](Index row) { return row - tile.first_row; });
  }

 private:
  struct alignas(16) Start {
    Index row;
    Index entry;
  };
  template <class I>
  friend struct TileSearch;

  Indices offsets_;
  int base_;
  Index rows_;
  Index count_;
  TileShape shape_;
  OffsetsBatch batch_;
  Start* starts_;
  int* tiles_before_;
  bool may_cut_rows_ = count_ > 1;
};

}  // namespace sparsebridge::impl
