// Triplets are split into bands of rows with their values, since fetching each value afterwards
// would wait for memory every time. The rest happens in a cache: a hash table counts a band's
// distinct places, so only the filling call sorts.
#include <memory>
#include <numeric>

#include "band_order.hpp"
#include "unified/combine.cuh"
#include "unified/rows.hpp"

namespace sparsebridge::impl {
namespace {

struct AssemblyLayout {
  void* records;
  Bands bands;
  int* starts;  // Of each band, in the result.

  AssemblyLayout(Carver& carver, int entries, ValueType type)
      : records(carver.take<std::byte>(entries * record_width(type))),
        bands(carver, entries),
        starts(carver.take<int>(Bands::most_bands + 2)) {}
};

template <class Value>
bool share_a_place(const Record<Value>& a, const Record<Value>& b) {
  return a.key == b.key && a.tag == b.tag;
}

// The table holds the numbers of records, and probes linearly.
template <class Value>
int count_places(const Record<Value>* records, int count, std::vector<int>& table) {
  constexpr int vacant = -1;
  const int bits = bits_of_keys(count) + 1;
  table.assign(std::size_t{1} << bits, vacant);
  int* const slots = table.data();
  const std::size_t mask = table.size() - 1;
  int places = 0;
  for (int i = 0; i < count; ++i) {
    const Record<Value>& record = records[i];
    std::uint64_t hash = (Index{record.key} << 32 | record.tag) * 0x9E3779B97F4A7C15;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15;
    std::size_t slot = hash >> (64 - bits);
    while (slots[slot] != vacant && !share_a_place(records[slots[slot]], record)) {
      slot = (slot + 1) & mask;
    }
    places += slots[slot] == vacant ? 1 : 0;
    slots[slot] = i;
  }
  return places;
}

template <class Value>
void count_bands(const Device& device, const Matrix& coo, const AssemblyLayout& layout) {
  auto* const records = static_cast<Record<Value>*>(layout.records);
  const Bands& bands = layout.bands;
  bands.distribute(records, [coo](Range entries, const auto emit) {
    const int* const rows = coo.row_indices.ints();
    const int* const columns = coo.indices.ints();
    const void* const values = coo.values.data;
    const int base = coo.base;
    for (int i = entries.first; i < entries.last; ++i) {
      emit(Record<Value>{rows[i] - base, columns[i] - base, load<Value>(values, i)});
    }
  });
  bands.for_each<std::vector<int>>(device, [&](int band, std::vector<int>& table) {
    const auto [first, last] = bands[band].entries;
    layout.starts[band + 1] = count_places(records + first, last - first, table);
  });
  layout.starts[0] = 0;
  std::partial_sum(layout.starts, layout.starts + bands.count() + 1, layout.starts);
}

struct InOrder {
  Index operator[](Index i) const { return i; }
};

template <class Value>
class BandWriter {
 public:
  explicit BandWriter(int most_records) : order_(most_records) {}

  // Its first entry goes to `place`.
  void write(const Record<Value>* records, const Band band, int place, const Matrix csr,
             sparsebridgeCombine_t combine) {
    const int count = band.entries.last - band.entries.first;
    const auto numbers = order_.sort(records, count);
    constexpr int lookahead = 16;
    int row = band.keys.first;
    for (int i = 0; i < count; ++place) {
      if (i < count - lookahead) __builtin_prefetch(records + numbers[i + lookahead]);
      const Record<Value> record = records[numbers[i++]];
      for (; row <= record.key; ++row) csr.offsets.set(row, Index{place} + csr.base);
      csr.indices.set(place, Index{record.tag} + csr.base);
      const auto has_duplicate = [&] {
        return i < count && share_a_place(records[numbers[i]], record);
      };
      if (!has_duplicate()) {
        if (csr.values.data != nullptr) store(csr.values.data, place, record.value);
        continue;
      }
      group_.assign(1, record.value);
      while (has_duplicate()) group_.push_back(records[numbers[i++]].value);
      if (csr.values.data == nullptr) continue;
      combine_group(combine, {group_.data(), csr.values.type}, InOrder{}, 0, std::ssize(group_),
                    csr.values, place);
    }
    for (; row < band.keys.last; ++row) csr.offsets.set(row, Index{place} + csr.base);
  }

 private:
  BandOrder order_;
  std::vector<Value> group_;
};

}  // namespace

Counted assembled(const Device& device, const Matrix& coo, sparsebridgeCombine_t combine) {
  if (!coo.is_narrow() || coo.entries == 0) return assembled_by_sorting(device, coo, combine);
  const ValueType type = coo.values.data == nullptr ? no_values : coo.values.type;
  auto layout =
      std::make_shared<Borrowed<AssemblyLayout>>(device, static_cast<int>(coo.entries), type);
  Bands& bands = layout->bands;
  bands.plan(coo.row_indices.ints(), coo.rows, coo.base);
  if (!bands.are_balanced()) {
    layout.reset();
    return assembled_by_sorting(device, coo, combine);
  }
  with_value(type, [&]<class Value>(Value) { count_bands<Value>(device, coo, *layout); });

  const Index size = layout->starts[bands.count()];
  const auto write = [&device, &bands, layout, type, combine, size](const Matrix& csr) {
    with_value(type, [&]<class Value>(Value) {
      const auto* const records = static_cast<const Record<Value>*>(layout->records);
      bands.for_each<BandWriter<Value>>(device, [&](int band, BandWriter<Value>& writer) {
        writer.write(records + bands[band].entries.first, bands[band], layout->starts[band], csr,
                     combine);
      });
    });
    csr.offsets.set(csr.lines(), size + csr.base);
  };
  return Counted{size, write};
}

}  // namespace sparsebridge::impl
