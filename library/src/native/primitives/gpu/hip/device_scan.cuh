// The device-wide scan, in two launches: each block sums a range of the array, and then scans that
// range from the sum of the earlier ones. rocPRIM's scan is not used, because it reads the thread's
// last error: one that the caller has left would fail it, and be lost.
#pragma once

#include "native/primitives/gpu/launch.cuh"

namespace sparsebridge::impl {

template <class T>
struct ScanRanges {
  static constexpr Index most = 1024;

  T* data;
  Index count;
  Index length;  // Of a range, in whole tiles.
  T* sums;

  [[nodiscard]] __device__ Index first() const { return block_index() * length; }
  [[nodiscard]] __device__ Index end() const {
    return count - first() < length ? count : first() + length;
  }
};

// Returns the sum of `value` over the block's earlier threads, and adds the sum over all of them to
// `total`. The whole block calls it.
template <class T>
__device__ T sum_before_thread(T value, T& total) {
  __shared__ std::array<T, tile_threads / warp_size> warp_totals;
  T through = value;
#pragma unroll
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const T earlier = value_of_lane(through, max(lane_index() - distance, 0));
    if (lane_index() >= distance) through += earlier;
  }
  __syncthreads();  // An earlier call may still be reading.
  if (lane_index() == warp_size - 1) warp_totals[warp_index()] = through;
  __syncthreads();
  T before = through - value;
#pragma unroll
  for (int warp = 0; warp < tile_threads / warp_size; ++warp) {
    if (warp < warp_index()) before += warp_totals[warp];
    total += warp_totals[warp];
  }
  return before;
}

template <class T>
__device__ T sum_in_block(const T* data, Index first, Index end) {
  T own = 0;
  for (Index i = first + thread_index(); i < end; i += tile_threads) own += data[i];
  T total = 0;
  sum_before_thread(own, total);
  return total;
}

template <class T>
__global__ void __launch_bounds__(tile_threads) sum_ranges(ScanRanges<T> ranges) {
  const T sum = sum_in_block(ranges.data, ranges.first(), ranges.end());
  if (thread_index() == 0) ranges.sums[block_index()] = sum;
}

template <class T>
__global__ void __launch_bounds__(tile_threads) scan_ranges(ScanRanges<T> ranges) {
  T total = sum_in_block(ranges.sums, 0, block_index());
  const Index end = ranges.end();
  for (Index tile = ranges.first(); tile < end; tile += tile_size) {
    const Index first = tile + Index{thread_index()} * tile_items;
    std::array<T, tile_items> items;
    T own = 0;
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      items[k] = first + k < end ? ranges.data[first + k] : 0;
      own += items[k];
    }
    T sum = total;
    sum += sum_before_thread(own, total);
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      if (first + k < end) ranges.data[first + k] = sum;
      sum += items[k];
    }
  }
}

template <class T>
std::size_t exclusive_sum_bytes(std::size_t /*count*/) {
  return sizeof(T) * ScanRanges<T>::most;
}

template <class T>
void exclusive_sum(const Device& device, void* scratch, std::size_t /*bytes*/, T* data,
                   std::size_t elements) {
  if (elements == 0) return;
  const auto count = static_cast<Index>(elements);
  const Index length = divide_up(count, ScanRanges<T>::most * tile_size) * tile_size;
  const ScanRanges<T> ranges{data, count, length, static_cast<T*>(scratch)};
  const Index blocks = divide_up(count, length);
  // No range starts from the sum of the last one.
  if (blocks > 1) launch(device, sum_ranges<T>, blocks - 1, ranges);
  launch(device, scan_ranges<T>, blocks, ranges);
}

}  // namespace sparsebridge::impl
