// SpMV and SpMM for COO in any order. The work is split by entries, so a long row costs nothing
// extra. Neighbouring entries of one row form a run, whose sum is added to the result atomically:
// entries in the order of their rows cost about one atomic for each row, and shuffled ones, one
// each.
//
// In SpMV, a lane sums a few neighbouring entries, and the warp joins the runs that cross lanes
// with one segmented scan. In SpMM, a thread walks a few entries for one column, beside the threads
// of the other columns.
#include "core/workspace.hpp"
#include "native/gpu/products/spmm.hpp"
#include "native/primitives/gpu/chunk.cuh"
#include "native/primitives/spmm_operands.cuh"

namespace sparsebridge::impl {
namespace {

// What a warp takes at a time. With more, a lane's loads no longer share the cache lines well.
constexpr int chunk_size = 128;
constexpr int block_chunks = 8;
constexpr int lane_items = chunk_size / warp_size;
constexpr int no_row = -1;

template <class T, class I = Index>
struct Term {
  I row;
  T value;
};

template <class T, class I = Index>
using LaneTerms = std::array<Term<T, I>, lane_items>;

__device__ int slot_in_chunk(int k) { return lane_index() * lane_items + k; }

// read() gives this lane its terms of the chunk at `first`. Slots past `last` repeat that slot,
// since a load under a condition would wait for the one before it.
template <class P, class I>
struct EntryTerms {
  using T = typename P::Sum;

  template <class Element>
  using Own = Chunk<Element, lane_items>;

  SpmmOperands<P> op;
  bool reads_chunks;  // Whether the three arrays are contiguous and aligned.

  __device__ LaneTerms<T, I> read(Index first, int last) const {
    const Matrix& coo = op.sparse;
    const int stride = coo.indices.stride;
    const I* const rows = coo.row_indices.as<I>() + first * stride;
    const I* const columns = coo.indices.as<I>() + first * stride;
    const auto* const values = op.values + first;
    Own<I> own_rows;
    Own<I> own_columns;
    Own<typename P::Sparse> own_values;
    if (reads_chunks && last == chunk_size - 1) {
      own_rows = load_once(reinterpret_cast<const Own<I>*>(rows) + lane_index());
      own_columns = load_once(reinterpret_cast<const Own<I>*>(columns) + lane_index());
      own_values =
          load_once(reinterpret_cast<const Own<typename P::Sparse>*>(values) + lane_index());
    } else {
#pragma unroll
      for (int k = 0; k < lane_items; ++k) {
        const int slot = min(slot_in_chunk(k), last);
        own_columns.elements[k] = columns[slot * stride];
        own_rows.elements[k] = rows[slot * stride];
        own_values.elements[k] = values[slot];
      }
    }
    // Keeps the loads above together. Without it, the compiler finishes one entry at a time.
    sync_warp();
    LaneTerms<T, I> terms;
#pragma unroll
    for (int k = 0; k < lane_items; ++k) {
      terms[k] = {
          own_rows.elements[k] - coo.base,
          op.product(own_values.elements[k], op.input.values[own_columns.elements[k] - coo.base])};
    }
    return terms;
  }
};

template <class T>
struct CarriedTerms {
  const Term<T>* carries;

  __device__ LaneTerms<T> read(Index first, int last) const {
    LaneTerms<T> terms;
#pragma unroll
    for (int k = 0; k < lane_items; ++k) terms[k] = carries[first + min(slot_in_chunk(k), last)];
    return terms;
  }
};

template <class T>
struct Result {
  T* y;
  KernelScalar<T> alpha;

  __device__ void add(Term<T> sum) const {
    if (sum.row != no_row) add_to(y[sum.row], alpha.get() * sum.value);
  }
};

// The sum of the values from the last lane in `starts`, up to and including this lane.
template <class T>
__device__ T segmented_scan(T value, LaneMask starts) {
  const int lane = lane_index();
#pragma unroll
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const int other = lane < distance ? lane : lane - distance;
    const T earlier = value_of_lane(value, other);
    const LaneMask between = (LaneMask{1} << distance) - 1;
    if (other != lane && (starts >> (other + 1) & between) == 0) value += earlier;
  }
  return value;
}

// Adds the runs that end among the warp's terms. The last lane returns the run that may go on.
template <class T, class I>
__device__ Term<T> add_ended_runs(const LaneTerms<T, I>& own, const Result<T>& result) {
  const int lane = lane_index();
  const int lane_before = max(lane - 1, 0);
  const I row_before = value_of_lane(own.back().row, lane_before);
  bool starts_a_run = lane == 0 || own[0].row != row_before;
  T last_run = own[0].value;
#pragma unroll
  for (int k = 1; k < lane_items; ++k) {
    const bool starts = own[k].row != own[k - 1].row;
    last_run = starts ? own[k].value : last_run + own[k].value;
    starts_a_run |= starts;
  }
  const T carried = value_of_lane(segmented_scan(last_run, ballot(starts_a_run)), lane_before);

  // A run is added by the lane that has the term after it.
  Term<T, I> run{lane == 0 ? no_row : row_before, carried};
#pragma unroll
  for (const Term<T, I>& term : own) {
    if (term.row != run.row) result.add({run.row, run.value});
    run = {term.row, term.row == run.row ? run.value + term.value : term.value};
  }
  return {run.row, run.value};
}

// Each chunk's last run goes to `carries`, unless that is null.
template <class T, class Terms>
__global__ void __launch_bounds__(tile_threads,
                                  resident_blocks(tile_threads, sizeof(T) > 8 ? 4 : 8))
    add_runs(Index count, Terms terms, Result<T> result, Term<T>* carries, Index first_block) {
#pragma unroll
  for (int done = 0; done < block_chunks; done += tile_threads / warp_size) {
    const Index chunk = (first_block + block_index()) * block_chunks + done + warp_index();
    const Index first = chunk * chunk_size;
    if (first >= count) return;
    const int size = Tile::at(0, chunk_size, count - first).count;
    auto own = terms.read(first, size - 1);
#pragma unroll
    for (int k = 0; k < lane_items; ++k) {
      if (slot_in_chunk(k) >= size) own[k].row = no_row;
    }
    const Term<T> open = add_ended_runs(own, result);
    const bool is_last = lane_index() == warp_size - 1;
    if (is_last && carries == nullptr) result.add(open);
    if (is_last && carries != nullptr) carries[chunk] = open;
  }
}

// The carries are terms again, for a further launch. With the rows in order, each launch then adds
// to a row at most once, so that the bits are the same on every run.
template <class T, class Terms>
void add_terms(const Device& device, Index count, const Terms& terms, const Result<T>& result,
               Term<T>* carries) {
  const Index chunks = divide_up(count, chunk_size);
  if (chunks == 1) carries = nullptr;
  launch_in_slices(device, add_runs<T, Terms>, divide_up(chunks, block_chunks), count, terms,
                   result, carries);
  if (carries != nullptr)
    add_terms(device, chunks, CarriedTerms<T>{carries}, result, carries + chunks);
}

Index carry_count(Index terms) {
  const Index chunks = divide_up(terms, chunk_size);
  return chunks <= 1 ? 0 : chunks + carry_count(chunks);
}

// With `whole_runs`, the walk in which a run starts takes all of it. With the rows in order, each
// is then added to once, so that the bits are the same on every run.
template <class P>
void multiply_columns(const Device& device, const SpmmOperands<P>& op, bool whole_runs,
                      Condition condition) {
  constexpr Index walk = 16;
  for_each_if(condition, device, divide_up(op.sparse.nnz, walk) * op.columns,
              [=] __device__(Index i) {
                const Matrix& coo = op.sparse;
                const Index column = i % op.columns;
                Index first = i / op.columns * walk;
                Index last = first + walk < coo.nnz ? first + walk : coo.nnz;
                if (whole_runs) {
                  const auto continues_run = [&](Index entry) {
                    return entry > 0 && coo.row_indices[entry] == coo.row_indices[entry - 1];
                  };
                  while (first < last && continues_run(first)) ++first;
                  while (first < last && last < coo.nnz && continues_run(last)) ++last;
                }
                typename P::Sum sum{};
                for (Index entry = first; entry < last; ++entry) {
                  sum += op.term(entry, coo.indices[entry] - coo.base, column);
                  const Index row = coo.row_indices[entry];
                  if (entry + 1 < last && coo.row_indices[entry + 1] == row) continue;
                  add_to(op.output(row - coo.base, column), op.alpha.get() * sum);
                  sum = {};
                }
              });
}

}  // namespace

std::size_t coo_scratch_size(const SpMM& op) {
  const Index carries = op.is_vector ? carry_count(op.sparse.stored.nnz) : 0;
  return carries == 0 ? 0 : aligned_size(carries * sizeof(Term<Complex<double>>));
}

void add_coo_product(const Device& device, const SpMM& op, Condition condition) {
  with_precision(op, [&]<class P>(P) {
    using T = typename P::Sum;
    SpmmOperands<P> operands(op);
    operands.sparse = op.sparse.view();
    if constexpr (!P::is_only_for_spmv) {
      if (!op.is_vector) return multiply_columns(device, operands, op.is_reproducible(), condition);
    }
    const Matrix& coo = operands.sparse;
    const bool reads_chunks = coo.indices.stride == 1 && starts_chunk(coo.row_indices.data) &&
                              starts_chunk(coo.indices.data) && starts_chunk(coo.values.data);
    with_index_type(operands.sparse.indices, [&]<class I>(I) {
      add_terms(device, operands.sparse.nnz, EntryTerms<P, I>{operands, reads_chunks},
                Result<T>{operands.output.values, operands.alpha},
                op.is_reproducible() ? static_cast<Term<T>*>(aligned(op.workspace)) : nullptr);
    });
  });
}

}  // namespace sparsebridge::impl
