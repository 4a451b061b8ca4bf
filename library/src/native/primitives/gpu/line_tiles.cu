// A thread searches for the start of each tile. It probes several rows at once, which halves its
// waits for memory.
#include "native/primitives/gpu/line_tiles.cuh"

#include "native/primitives/reduce.cuh"

namespace sparsebridge::impl {

template <class I>
struct TileSearch {
  static constexpr int probes = 3;

  LineTiles batch;

  __device__ static Index first_item(const LineTiles& tiles, Index row) {
    return tiles.offsets_.as<I>()[row] - tiles.base_ + row * tiles.shape_.row_items;
  }

  // The last row that starts by that item.
  __device__ static Index row_with(const LineTiles& tiles, Index item) {
    Index row = 0;
    for (Index candidates = tiles.rows_ + 1; candidates > 1;) {
      const Index step = (candidates + probes) / (probes + 1);
      Index passed = 0;
#pragma unroll
      for (int k = 1; k <= probes; ++k)
        passed += first_item(tiles, row + std::min(k * step, candidates - 1)) <= item ? step : 0;
      passed = std::min(passed, candidates - 1);
      row += passed;
      candidates = std::min(step, candidates - passed);
    }
    return row;
  }

  __device__ void operator()(Index member, Index number) const {
    const LineTiles tiles = batch.of_member(member);
    const auto [spacing, slack, row_group, row_items] = tiles.shape_;
    const Index origin = first_item(tiles, 0);
    const Index item = origin + number * spacing;
    Index row = row_with(tiles, item);
    if (row < tiles.rows_ && item - first_item(tiles, row & -row_group) <= slack) row &= -row_group;
    const Index first = first_item(tiles, row);
    const bool cuts_row = row < tiles.rows_ && item - first > slack;
    tiles.starts_[number] = {row, cuts_row ? std::min(item - row * row_items, tiles.start(row + 1))
                                           : first - row * row_items};
    tiles.tiles_before_[number] =
        cuts_row ? static_cast<int>(number - (first - origin + slack) / spacing) : 0;
  }
};

void LineTiles::find(const Device& device) const {
  with_index_type(offsets_, [&]<class I>(I) {
    for_each_2d(device, batch_.count, count_ + 1, TileSearch<I>{*this});
  });
}

void LineTiles::look_for_cut_rows(const Device& device) {
  const int* const before = tiles_before_;
  may_cut_rows_ =
      read_reduced<Reduction::maximum>(device, (count_ + 1) * batch_.count,
                                       [=] __device__(Index i) { return Index{before[i]}; }) > 0;
}

}  // namespace sparsebridge::impl
