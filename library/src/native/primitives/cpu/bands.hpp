// Splitting entries by their keys into bands, which are independent and small enough for a cache.
//
// Entries move as whole records, so a band is one stream of writes. Bands are cut from a finer
// histogram, so they hold about equal numbers of entries even where the keys are skewed.
#pragma once

#include <atomic>
#include <cstring>
#include <vector>

#include "native/primitives/cpu/no_value.hpp"
#include "native/primitives/cpu/parallel.hpp"
#include "native/primitives/radix.hpp"

namespace sparsebridge::impl {

template <class Value>
struct Record {
  int key;
  int tag;
  [[no_unique_address]] Value value;
};

template <class Value>
bool share_a_place(const Record<Value>& a, const Record<Value>& b) {
  return a.key == b.key && a.tag == b.tag;
}

inline std::size_t record_width(ValueType type) {
  return sizeof(int) * (2 + divide_up(type.width, sizeof(int)));
}

// Calls body(Value{}) with a word of the type's width, or NoValue.
template <class Body>
void with_value(ValueType type, const Body& body) {
  type.width == 0 ? body(NoValue{}) : with_word<Word>(type, body);
}

template <class Value>
Value load(const void* values, Index position) {
  if constexpr (std::is_empty_v<Value>) {
    return {};
  } else {
    return static_cast<const Value*>(values)[position];
  }
}

template <class Value>
void store(void* values, Index position, Value value) {
  if constexpr (!std::is_empty_v<Value>) static_cast<Value*>(values)[position] = value;
}

struct Band {
  Range keys;  // Counted from 0.
  Range entries;
};

class Bands {
 public:
  // With more, their batches no longer stay in a core's caches.
  static constexpr int most_bands = 512;

  Bands(Carver& carver, int entries);

  // The keys are from `base` to `base + key_count - 1`.
  void plan(Indices keys, Index key_count, int base);

  // Sorts by band, stably, once for a plan. list(range, emit) calls emit(record) for each entry of
  // the range, in order, with its key counted from 0.
  template <class Value, class List>
  void distribute(Record<Value>* records, const List& list) const {
    // Records are written in batches, since a CPU keeps up with only a few dozen write streams.
    static constexpr int cache_line = 64;
    static constexpr int batch_size = 4 * cache_line / sizeof(Record<Value>);
    using Batch = std::array<Record<Value>, batch_size>;
    for_each_part(parts_, [&](int part) {
      int* const next = row_of(part);
      std::vector<Batch> batches(count_);
      std::array<int, most_bands + 1> filled{};
      const auto emit = [&filled, next, records, waiting = batches.data(), shift = shift_,
                         band_of = band_of_slice_](const Record<Value> record) {
        const int band = band_of[record.key >> shift];
        waiting[band][filled[band]] = record;
        if (++filled[band] < batch_size) return;
        filled[band] = 0;
        std::memcpy(records + next[band], &waiting[band], sizeof(Batch));
        const char* const ahead = reinterpret_cast<char*>(records + (next[band] += batch_size));
        for (int line = 1; line <= 4; ++line)
          __builtin_prefetch(ahead + line * cache_line - 1, 1, 2);
      };
      list(part_of(entries_, part, parts_), emit);
      for (int band = 0; band < count_; ++band) {
        std::copy_n(batches[band].begin(), filled[band], records + next[band]);
      }
    });
  }

  // Calls body(band) for each. One pass over a band is too little work to start a thread for.
  template <class Body>
  void pass_over_each(const Body& body) const {
    for_each_part(count_, part_count(entries_), body);
  }

  // Calls body(band, scratch) for each. A thread keeps its scratch, and so keeps it in the cache.
  //
  // Every Scratch(most_entries) is made before the first call, so a lack of memory cannot stop a
  // sort in place half way. The largest bands go first, so a thread's first band is its largest.
  template <class Scratch, class Body>
  void for_each(const Device& device, const Body& body) const {
    const std::vector<int> bands = largest_first();
    const int threads = std::min(device.processors(), count_);
    std::vector<Scratch> scratches;
    scratches.reserve(threads);
    for (int thread = 0; thread < threads; ++thread) scratches.emplace_back(size_of(bands[thread]));
    std::atomic<int> next = threads;
    for_each_part(threads, [&](int thread) {
      Scratch scratch = std::move(scratches[thread]);
      for (int turn = thread; turn < count_; turn = next++) body(bands[turn], scratch);
    });
  }

  // Whether none is so large that it would keep the other threads waiting.
  [[nodiscard]] bool are_balanced() const;

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int size_of(int band) const { return starts_[band + 1] - starts_[band]; }
  [[nodiscard]] Band operator[](int band) const {
    return {{first_keys_[band], first_keys_[band + 1]}, {starts_[band], starts_[band + 1]}};
  }

 private:
  [[nodiscard]] int* row_of(int part) const { return table_ + Index{part} * slices_; }
  [[nodiscard]] std::vector<int> largest_first() const;
  void cut(Index key_count);

  int entries_;
  int parts_;
  int slices_;  // A power of two.
  // For each part: its entries in each slice of the keys, and later its start in each band.
  int* table_;
  std::uint16_t* band_of_slice_;
  int* first_keys_;
  int* starts_;
  int shift_ = 0;
  int count_ = 0;
};

}  // namespace sparsebridge::impl
