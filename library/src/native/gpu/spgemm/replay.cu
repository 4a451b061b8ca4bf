// New values for a product, from a record of where each term goes.
//
// It reads no index of the factors and searches nothing. It streams through the record and B's
// values, and keeps only a row's sums in shared memory, which leaves room for many teams. All kinds
// of rows share one launch, so that a small product waits only for its slowest row.
#include "native/gpu/spgemm/replay.cuh"

#include "native/gpu/spgemm/piece_sums.cuh"
#include "native/gpu/spgemm/values.cuh"

namespace sparsebridge::impl {
namespace {

// Calls add(place, term) for this lane's share of the terms of some meetings. The whole warp calls
// it.
template <int Lanes, class T, class Add>
__device__ void replay_meetings(const FactorValues<T>& values, const Record& record, Index first,
                                Index end, Turn<T>* turns, const Add& add) {
  constexpr int rounds = sizeof(T) < 16 && Lanes > 8 ? 8 : 4;
  const int rank = thread_index() % Lanes;
  const Meeting* meetings = record.meetings + first;
  auto left = static_cast<int>(end - first);
  Meeting next = rank < left ? load_once(meetings + rank) : Meeting{};
  while (LaneTeam::goes_on(left > 0)) {
    const int count = min(left, Lanes);
    const Meeting own = next;
    meetings += count;
    left -= count;
    if (rank < left) next = load_once(meetings + rank);  // It comes while these are added.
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
  }
}

// A team for each item, from `first` on.
template <int Lanes, class T>
__device__ void replay_alone(const Fill<T>& fill, const Record& record, Index first, Index end,
                             PieceSums<T>& memory) {
  const bool has_item = first + thread_index() / Lanes < end;
  const Index item = has_item ? first + thread_index() / Lanes : first;
  const int rank = thread_index() % Lanes;
  const int length = has_item ? record.lengths[item] : 0;
  T* const result = fill.result_values + record.starts[item];
  T* const sums = memory.template own_sums<Lanes>();
  for (int k = rank; k < length; k += Lanes) sums[k] = T{};
  replay_meetings<Lanes>(fill.values, record, record.meetings_before[item],
                         record.meetings_before[item + (has_item ? 1 : 0)],
                         memory.template turns<Lanes>(), [&](int place, T term) {
                           if (place >= 0) sums[place] += term;
                           sync_warp();
                         });
  const T kept = fill.kept.get();
  for (int k = rank; k < length; k += Lanes)
    store_once(result + k, sums[k] + scaled(kept, result[k]));
}

template <class T>
__device__ void replay_together(const Fill<T>& fill, const Record& record, Index item,
                                PieceSums<T>& sums) {
  const int length = record.lengths[item];
  const Index first = record.meetings_before[item];
  const Index count = record.meetings_before[item + 1] - first;
  const int team = PieceSums<T>::team();
  sums.clear(length);
  replay_meetings<piece_lanes>(fill.values, record, first + count * team / piece_teams,
                               first + count * (team + 1) / piece_teams, sums.turns(),
                               [&](int place, T term) { sums.add(place, term); });
  sums.write(fill.result_values + record.starts[item], length, fill.kept.get());
}

constexpr int items_per_block(int kind) { return kind == 0 ? 1 : piece_teams << (kind - 1); }

template <class T>
__global__ void __launch_bounds__(piece_threads,
                                  resident_blocks(piece_threads, sizeof(T) < 16 ? 8 : 4))
    replay_items(Fill<T> fill, Record record, KindStarts items, KindStarts blocks,
                 Index first_block) {
  __shared__ PieceSums<T> sums;
  const Index block = first_block + block_index();
  const auto first_of = [&](int kind) {
    return items[kind] + (block - blocks[kind]) * items_per_block(kind);
  };
  if (block < blocks[1]) return replay_together(fill, record, first_of(0), sums);
  if (block < blocks[2]) return replay_alone<32>(fill, record, first_of(1), items[2], sums);
  if (block < blocks[3]) return replay_alone<16>(fill, record, first_of(2), items[3], sums);
  if (block < blocks[4]) return replay_alone<8>(fill, record, first_of(3), items[4], sums);
  replay_alone<4>(fill, record, first_of(4), items[5], sums);
}

}  // namespace

void replay(const Device& device, const SpGemmNumeric& op, Coefficient kept, const Record& record,
            const KindStarts& first_items) {
  KindStarts blocks{};
  for (int kind = 0; kind < item_kinds; ++kind)
    blocks[kind + 1] =
        blocks[kind] + divide_up(first_items[kind + 1] - first_items[kind], items_per_block(kind));
  with_arithmetic(op.output.values.type, [&]<class T>(T) {
    launch_in_slices<piece_threads>(device, replay_items<T>, blocks.back(), Fill<T>(op, kept),
                                    record, first_items, blocks);
  });
}

}  // namespace sparsebridge::impl
