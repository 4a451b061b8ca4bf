// SpMV and SpMM for COO in any order. The work is split by entries, so a long row costs nothing
// extra. Neighbouring entries of one row form a run, whose sum is added to the result atomically:
// entries in the order of their rows cost about one atomic for each row, and shuffled ones, one
// each.
//
// In SpMV, a warp finds the sums of a chunk's runs with a segmented scan. In SpMM, a thread walks a
// few entries for one column, beside the threads of the other columns.
#include "core/workspace.hpp"
#include "native/gpu/products/spmm.cuh"

namespace sparsebridge::impl {
namespace {

constexpr int chunk_size = 256;
constexpr Index no_row = -1;

template <class T>
struct Term {
  Index row;
  T value;
};

template <class T>
struct EntryTerms {
  SpmmOperands<T> op;

  // Calls body(term_of). The index width is settled first, so that the body's loads can overlap.
  template <class Body>
  __device__ void read(const Body& body) const {
    const Matrix& coo = op.sparse;
    const auto read_as = [&]<class I>(I) {
      body([&](Index entry) {
        const Index place = entry * coo.indices.stride;
        return Term<T>{coo.row_indices.as<I>()[place] - coo.base,
                       op.term(entry, coo.indices.as<I>()[place] - coo.base, 0)};
      });
    };
    coo.indices.is_int64 ? read_as(Index{}) : read_as(int{});
  }
};

template <class T>
struct CarriedTerms {
  const Term<T>* terms;

  template <class Body>
  __device__ void read(const Body& body) const {
    body([&](Index chunk) { return terms[chunk]; });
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

// Adds the runs that end among the warp's terms. The run that reaches the last lane may go on, so
// it is returned, to come back as `open`.
template <class T>
__device__ Term<T> add_ended_runs(Term<T> own, Term<T> open, const Result<T>& result) {
  const int lane = lane_index();
  if (lane == 0 && own.row == open.row) own.value += open.value;
  if (lane == 0 && own.row != open.row) result.add(open);
  const Index row_before = value_of_lane(own.row, lane == 0 ? 0 : lane - 1);
  const LaneMask starts = ballot(lane == 0 || own.row != row_before);
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const int other = lane < distance ? lane : lane - distance;
    const T earlier = value_of_lane(own.value, other);
    const LaneMask between = (LaneMask{1} << distance) - 1;
    if (other != lane && (starts >> (other + 1) & between) == 0) own.value += earlier;
  }
  if (lane < warp_size - 1 && (starts >> (lane + 1) & 1) != 0) result.add(own);
  return {value_of_lane(own.row, warp_size - 1), value_of_lane(own.value, warp_size - 1)};
}

// Each chunk's last run goes to `carries`, unless that is null.
template <class T, class Terms>
__global__ void __launch_bounds__(tile_threads)
    add_runs(Index count, Terms terms, Result<T> result, Term<T>* carries) {
  constexpr int steps = chunk_size / warp_size;
  constexpr int warps = tile_threads / warp_size;
  for (Index chunk = block_index() * warps + warp_index(); chunk * chunk_size < count;
       chunk += grid_blocks() * warps) {
    std::array<Term<T>, steps> own;
    terms.read([&](const auto& term_of) {
#pragma unroll
      for (int step = 0; step < steps; ++step) {
        const Index i = chunk * chunk_size + step * warp_size + lane_index();
        own[step] = term_of(i < count ? i : count - 1);
        if (i >= count) own[step].row = no_row;
      }
    });
    Term<T> open{no_row, {}};
#pragma unroll
    for (int step = 0; step < steps; ++step) open = add_ended_runs(own[step], open, result);
    if (lane_index() == 0 && carries == nullptr) result.add(open);
    if (lane_index() == 0 && carries != nullptr) carries[chunk] = open;
  }
}

// The carries are terms again, for a further launch. With the rows in order, each launch then adds
// to a row at most once, so that the bits are the same on every run.
template <class T, class Terms>
void add_terms(const Device& device, Index count, const Terms& terms, const Result<T>& result,
               Term<T>* carries) {
  constexpr int widest_warp = 64;
  const Index chunks = divide_up(count, chunk_size);
  if (chunks == 1) carries = nullptr;
  launch(device, add_runs<T, Terms>, grid_for_each(chunks * widest_warp), count, terms, result,
         carries);
  if (carries != nullptr)
    add_terms(device, chunks, CarriedTerms<T>{carries}, result, carries + chunks);
}

Index carry_count(Index terms) {
  const Index chunks = divide_up(terms, chunk_size);
  return chunks <= 1 ? 0 : chunks + carry_count(chunks);
}

template <class T>
void multiply_columns(const Device& device, const SpmmOperands<T>& op) {
  constexpr Index walk = 16;
  for_each_adding(device, divide_up(op.sparse.nnz, walk) * op.columns, [=] __device__(Index i) {
    const Matrix& coo = op.sparse;
    const Index column = i % op.columns;
    const Index first = i / op.columns * walk;
    const Index last = first + walk < coo.nnz ? first + walk : coo.nnz;
    T sum{};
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

std::size_t workspace_size(const Device&, const SpMM& op) {
  const Matrix& sparse = op.sparse.stored;
  const Index carries = sparse.format == Format::coo && op.is_vector ? carry_count(sparse.nnz) : 0;
  return carries == 0 ? 0 : aligned_size(carries * sizeof(Term<Complex<double>>));
}

void multiply_coo(const Device& device, const SpMM& op) {
  scale(device, op.beta, op.output);
  with_arithmetic(op.compute_type, [&]<class T>(T) {
    SpmmOperands<T> operands(op);
    operands.sparse = op.sparse.view();
    if (!op.is_vector) return multiply_columns(device, operands);
    add_terms(device, operands.sparse.nnz, EntryTerms<T>{operands},
              Result<T>{operands.output.values, operands.alpha},
              op.is_reproducible() ? static_cast<Term<T>*>(aligned(op.workspace)) : nullptr);
  });
}

}  // namespace sparsebridge::impl
