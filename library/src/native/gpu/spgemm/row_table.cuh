// A row of a sparse product, summed by a team of lanes in a hash table in shared memory. Only
// a new column takes an atomic, to claim its slot.
#pragma once

#include <bit>

#include "native/gpu/spgemm/turns.cuh"
#include "native/gpu/spgemm/values.cuh"

namespace sparsebridge::impl {

// All lanes of a warp make the same calls.
template <int Lanes, int Slots, class T>
class RowTable {
 public:
  static constexpr bool has_sums = !std::is_same_v<T, NoSum>;
  static constexpr int no_column = -1;

  struct Memory {
    std::array<Turn<T>, Lanes> turns;
    std::array<T, has_sums ? Slots : 1> sums;
    std::array<int, Slots> columns;
  };

  // It stops once it has more entries than `room`, so the table never fills.
  __device__ RowTable(Memory& memory, int room) : memory_(memory), room_(room) {
    sync_warp();
    for (int slot = rank(); slot < Slots; slot += Lanes) memory_.columns[slot] = no_column;
    sync_warp();
  }

  [[nodiscard]] __device__ int entries() const { return entries_; }
  [[nodiscard]] __device__ bool has_overflowed() const { return entries_ > room_; }

  // A team with no row to sum passes a negative one.
  __device__ void add_terms(const FactorPatterns& factors, const FactorValues<T>& values, int row) {
    constexpr int rounds = 4;
    Segment of_a = row < 0 ? Segment{} : factors.a.row(row);
    for (; goes_on(of_a.length() > 0); of_a.first += min(of_a.length(), Lanes)) {
      Turn<T> own{};
      if (rank() < of_a.length()) {
        const int entry = of_a.first + rank();
        own.factor = values.left(entry);
        own.of_b = factors.met_by(entry);
      }
      take_turns<Lanes, rounds>(
          memory_.turns.data(), line_up<Lanes>(own, memory_.turns.data()),
          [&](int entry, int /*term*/) {
            return Term<T>{factors.b.column(entry), values.right(entry)};
          },
          SameKey{},
          [&](int column, T term) {
            add(column, term);
            return !has_overflowed();
          });
    }
    Segment rest = row < 0 ? Segment{} : factors.addend_row(row);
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
    for (int first = 0; first < Slots; first += Lanes) {
      const int column = memory_.columns[first + rank()];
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

  Memory& memory_;
  int room_;
  int entries_ = 0;
};

}  // namespace sparsebridge::impl
