#include "band_sort.hpp"

#include <atomic>
#include <utility>
#include <vector>

namespace sparsebridge::impl {
namespace {

// A band's key and tag as one number without idle bits.
struct Packing {
  int least_key;
  int least_tag;
  int tag_bits;
  int bits;

  template <class Value>
  [[nodiscard]] std::uint64_t of(const Record<Value>& record) const {
    return static_cast<std::uint64_t>(record.key - least_key) << tag_bits |
           static_cast<unsigned>(record.tag - least_tag);
  }
};

// It has no bits if the records are in order.
template <class Value>
Packing examine(const Record<Value>* records, int count) {
  Range keys{largest_index, 0};
  Range tags{largest_index, 0};
  Index previous = 0;
  bool is_sorted = true;
  for (int i = 0; i < count; ++i) {
    const int key = records[i].key;
    const int tag = records[i].tag;
    keys = {std::min(keys.first, key), std::max(keys.last, key)};
    tags = {std::min(tags.first, tag), std::max(tags.last, tag)};
    const Index place = Index{key} << 32 | tag;
    is_sorted &= std::exchange(previous, place) <= place;
  }
  if (is_sorted) return {};
  const int tag_bits = bits_of_keys(tags.last - tags.first);
  return {keys.first, tags.first, tag_bits, tag_bits + bits_of_keys(keys.last - keys.first)};
}

// Orders one band after another, in memory that stays in the cache. It sorts words that hold a
// record's number below its packed key, which are smaller than the records.
class BandOrder {
 public:
  template <class Value>
  void sort(const Record<Value>* records, int count) {
    const Packing packing = examine(records, count);
    const int low = number_bits_ = bits_of_keys(count);
    const std::uint64_t number_mask = (std::uint64_t{1} << low) - 1;
    if (std::ssize(words_) < count) {
      words_.resize(count);
      spare_.resize(count);
    }
    // Only a key of some 50 bits needs a second round.
    int done = 0;
    do {
      std::uint64_t* const words = words_.data();
      for (int i = 0; i < count; ++i) {
        const std::uint64_t number = done == 0 ? i : words[i] & number_mask;
        words[i] = packing.of(records[number]) >> done << low | number;
      }
      sort_words(count, std::min(packing.bits - done, 64 - low));
    } while ((done += 64 - low) < packing.bits);
  }

  // Calls visit(i, number of the record that comes i-th).
  template <class Visit>
  void for_each(int count, const Visit visit) const {
    const std::uint64_t number_mask = (std::uint64_t{1} << number_bits_) - 1;
    const std::uint64_t* const words = words_.data();
    for (int i = 0; i < count; ++i) visit(i, words[i] & number_mask);
  }

 private:
  // By the `bits` above the number, lowest digit first.
  void sort_words(int count, int bits) {
    if (bits == 0) return;
    const auto passes = static_cast<int>(divide_up(bits, std::clamp(number_bits_ - 2, 4, 12)));
    const auto digit_bits = static_cast<int>(divide_up(bits, passes));
    const std::uint64_t mask = (std::uint64_t{1} << digit_bits) - 1;
    for (int shift = number_bits_; shift < number_bits_ + bits; shift += digit_bits) {
      const std::uint64_t* const from = words_.data();
      std::uint64_t* const to = spare_.data();
      counters_.assign(mask + 1, 0);
      int* const next = counters_.data();
      for (int i = 0; i < count; ++i) ++next[from[i] >> shift & mask];
      int start = 0;
      for (int& counter : counters_) start += std::exchange(counter, start);
      for (int i = 0; i < count; ++i) to[next[from[i] >> shift & mask]++] = from[i];
      words_.swap(spare_);
    }
  }

  int number_bits_ = 0;
  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> spare_;
  std::vector<int> counters_;
};

template <class Value>
void sort_in_bands(const Device& device, const Bands& bands, const TripletSource from,
                   const Triplets to, Record<Value>* records) {
  bands.distribute(records, [from](Range entries, const auto emit) {
    for (int i = entries.first; i < entries.last; ++i) {
      Record<Value> record{from.keys[i], from.tags[i], {}};
      if constexpr (!std::is_empty_v<Value>) {
        record.value = from.values == nullptr ? i : load<int>(from.values, i);
      }
      emit(record);
    }
  });
  std::atomic<int> next_band = 0;
  for_each_part(std::min(device.processors(), bands.count()), [&, to](int) {
    BandOrder order;
    for (int band = 0; (band = next_band++) < bands.count();) {
      const Range entries = bands[band].entries;
      const Record<Value>* const own = records + entries.first;
      order.sort(own, entries.last - entries.first);
      order.for_each(entries.last - entries.first, [=](int i, std::uint64_t number) {
        const Record<Value> record = own[number];
        to.keys[entries.first + i] = record.key;
        to.tags[entries.first + i] = record.tag;
        store(to.values, entries.first + i, record.value);
      });
    }
  });
}

}  // namespace

BandSort::BandSort(Carver& carver, int entries)
    : entries_(entries), records_(carver.take<Record<int>>(entries)), bands_(carver, entries) {}

bool BandSort::run(const Device& device, TripletSource from, Triplets to, int largest_key) {
  bands_.plan(from.keys, Index{largest_key} + 1, 0);
  for (int band = 0; band < bands_.count(); ++band) {
    const Range entries = bands_[band].entries;
    if (entries.last - entries.first > std::max(entries_ / 8, 1 << 16)) return false;
  }
  if (to.values == nullptr) {
    sort_in_bands(device, bands_, from, to, static_cast<Record<NoValue>*>(records_));
  } else {
    sort_in_bands(device, bands_, from, to, static_cast<Record<int>*>(records_));
  }
  return true;
}

}  // namespace sparsebridge::impl
