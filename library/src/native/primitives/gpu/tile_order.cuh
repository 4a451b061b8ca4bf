// The stable order of a tile's entries by one digit of their keys, in shared memory.
#pragma once

#include "native/primitives/gpu/block_scan.cuh"
#include "native/primitives/gpu/radix_pass.hpp"

namespace sparsebridge::impl {

inline constexpr int order_size = RadixPass::tile_entries;
inline constexpr int order_items = order_size / tile_threads;
inline constexpr int most_bins = 1 << RadixPass::most_bits;

template <class T>
using Items = std::array<T, order_items>;

// Every digit of this key is the last bin, so it ranks after the entries.
inline constexpr int padding_key = -1;

// Calls body(k) for each of a thread's items.
template <class Body>
__device__ void for_each_item(const Body& body) {
#pragma unroll
  for (int k = 0; k < order_items; ++k) body(k);
}

// Which entries a thread has. Each warp gets a contiguous part of the tile, so its items in order
// of k are in input order. A test of each item would cost more than the work on it, so a warp
// either skips a step or takes it whole, with padding for the items past the end.
struct WarpStriped {
  static constexpr int warp_entries = order_items * warp_size;

  int count;

  [[nodiscard]] __device__ static int slot(int k) {
    return warp_index() * warp_entries + lane_index() + k * warp_size;
  }
  [[nodiscard]] __device__ bool has_any() const { return warp_index() * warp_entries < count; }
  [[nodiscard]] __device__ bool has_all() const { return warp_end() <= count; }
  [[nodiscard]] __device__ static int warp_end() { return (warp_index() + 1) * warp_entries; }

  // The items item_at(slot).
  template <class Item, class ItemAt>
  [[nodiscard]] __device__ Items<Item> gather(const ItemAt& item_at, Item padding = {}) const {
    Items<Item> items;
    if (has_all()) {
      for_each_item([&](int k) { items[k] = item_at(slot(k)); });
    } else {
      const int left = count - slot(0);
      for_each_item([&](int k) { items[k] = k * warp_size < left ? item_at(slot(k)) : padding; });
    }
    return items;
  }

  __device__ void pad(Items<int>& keys) const {
    if (has_all()) return;
    for_each_item([&](int k) { keys[k] = slot(k) < count ? keys[k] : padding_key; });
  }
};

// The whole block calls each function. The counters of the ranking, and the stage through which
// items go from input order to rank order, share their memory.
class TileOrder {
 public:
  // A gap after every 32 places of the stage keeps equally full bins from meeting in one bank.
  static constexpr int stage_size = order_size + order_size / 32;

  // The place on the stage of each of the thread's items, by a digit of its key. A barrier must lie
  // between the memory's last use and the call.
  __device__ Items<int> rank(WarpStriped striped, const Items<int>& keys, Digit digit) {
    const int octets = max(digit.bins() / 8, 1);
    Octet* const own = as<Octet>() + warp_index() * octets;
    for (int i = lane_index(); i < octets; i += warp_size) own[i] = {};
    auto* const counts = reinterpret_cast<std::uint16_t*>(own);
    Items<int> places{};
    if (striped.has_any()) places = rank_in_warp(keys, digit, counts);
    place_bins(octets);
    if (striped.has_any())
      for_each_item([&](int k) { places[k] = with_gaps(places[k] + counts[digit.of(keys[k])]); });
    return places;
  }

  // Where a bin starts in the ordered tile. It holds from rank() until the memory's next use.
  [[nodiscard]] __device__ int first_of(int bin) { return as<std::uint16_t>()[bin]; }

  // The stage holds one array of up to 8 bytes an item, or two of ints. Barriers come before and
  // after putting.
  template <class Item, class ItemOf>
  __device__ void put(int array, WarpStriped striped, const Items<int>& places,
                      const ItemOf& item_of) {
    Item* const stage = as<Item>() + array * stage_size;
    if (striped.has_any()) for_each_item([&](int k) { stage[places[k]] = item_of(k); });
  }
  // The item of rank slot_of(k), so that stores go out in runs. Past the end it is garbage.
  template <class Item>
  [[nodiscard]] __device__ Item get(int array, int k) {
    return as<Item>()[array * stage_size + with_gaps(thread_index()) + k * with_gaps(tile_threads)];
  }

  // Where the items of get() go, or -1 past the end. The array holds their keys, and `shifts` has
  // for each bin what to add to a rank.
  template <class Position>
  __device__ Items<Position> targets(int array, int count, Digit digit, const Position* shifts) {
    Items<Position> found;
    for_each_item([&](int k) {
      // Past the end, the sum is garbage and may wrap. With a choice in place of the mask, the
      // compiler would branch round each load.
      using Unsigned = std::make_unsigned_t<Position>;
      const auto sum = static_cast<Unsigned>(shifts[digit.of(get<int>(array, k))]) + slot_of(k);
      found[k] = static_cast<Position>(sum) | (count - 1 - slot_of(k)) >> 31;
    });
    return found;
  }

  // Moves a value for each item, value_of(k), to to[target(k)] where that is not negative.
  template <class Value, class ValueOf, class Target>
  __device__ void move_values(WarpStriped striped, const Items<int>& places,
                              const ValueOf& value_of, Value* to, const Target& target) {
    using Part = typename Value::Part;
    constexpr int parts = sizeof(Value) / sizeof(Part);
    Items<Value> moved;
#pragma unroll
    for (int part = 0; part < parts; ++part) {
      __syncthreads();
      put<Part>(0, striped, places, [&](int k) { return value_of(k).parts[part]; });
      __syncthreads();
      for_each_item([&](int k) {
        moved[k].parts[part] = get<Part>(0, k);
        if (part == parts - 1 && target(k) >= 0) to[target(k)] = moved[k];
      });
    }
  }

  // The memory, for other uses in between.
  template <class T>
  [[nodiscard]] __device__ T* as() {
    return reinterpret_cast<T*>(bytes_.data());
  }

 private:
  static constexpr int widest = 8;
  static constexpr int warps = tile_threads / warp_size;

  // The counts of eight bins. No sum overflows 16 bits, so one addition serves two of them.
  struct alignas(16) Octet {
    std::array<unsigned, 4> pairs;
  };
  static_assert(warps * most_bins / 8 * sizeof(Octet) <= std::size_t{order_size} * widest);
  static_assert(most_bins / 8 <= tile_threads, "one thread for each octet");

  // The place of each item among its warp's items of the same bin.
  __device__ static Items<int> rank_in_warp(const Items<int>& keys, Digit digit,
                                            std::uint16_t* counts) {
    constexpr int together = 8;
    const LaneMask all = ballot(true);
    Items<int> ranks;
#pragma unroll
    for (int done = 0; done < order_items; done += together) {
      std::array<LaneMask, together> same;
      for (LaneMask& lanes : same) lanes = all;
#pragma unroll 1
      for (unsigned bit = 1U << digit.shift; bit != 1U << (digit.shift + digit.bits); bit *= 2) {
#pragma unroll
        for (int i = 0; i < together; ++i) {
          const bool is_set = (keys[done + i] & bit) != 0;
          const LaneMask set = ballot(is_set);
          same[i] &= is_set ? set : ~set;
        }
      }
#pragma unroll
      for (int i = 0; i < together; ++i) {
        const int k = done + i;
        std::uint16_t& count = counts[digit.of(keys[k])];
        sync_warp();
        ranks[k] = count + count_lanes(same[i] & lanes_below());
        sync_warp();
        // The last lane of each bin.
        if (same[i] >> lane_index() == 1) count = static_cast<std::uint16_t>(ranks[k] + 1);
      }
    }
    return ranks;
  }

  // Turns each warp's count of a bin into the place where its part of the bin starts.
  __device__ void place_bins(int octets) {
    Octet* const own = as<Octet>() + thread_index();
    const bool has_bins = thread_index() < octets;
    __syncthreads();
    Octet next{};
    if (has_bins) {
      for (int warp = 0; warp < warps; ++warp) add(next, own[warp * octets]);
    }
    unsigned total = 0;
    for (unsigned& pair : next.pairs) {
      const unsigned low = pair & 0xFFFF;
      const unsigned high = pair >> 16;
      pair = total | (total + low) << 16;
      total += low + high;
    }
    const unsigned before = block_prefix_sum(static_cast<int>(total)).before * 0x10001U;
    add(next, {{before, before, before, before}});
    if (has_bins) {
      for (int warp = 0; warp < warps; ++warp) {
        const Octet counts = own[warp * octets];
        own[warp * octets] = next;
        add(next, counts);
      }
    }
    __syncthreads();
  }

  __device__ static void add(Octet& sum, Octet term) {
    for (int i = 0; i < 4; ++i) sum.pairs[i] += term.pairs[i];
  }

  static constexpr int with_gaps(unsigned rank) { return static_cast<int>(rank + rank / 32); }

  alignas(16) std::array<std::byte, std::size_t{stage_size} * widest> bytes_;
};

}  // namespace sparsebridge::impl
