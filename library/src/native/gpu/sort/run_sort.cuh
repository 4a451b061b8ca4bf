// Sorting the pieces of rows that lie in a window of shared memory. A piece is cut into runs, and a
// thread sorts one run in its registers, with a sorting network. The runs of a piece are then
// merged in pairs, and each thread makes one run's worth of the result. Neither step searches for
// each entry, so an entry costs about twenty instructions in each.
#pragma once

#include "native/primitives/gpu/launch.cuh"

namespace sparsebridge::impl {

inline constexpr int run_bits = 4;
inline constexpr int run_size = 1 << run_bits;

struct Run {
  unsigned piece_first : 13;  // A slot of the window.
  unsigned piece_count : 11;
  unsigned number : 8;  // In the piece.

  [[nodiscard]] __device__ int first() const { return piece_first + number * run_size; }
  [[nodiscard]] __device__ int piece_end() const { return piece_first + piece_count; }
  [[nodiscard]] __device__ int count() const { return min(piece_end() - first(), run_size); }
};

// Merges the two sorted halves of the keys that lie `Step` apart, among `Count` from `First` on.
template <int First, int Count, int Step>
__device__ void merge_network(std::array<unsigned, run_size>& keys) {
  const auto order = [&](int low, int high) {
    const unsigned least = std::min(keys[low], keys[high]);
    keys[high] = std::max(keys[low], keys[high]);
    keys[low] = least;
  };
  if constexpr (2 * Step >= Count) {
    order(First, First + Step);
  } else {
    merge_network<First, Count, 2 * Step>(keys);
    merge_network<First + Step, Count, 2 * Step>(keys);
#pragma unroll
    for (int i = First + Step; i + Step < First + Count; i += 2 * Step) order(i, i + Step);
  }
}

// Batcher's odd-even merge sort.
template <int First, int Count>
__device__ void sort_network(std::array<unsigned, run_size>& keys) {
  if constexpr (Count > 1) {
    sort_network<First, Count / 2>(keys);
    sort_network<First + Count / 2, Count / 2>(keys);
    merge_network<First, Count, 1>(keys);
  }
}

template <int Capacity>
class RunWindow {
 public:
  // These are for `slot` + k * tile_threads, which spares working out each address. The slot may be
  // -1.
  [[nodiscard]] __device__ unsigned& key(int slot, int k = 0) { return keys_[place_of(slot, k)]; }
  // The slot that an entry came from.
  [[nodiscard]] __device__ int& origin(int slot, int k = 0) { return origins_[place_of(slot, k)]; }

  // Sorts the pieces, stably. The whole block calls it, each thread with one of their runs or an
  // empty one. It ends with a barrier.
  __device__ void sort(Run run) {
    // Short rows need only half the network.
    ballot(run.count() > run_size / 2) == 0 ? sort_run<run_size / 2>(run) : sort_run<run_size>(run);
    for (int size = run_size; __syncthreads_or(static_cast<int>(run.piece_count) > size) != 0;
         size *= 2)
      merge_runs(run, size);
  }

 private:
  static constexpr unsigned last_key = ~0U;

  template <int Size>
  __device__ void sort_run(Run run) {
    const int first = run.first();
    const int count = run.count();
    if (count == 0) return;
    // An entry's place in the run goes below its key. That keeps track of it, and breaks ties.
    std::array<unsigned, run_size> keys;
    unsigned bits = 0;
#pragma unroll
    for (int i = 0; i < Size; ++i) {
      const unsigned own = key(min(first + i, run.piece_end() - 1));
      bits |= own;
      keys[i] = own << run_bits | (i < count ? i : last_key);
    }
    if (bits >> (32 - run_bits) != 0) return sort_by_insertion(first, count);
    sort_network<0, Size>(keys);
    // Padding goes to the last slot. Going backwards, the last entry then writes over it.
#pragma unroll
    for (int i = Size - 1; i >= 0; --i)
      set(first + min(i, count - 1), keys[i] >> run_bits,
          first + static_cast<int>(keys[i] % run_size));
  }

  // For keys that leave no room for a place below them.
  __device__ void sort_by_insertion(int first, int count) {
#pragma unroll 1
    for (int slot = first + 1; slot < first + count; ++slot) {
      const unsigned own = key(slot);
      int place = slot;
#pragma unroll 1
      for (; place > first && key(place - 1) > own; --place)
        set(place, key(place - 1), origin(place - 1));
      set(place, own, slot);
    }
  }

  // Merges sorted stretches of `size` in pairs. The whole block calls it.
  __device__ void merge_runs(Run run, int size) {
    const int before = run.number * run_size & (2 * size - 1);
    const int first = run.first() - before;
    const int middle = first + size;
    const int end = min(middle + size, run.piece_end());
    const int count = middle < end ? run.count() : 0;
    std::array<unsigned, run_size> keys;
    std::array<int, run_size> origins;
    if (count > 0) {
      // Of the entries before this run, the number that come from the left.
      int low = max(before - (end - middle), 0);
      for (int high = min(before, size); low < high;) {
        const int probe = (low + high) / 2;
        key(first + probe) <= key(middle + before - 1 - probe) ? low = probe + 1 : high = probe;
      }
      int left = first + low;
      int right = middle + before - low;
      unsigned left_key = left < middle ? key(left) : last_key;
      unsigned right_key = right < end ? key(right) : last_key;
#pragma unroll
      for (int i = 0; i < run_size; ++i) {
        const bool takes_right = right_key < left_key;
        const int taken = takes_right ? right : left;
        keys[i] = std::min(left_key, right_key);
        origins[i] = origin(taken);
        const unsigned next = taken + 1 < (takes_right ? end : middle) ? key(taken + 1) : last_key;
        right = takes_right ? taken + 1 : right;
        left = takes_right ? left : taken + 1;
        right_key = takes_right ? next : right_key;
        left_key = takes_right ? left_key : next;
      }
    }
    __syncthreads();
    if (count == 0) return;
#pragma unroll
    for (int i = run_size - 1; i >= 0; --i) set(min(run.first() + i, end - 1), keys[i], origins[i]);
  }

  __device__ void set(int slot, unsigned own_key, int own_origin) {
    key(slot) = own_key;
    origin(slot) = own_origin;
  }

  // A gap after every 32 slots spreads the runs of a long piece over the banks.
  static constexpr int place_of(int slot, int k) {
    return 2 + slot + (slot >> 5) + k * (tile_threads + tile_threads / 32);
  }

  // Reads go past the last entry.
  static constexpr int slots = (Capacity + run_size) * 33 / 32 + 3;

  std::array<unsigned, slots> keys_;
  std::array<int, slots> origins_;
};

}  // namespace sparsebridge::impl
