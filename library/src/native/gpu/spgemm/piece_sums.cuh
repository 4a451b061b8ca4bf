// The sums of one piece of a long row. Each of a block's teams takes a share of the row of A, and
// has sums of its own. Those are then added in one order, so the result is the same on every run.
#pragma once

#include "native/gpu/spgemm/row_bins.hpp"
#include "native/gpu/spgemm/turns.cuh"
#include "native/primitives/arithmetic.cuh"

namespace sparsebridge::impl {

inline constexpr int piece_lanes = 32;

// It lies in shared memory, and the whole block calls its functions.
template <class T, int Teams>
class PieceSums {
 public:
  static constexpr int threads = Teams * piece_lanes;

  __device__ static int team() { return thread_index() / piece_lanes; }
  __device__ static int rank() { return thread_index() % piece_lanes; }

  // It ends in a barrier.
  __device__ void clear(int length) {
    for (int k = rank(); k < length; k += piece_lanes) sums_[team()][k] = T{};
    __syncthreads();
  }

  __device__ Turn<T>* turns() { return turns_[team()].data(); }

  // A negative place adds nothing.
  __device__ void add(int place, T term) {
    if (place >= 0) sums_[team()][place] += term;
    sync_warp();
  }

  __device__ void write(T* result, int length, T kept) const {
    __syncthreads();
    for (int k = thread_index(); k < length; k += threads) {
      T sum = scaled(kept, result[k]);
#pragma unroll
      for (int other = 0; other < Teams; ++other) sum += sums_[other][k];
      store_once(result + k, sum);
    }
  }

 private:
  std::array<std::array<Turn<T>, piece_lanes>, Teams> turns_;
  std::array<std::array<T, piece_entries>, Teams> sums_;
};

}  // namespace sparsebridge::impl
