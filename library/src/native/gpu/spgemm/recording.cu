// New values for a product, from a record of where each term goes.
//
// The record has two bytes for each term: its place in a short row, or in a piece of a long one. So
// a run reads no index of the factors and searches nothing. It streams through the record and B's
// values, and keeps only a row's sums in shared memory, which leaves room for many teams.
#include "native/gpu/spgemm/recording.hpp"

#include "native/gpu/solvers/knobs.hpp"
#include "native/gpu/spgemm/bin_teams.cuh"
#include "native/gpu/spgemm/piece_sums.cuh"
#include "native/gpu/spgemm/values.cuh"
#include "scan.hpp"

namespace sparsebridge::impl {
namespace {

using Place = std::uint16_t;

// An entry of A, and those of B that it meets in one item.
struct alignas(16) Meeting {
  Segment of_b;
  int of_a;
  unsigned first_term;
};

// The first four arrays have an element for each item, and the last two of those the end.
struct Record {
  Index* starts;  // In the result.
  int* lengths;
  Index* meetings_before;
  Index* terms_before;
  Meeting* meetings = nullptr;
  Place* places = nullptr;

  [[nodiscard]] Record from(Index item) const {
    return {starts + item,       lengths + item, meetings_before + item,
            terms_before + item, meetings,       places};
  }
};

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

// Calls add(place, term) for this lane's share of the terms of some meetings. The whole warp calls
// it.
template <int Lanes, class T, class Add>
__device__ void replay(const FactorValues<T>& values, const Record& record, Index first, Index end,
                       Turn<T>* turns, const Add& add) {
  constexpr int rounds = sizeof(T) < 16 ? 8 : 4;
  const int rank = thread_index() % Lanes;
  const Meeting* meetings = record.meetings + first;
  for (auto left = static_cast<int>(end - first); LaneTeam::goes_on(left > 0);) {
    const int count = min(left, Lanes);
    const Meeting own = rank < count ? load_once(meetings + rank) : Meeting{};
    if (rank < count) turns[rank] = {own.of_b, values.left(own.of_a)};
    const Place* const places = record.places + value_of_lane(own.first_term, lane_index() - rank);
    sync_warp();
    take_turns<Lanes, rounds>(
        turns, count,
        [&](int entry, int term) {
          return Term<T>{places[term], values.right(entry)};
        },
        SameKey{},
        [&](int place, T term) {
          add(place, term);
          return true;
        });
    meetings += count;
    left -= count;
  }
}

template <int Lanes, int Entries, class T>
__global__ void __launch_bounds__(bin_threads) replay_rows(Fill<T> fill, Record record, int rows) {
  constexpr int teams = bin_threads / Lanes;
  // The spare places keep the teams of a warp in different banks.
  __shared__ std::array<std::array<T, Entries + Lanes % 32>, teams> all_sums;
  __shared__ std::array<std::array<Turn<T>, Lanes>, teams> all_turns;
  T* const sums = all_sums[thread_index() / Lanes].data();
  const int rank = thread_index() % Lanes;
  for_each_item<Lanes>(rows, [&](int number) {
    const int known = max(number, 0);
    const int length = number < 0 ? 0 : record.lengths[known];
    T* const result = fill.result_values + record.starts[known];
    for (int k = rank; k < length; k += Lanes) sums[k] = T{};
    replay<Lanes>(fill.values, record, record.meetings_before[known],
                  record.meetings_before[number + 1], all_turns[thread_index() / Lanes].data(),
                  [&](int place, T term) {
                    if (place >= 0) sums[place] += term;
                    sync_warp();
                  });
    const T kept = fill.kept.get();
    for (int k = rank; k < length; k += Lanes)
      store_once(result + k, sums[k] + scaled(kept, result[k]));
  });
}

template <int Teams, class T>
__global__ void __launch_bounds__(Teams* piece_lanes)
    replay_pieces(Fill<T> fill, Record record, Index first_block) {
  __shared__ PieceSums<T, Teams> sums;
  const Index piece = first_block + block_index();
  const int length = record.lengths[piece];
  const Index first = record.meetings_before[piece];
  const Index count = record.meetings_before[piece + 1] - first;
  sums.clear(length);
  replay<piece_lanes>(fill.values, record, first + count * sums.team() / Teams,
                      first + count * (sums.team() + 1) / Teams, sums.turns(),
                      [&](int place, T term) { sums.add(place, term); });
  sums.write(fill.result_values + record.starts[piece], length, fill.kept.get());
}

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

class RecordedProduct : public Plan<SpGemmRefresh> {
 public:
  // Returns whether it has been recorded.
  bool record(const Device& device, const SpGemmRefresh& op, const RowBins& bins,
              const Survey& survey) {
    for (int bin = 0; bin <= long_bin; ++bin)
      first_items_[bin + 1] = first_items_[bin] + Items::of_bin(bins, survey, bin).count;
    const Index items = first_items_.back();
    of_items_ = device.allocate(size_of_layout<ItemArrays>(items));
    const auto arrays = carve<ItemArrays>(of_items_.get(), items);
    record_ = arrays.record;
    const auto pass = [&] {
      for (int bin = long_bin; bin >= 0; --bin) {
        const Items own = Items::of_bin(bins, survey, bin);
        launch_teams<recording_lanes>(device, record_items, own.count, FactorPatterns({op.a, op.b}),
                                      ResultRows(op.output), own, record_.from(first_items_[bin]));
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
    if (!is_affordable(op, terms, bytes)) return false;
    of_terms_ = device.allocate(bytes);
    const auto more = carve<TermArrays>(of_terms_.get(), meetings, terms);
    record_.meetings = more.meetings;
    record_.places = more.places;
    pass();
    return true;
  }

  void run(Context& context, const SpGemmRefresh& op) override {
    with_arithmetic(op.output.values.type, [&]<class T>(T) {
      const Device& device = context.device;
      const Fill<T> fill(product_of(op), op.beta);
      const auto count_of = [&](int bin) {
        return static_cast<int>(first_items_[bin + 1] - first_items_[bin]);
      };
      const auto start_pieces = [&]<int Teams>(std::integral_constant<int, Teams>) {
        launch_in_slices<Teams * piece_lanes>(device, replay_pieces<Teams, T>, count_of(long_bin),
                                              fill, record_.from(first_items_[long_bin]));
      };
      if (knob("PT", 4) == 8)
        start_pieces(std::integral_constant < int, sizeof(T) < 16 ? 8 : 4 > {});
      else if (knob("PT", 4) == 2)
        start_pieces(std::integral_constant<int, 2>{});
      else
        start_pieces(std::integral_constant<int, 4>{});
      for_each_bin<long_bin>([&]<class Bin>(Bin) {
        constexpr TableShape shape = filling_tables[Bin::value];
        const int rows = count_of(Bin::value);
        launch_teams<shape.lanes>(device, replay_rows<shape.lanes, shape.entries, T>, rows, fill,
                                  record_.from(first_items_[Bin::value]), rows);
      });
    });
  }

 private:
  std::array<Index, long_bin + 2> first_items_{};  // Of each bin, and the end.
  Device::Memory of_items_;
  Device::Memory of_terms_;
  Record record_{};
};

}  // namespace

PlanFor<SpGemmRefresh> record_product(const Device& device, const SpGemmRefresh& op,
                                      const RowBins& bins, const Survey& survey) {
  auto plan = std::make_unique<RecordedProduct>();
  if (!plan->record(device, op, bins, survey)) return nullptr;
  return plan;
}

}  // namespace sparsebridge::impl
