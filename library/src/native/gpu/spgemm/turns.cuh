// A team of lanes takes the entries of a row of A in turn, and shares out the row of B that each
// one meets. Its columns differ, so no two lanes add to one sum at a time: the sums need no
// atomics, and come out the same on every run.
#pragma once

#include "native/primitives/gpu/int_rows.cuh"
#include "native/primitives/gpu/teams.cuh"

namespace sparsebridge::impl {

// Entries of B, and what they are multiplied by.
template <class T>
struct alignas(std::is_empty_v<T> ? 8 : 16) Turn {
  Segment of_b;
  [[no_unique_address]] T factor;
};

// One lane's share of a round, which is a term for each lane. A negative key means no term.
template <class T>
struct Term {
  int key = -1;
  T value{};
};

// Puts the lanes' turns that have entries into shared memory, and counts them. The whole warp calls
// it.
template <int Lanes, class T>
__device__ int line_up(const Turn<T>& own, Turn<T>* turns) {
  const PrefixSum found = LaneTeam{Lanes}.count(own.of_b.length() > 0);
  sync_warp();
  if (own.of_b.length() > 0) turns[found.before] = own;
  sync_warp();
  return found.total;
}

struct SameKey {
  __device__ int operator()(int key) const { return key; }
};

// Goes through such turns, several rounds at once, to hide the waits for memory. For each lane's
// terms it calls load(entry of B, terms before it), then locate(key), and then add(what that gave,
// product), which returns whether to go on. The whole warp calls it.
template <int Lanes, int Rounds, class T, class Load, class Locate, class Add>
__device__ void take_turns(const Turn<T>* turns, int count, const Load& load, const Locate& locate,
                           const Add& add) {
  const int rank = thread_index() % Lanes;
  Turn<T> now{};
  int terms = 0;
  bool goes_on = true;
  for (int next = 0; LaneTeam::goes_on(goes_on && (now.of_b.length() > 0 || next < count));) {
    std::array<Term<T>, Rounds> loaded;
    std::array<T, Rounds> factors;
#pragma unroll
    for (int k = 0; k < Rounds; ++k) {
      if (now.of_b.length() == 0 && next < count) now = turns[next++];
      const int taken = min(now.of_b.length(), Lanes);
      loaded[k] = rank < taken ? load(now.of_b.first + rank, terms + rank) : Term<T>{};
      factors[k] = now.factor;
      now.of_b.first += taken;
      terms += taken;
    }
#pragma unroll
    for (int k = 0; k < Rounds; ++k) loaded[k].key = locate(loaded[k].key);
#pragma unroll
    for (int k = 0; k < Rounds; ++k) goes_on = add(loaded[k].key, factors[k] * loaded[k].value);
  }
}

}  // namespace sparsebridge::impl
