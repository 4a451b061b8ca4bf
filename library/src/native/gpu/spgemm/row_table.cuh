// A row of a sparse product, summed by a team of lanes in a hash table in shared memory.
//
// The team takes A's entries in turn, and shares out the row of B that each one meets. Its columns
// differ, so no two lanes add to one sum at a time: the sums need no atomics, and come out the same
// on every run. Only a new column takes an atomic, to claim its slot.
#pragma once

#include <bit>

#include "native/gpu/spgemm/factors.cuh"
#include "native/primitives/arithmetic.cuh"
#include "native/primitives/gpu/teams.cuh"

namespace sparsebridge::impl {

// What a count has in place of a value.
struct NoSum {
  friend __device__ NoSum operator*(NoSum, NoSum) { return {}; }
};

// The operands' values, which a count lacks.
template <class T>
struct FactorValues {
  KernelScalar<T> alpha;
  KernelScalar<T> beta;
  const T* of_a;
  const T* of_b;
  const T* of_addend;

  [[nodiscard]] __device__ T left(int entry) const { return alpha.get() * of_a[entry]; }
  [[nodiscard]] __device__ T right(int entry) const { return of_b[entry]; }
  [[nodiscard]] __device__ T addend(int entry) const { return beta.get() * of_addend[entry]; }
};

template <>
struct FactorValues<NoSum> {
  __device__ static NoSum left(int /*entry*/) { return {}; }
  __device__ static NoSum right(int /*entry*/) { return {}; }
  __device__ static NoSum addend(int /*entry*/) { return {}; }
};

// All lanes of a warp make the same calls.
template <int Lanes, int Slots, class T>
class RowTable {
 public:
  static constexpr bool has_sums = !std::is_same_v<T, NoSum>;
  static constexpr int no_column = -1;

  // A row of B, and what it is multiplied by.
  struct alignas(has_sums ? 16 : 8) Turn {
    Segment of_b;
    [[no_unique_address]] T factor;
  };

  struct Memory {
    std::array<Turn, Lanes> turns;
    std::array<T, has_sums ? Slots : 1> sums;
    std::array<int, Slots> columns;
  };

  // It stops once it has more entries than `room`, so the table never fills.
  __device__ RowTable(Memory& memory, int room) : memory_(memory), room_(room) {
    sync_warp();
    for (int slot = rank(); slot < Slots; slot += Lanes) memory_.columns[slot] = no_column;
  }

  [[nodiscard]] __device__ int entries() const { return entries_; }
  [[nodiscard]] __device__ bool has_overflowed() const { return entries_ > room_; }

  // Adds the terms of a row, or with `is_piece` those in a range. A negative row has none.
  __device__ void add_row(const FactorPatterns& factors, const FactorValues<T>& values, int row,
                          bool is_piece = false, ColumnRange range = {}) {
    const auto wanted = [&](const IntRows& rows, Segment whole) {
      return is_piece ? rows.within(whole, range) : whole;
    };
    Segment of_a = row < 0 ? Segment{0, 0} : factors.a.row(row);
    for (; goes_on(of_a.length() > 0); of_a.first += min(of_a.length(), Lanes)) {
      Turn own{};
      if (rank() < of_a.length()) {
        const int entry = of_a.first + rank();
        own.factor = values.left(entry);
        own.of_b = wanted(factors.b, factors.b.row(factors.a.column(entry)));
      }
      const PrefixSum turns = team().count(own.of_b.length() > 0);
      sync_warp();
      if (own.of_b.length() > 0) memory_.turns[turns.before] = own;
      sync_warp();
      take_turns(factors.b, values, turns.total);
    }
    Segment rest = row < 0 ? Segment{0, 0} : wanted(factors.addend, factors.addend_row(row));
    for (; goes_on(rest.length() > 0); rest.first += min(rest.length(), Lanes)) {
      const bool has_term = rank() < rest.length();
      add(has_term ? factors.addend.column(rest.first + rank()) : no_column,
          has_term ? values.addend(rest.first + rank()) : T{});
    }
    sync_warp();
  }

  [[nodiscard]] __device__ T sum_of(int column) const {
    unsigned slot = home_of(column);
    return probe(column, slot) == no_column ? T{} : memory_.sums[slot];
  }

  // Calls take(place, column) for each entry, with places from 0 in no particular order.
  template <class Take>
  __device__ void for_each_column(const Take& take) const {
    int place = 0;
#pragma unroll 4
    for (int slot = rank(); slot < Slots; slot += Lanes) {
      const int column = memory_.columns[slot];
      const PrefixSum used = team().count(column != no_column);
      if (column != no_column) take(place + used.before, column);
      place += used.total;
    }
  }

 private:
  static constexpr int slot_bits = std::countr_zero(unsigned{Slots});

  __device__ static LaneTeam team() { return {Lanes}; }
  __device__ static int rank() { return team().rank(); }
  [[nodiscard]] __device__ bool goes_on(bool has_more) const {
    return LaneTeam::goes_on(has_more && !has_overflowed());
  }

  // Fibonacci hashing, which spreads both runs of columns and the strides of a grid.
  __device__ static unsigned home_of(int column) {
    return static_cast<unsigned>(column) * 0x9E3779B1U >> (32 - slot_bits);
  }

  // Moves on to the column's slot or a free one, and returns what that holds.
  __device__ int probe(int column, unsigned& slot) const {
    for (;; slot = (slot + 1) % Slots) {
      const int held = memory_.columns[slot];
      if (held == column || held == no_column) return held;
    }
  }

  __device__ void add(int column, [[maybe_unused]] T term) {
    const bool has_term = column != no_column && !has_overflowed();
    unsigned slot = home_of(column);
    const bool is_new = has_term && probe(column, slot) == no_column;
    if (LaneTeam::goes_on(is_new)) {
      sync_warp();
      while (is_new && atomicCAS(&memory_.columns[slot], no_column, column) != no_column)
        slot = (slot + 1) % Slots;
      entries_ += team().count(is_new).total;
    }
    if constexpr (has_sums) {
      if (has_term) memory_.sums[slot] = is_new ? term : memory_.sums[slot] + term;
    }
    sync_warp();
  }

  // A round is a term for each lane. Several are loaded at once, to hide the wait for memory.
  __device__ void take_turns(const IntRows& b, const FactorValues<T>& values, int turns) {
    constexpr int rounds = 4;
    Turn now{};
    for (int next = 0; goes_on(now.of_b.length() > 0 || next < turns);) {
      std::array<int, rounds> columns;
      std::array<T, rounds> factors;
      std::array<T, rounds> rights;
#pragma unroll
      for (int k = 0; k < rounds; ++k) {
        if (now.of_b.length() == 0 && next < turns) now = memory_.turns[next++];
        const bool has_term = rank() < now.of_b.length();
        columns[k] = has_term ? b.column(now.of_b.first + rank()) : no_column;
        rights[k] = has_term ? values.right(now.of_b.first + rank()) : T{};
        factors[k] = now.factor;
        now.of_b.first += min(now.of_b.length(), Lanes);
      }
#pragma unroll
      for (int k = 0; k < rounds; ++k) add(columns[k], factors[k] * rights[k]);
    }
  }

  Memory& memory_;
  int room_;
  int entries_ = 0;
};

}  // namespace sparsebridge::impl
