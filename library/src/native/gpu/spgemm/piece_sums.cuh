// The sums of one piece of a long row. Each of a block's teams takes a share of the row of A, and
// has sums of its own. Those are then added in one order, so the result is the same on every run.
#pragma once

#include "native/gpu/spgemm/row_bins.hpp"
#include "native/gpu/spgemm/turns.cuh"
#include "native/primitives/arithmetic.cuh"

namespace sparsebridge::impl {

inline constexpr int piece_teams = 4;
inline constexpr int piece_threads = piece_teams * piece_lanes;

// It lies in shared memory, and the whole block calls its functions.
template <class T>
class PieceSums {
 public:
  __device__ static int team() { return thread_index() / piece_lanes; }
  __device__ static int rank() { return thread_index() % piece_lanes; }

  // It ends in a barrier.
  __device__ void clear(int length) {
    for (int k = rank(); k < length; k += piece_lanes) own_sums()[k] = T{};
    __syncthreads();
  }

  // Smaller teams, which take whole rows, may divide a team's memory among them. The spare places
  // keep them in different banks.
  template <int Lanes = piece_lanes>
  __device__ Turn<T>* turns() {
    return &turns_[thread_index() / Lanes * Lanes];
  }
  template <int Lanes = piece_lanes>
  __device__ T* own_sums() {
    const int first = thread_index() / Lanes * Lanes;
    return &sums_[first * (piece_entries / piece_lanes) + first % piece_lanes];
  }

  // A negative place adds nothing.
  __device__ void add(int place, T term) {
    if (place >= 0) own_sums()[place] += term;
    sync_warp();
  }

  __device__ void write(T* result, int length, T kept) const {
    __syncthreads();
    for (int k = thread_index(); k < length; k += piece_threads) {
      T sum = scaled(kept, result[k]);
#pragma unroll
      for (int other = 0; other < piece_teams; ++other) sum += sums_[other * piece_entries + k];
      store_once(result + k, sum);
    }
  }

 private:
  std::array<Turn<T>, piece_threads> turns_;
  std::array<T, piece_teams * piece_entries> sums_;
};

}  // namespace sparsebridge::impl
