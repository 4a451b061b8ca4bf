// Records where each term of a product goes, in two bytes: its place in a short row, or in a piece
// of a long one.
#include "native/gpu/spgemm/recording.hpp"

#include "native/gpu/spgemm/bin_teams.cuh"
#include "native/gpu/spgemm/replay.cuh"
#include "native/gpu/spgemm/turns.cuh"
#include "scan.hpp"

namespace sparsebridge::impl {
namespace {

struct ItemArrays {
  ScannedArray<Index> meetings;
  ScannedArray<Index> terms;
  Record record;

  ItemArrays(Carver& carver, Index items)
      : meetings(carver, items + 1),
        terms(carver, items + 1),
        record{carver.take<Index>(items), carver.take<int>(items), meetings.data(), terms.data()} {}
};

struct TermArrays {
  Meeting* meetings;
  Place* places;

  TermArrays(Carver& carver, Index meeting_count, Index terms)
      : meetings(carver.take<Meeting>(meeting_count)), places(carver.take<Place>(terms)) {}
};

constexpr int recording_lanes = 16;

// Without the record's last two arrays, it counts what they would hold.
__global__ void __launch_bounds__(bin_threads)
    record_items(FactorPatterns factors, ResultRows result, Items items, Record record) {
  __shared__ std::array<std::array<Turn<int>, recording_lanes>, bin_threads / recording_lanes> met;
  const LaneTeam team{recording_lanes};
  Turn<int>* const turns = met[thread_index() / recording_lanes].data();
  const bool counts = record.places == nullptr;
  for_each_item<recording_lanes>(items.count, [&](int number) {
    const Item item = items.at(number, result);
    Index meeting = counts || number < 0 ? 0 : record.meetings_before[number];
    Index term = counts || number < 0 ? 0 : record.terms_before[number];
    Segment of_a = number < 0 ? Segment{} : factors.a.row(item.row);
    for (; LaneTeam::goes_on(of_a.length() > 0); of_a.first += min(of_a.length(), team.size)) {
      const int entry = of_a.first + min(team.rank(), of_a.length());
      const Segment own =
          entry < of_a.end ? item.part_of(factors.b, factors.met_by(entry)) : Segment{};
      const int found = line_up<recording_lanes>({own, entry}, turns);
      for (int turn = 0; turn < found; term += turns[turn++].of_b.length(), ++meeting) {
        if (counts) continue;
        const auto [of_b, entry_of_a] = turns[turn];
        if (team.rank() == 0)
          record.meetings[meeting] = {of_b, entry_of_a, static_cast<unsigned>(term)};
        for (int k = team.rank(); k < of_b.length(); k += team.size) {
          const int column = factors.b.column(of_b.first + k);
          record.places[term + k] =
              static_cast<Place>(first_where(item.length - 1, [&](Index place) {
                return result.column(item.start + place) >= column;
              }));
        }
      }
    }
    if (!counts || number < 0 || team.rank() != 0) return;
    record.starts[number] = item.start;
    record.lengths[number] = item.length;
    record.meetings_before[number] = meeting;
    record.terms_before[number] = term;
  });
}

// The lists of items, in the order of their kinds.
struct Lists {
  std::array<Items, long_bin + 2> items{};
  std::array<Index, long_bin + 3> starts{};
  KindStarts first_of_kinds{};

  Lists(const RowBins& bins, const Survey& survey) {
    std::size_t count = 0;
    const auto add = [&](Items list, int kind) {
      items[count] = list;
      first_of_kinds[kind + 1] = starts[count + 1] = starts[count] + list.count;
      ++count;
    };
    add(Items::of_pieces(bins, survey, heavy_pieces), 0);
    add(Items::of_pieces(bins, survey, light_pieces), kind_with(piece_lanes));
    for (int bin = long_bin - 1; bin >= 0; --bin)
      add(Items::of_bin(bins, survey, bin), kind_with(filling_tables.at(bin).lanes));
  }
};

// With more terms for each entry of the result, or more of the device's memory, hashing is better.
// The free memory changes, so it has no say where the bits must be the same in every run.
bool is_affordable(const SpGemmRefresh& op, Index terms, std::size_t bytes) {
  constexpr Index most_terms_per_entry = 64;
  std::size_t available = 0;
  std::size_t total = 0;
  check(hipMemGetInfo(&available, &total), "querying the device");
  return terms <= std::min<Index>(most_terms_per_entry * op.output.nnz,
                                  std::numeric_limits<unsigned>::max()) &&
         bytes <= total / 8 && (op.is_repeatable || bytes <= available / 2);
}

}  // namespace

PlanFor<SpGemmRefresh> record_product(const Device& device, const SpGemmRefresh& op,
                                      const RowBins& bins, const Survey& survey) {
  const Lists lists(bins, survey);
  const Index items = lists.starts.back();

  Device::Memory of_items = device.allocate(size_of_layout<ItemArrays>(items));
  const auto arrays = carve<ItemArrays>(of_items.get(), items);
  Record record = arrays.record;
  const auto pass = [&] {
    for (std::size_t k = 0; k < lists.items.size(); ++k) {
      launch_teams<recording_lanes>(device, record_items, lists.items[k].count,
                                    FactorPatterns({op.a, op.b}), ResultRows(op.output),
                                    lists.items[k], record.from(lists.starts[k]));
    }
  };
  const auto total_of = [&](const ScannedArray<Index>& counts) {
    device.zero(counts.data() + items, sizeof(Index));
    counts.scan(device, items + 1);
    return device.read(counts.data() + items);
  };
  pass();
  const Index meetings = total_of(arrays.meetings);
  const Index terms = total_of(arrays.terms);
  const std::size_t bytes = size_of_layout<TermArrays>(meetings, terms);
  if (!is_affordable(op, terms, bytes)) return nullptr;

  Device::Memory of_terms = device.allocate(bytes);
  const auto more = carve<TermArrays>(of_terms.get(), meetings, terms);
  record.meetings = more.meetings;
  record.places = more.places;
  pass();
  return make_plan<SpGemmRefresh>(
      0, [kept = std::array{std::move(of_items), std::move(of_terms)}, record,
          first_items = lists.first_of_kinds](Context& context, const SpGemmRefresh& now) {
        replay(context.device, product_of(now), now.beta, record, first_items);
      });
}

}  // namespace sparsebridge::impl
