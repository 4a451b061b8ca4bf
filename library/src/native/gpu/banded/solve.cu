// Banded solves, by the partitioned QR factorisation of links.cuh.
//
// A thread reduces a few rows to a link in its registers, and a block merges its links in a tree.
// Systems that fit a block are so solved in one pass over memory, several to a block. A longer one
// leaves a link for each block, and the chain of those is solved in the same way. A second pass
// then repeats the factorisation, which is cheaper than storing it, and substitutes. A block whose
// rows are all tridiagonal and diagonally dominant eliminates without rotations.
//
// Some interleaved batches that can fill the GPU with a thread for each system are swept instead.
#include <bit>

#include "core/workspace.hpp"
#include "native/gpu/banded/dominant.cuh"
#include "native/gpu/banded/solve.hpp"
#include "native/portable/banded_sweep.cuh"
#include "native/primitives/gpu/banks.cuh"

namespace sparsebridge::impl {
namespace {

// As much as the registers and the shared memory hold.
template <int K, class T>
constexpr int run_rows = K == 1 && sizeof(T) < 16 ? 8 : 4;
template <int K, class T>
constexpr int tree_threads = K == 1 ? 128 : (sizeof(T) < 16 ? 64 : 32);
// Resident on one processor. For real values, spilling registers costs less than low occupancy.
template <int K, class T>
constexpr int wanted_blocks = K > 1 || sizeof(T) == 16 ? 1 : (is_real<T> ? 4 : 3);
// Odd, so that neighbouring threads use different banks.
template <int K, class T>
constexpr int link_step = Link<K, T>::size + 1;

EVERYWHERE constexpr int log2_of(int power) {
  int bits = 0;
  while (1 << bits < power) ++bits;
  return bits;
}

// How the links of one level are dealt to blocks. A block has the same part of several systems.
struct Tiling {
  Index systems;
  Index links;  // Of each system.
  int link_bits = 0;
  int system_bits;
  Index tiles;  // Of each system.

  Tiling(Index system_count, Index link_count, int threads, int fewest_systems)
      : systems(system_count), links(link_count) {
    while ((1 << link_bits) < links && (fewest_systems << link_bits) < threads) ++link_bits;
    system_bits = log2_of(threads) - link_bits;
    tiles = divide_up(links, 1 << link_bits);
  }

  [[nodiscard]] Index blocks() const { return tiles * divide_up(systems, 1 << system_bits); }

  [[nodiscard]] __device__ Index tile() const { return blockIdx.x % static_cast<unsigned>(tiles); }
  [[nodiscard]] __device__ Index first_system() const {
    return Index{blockIdx.x / static_cast<unsigned>(tiles)} << system_bits;
  }
  [[nodiscard]] __device__ int own_system() const {
    return thread_index() & ((1 << system_bits) - 1);
  }
  // In bit-reversed order, so that each round of merges joins the lower and upper half of the
  // threads that are left.
  [[nodiscard]] __device__ int own_link() const {
    int link = 0;
    for (int bit = 0; bit < link_bits; ++bit)
      link = link << 1 | (thread_index() >> (system_bits + bit) & 1);
    return link;
  }
};

template <class T>
struct Pass {
  Tiling tiling;
  T* chain;  // A link for each tile, which its ends replace. Null if a system is one tile.
  bool only_reduces;
  Condition condition;
};

// Given each thread's link in `links`, returns its ends, unless the pass only reduces.
template <int K, class L, class T>
__device__ typename L::Ends solve_tree(T* links, const Pass<T>& pass) {
  constexpr int threads = tree_threads<K, T>;
  constexpr int step = link_step<K, T>;
  const int roots = 1 << pass.tiling.system_bits;
  const int thread = thread_index();
  T* const own = links + thread * step;
  for (int half = threads / 2; half >= roots; half /= 2) {
    __syncthreads();
    if (thread < half) L::merge_in_shared(own, own + half * step);
  }

  typename L::Ends ends{};
  const Index system = pass.tiling.first_system() + thread;
  if (thread < roots && system < pass.tiling.systems) {
    const Index place = (system * pass.tiling.tiles + pass.tiling.tile()) * L::stored_size;
    if (pass.chain == nullptr) {
      ends = L::solve_whole(own);
    } else if (pass.only_reduces) {
      L::store(own, pass.chain + place);
    } else {
#pragma unroll
      for (int k = 0; k < L::side; ++k) ends[k] = pass.chain[place + k];
    }
  }
  if (pass.only_reduces) return ends;

  for (int half = roots; half < threads; half *= 2) {
    if (thread < half) {
      T* const right = own + half * step;
      const typename L::Middle middle = L::solve_middle(right, ends);
#pragma unroll
      for (int k = 0; k < L::width; ++k) {
        right[k] = middle[k];
        right[L::width + k] = ends[L::width + k];
        ends[L::width + k] = middle[k];
      }
    }
    __syncthreads();
    if (thread >= half && thread < 2 * half) {
#pragma unroll
      for (int k = 0; k < L::side; ++k) ends[k] = own[k];
    }
  }
  return ends;
}

// The cells of a block, numbered in the order that they have in memory.
template <int Rows>
struct TileCells {
  bool is_interleaved;
  int row_bits;
  int system_bits;
  Index first_row;
  Index first_system;

  __device__ TileCells(const Tiling& tiling, bool interleaved)
      : is_interleaved(interleaved),
        row_bits(tiling.link_bits + log2_of(Rows)),
        system_bits(tiling.system_bits),
        first_row(tiling.tile() << row_bits),
        first_system(tiling.first_system()) {}

  [[nodiscard]] __device__ Index row_of(int cell) const {
    return first_row + (is_interleaved ? cell >> system_bits : cell & ((1 << row_bits) - 1));
  }
  [[nodiscard]] __device__ Index system_of(int cell) const {
    return first_system + (is_interleaved ? cell & ((1 << system_bits) - 1) : cell >> row_bits);
  }
  [[nodiscard]] __device__ int cell_at(int row, int system) const {
    return is_interleaved ? row << system_bits | system : system << row_bits | row;
  }
};

template <int K, class T>
__global__ void __launch_bounds__((tree_threads<K, T>),
                                  resident_blocks(tree_threads<K, T>, wanted_blocks<K, T>))
    solve_rows(BandedSystems<K, T> systems, Pass<T> pass) {
  constexpr int threads = tree_threads<K, T>;
  constexpr int rows = run_rows<K, T>;
  __shared__ std::array<T, threads * link_step<K, T>> shared;
  if (!pass.condition.holds()) return;
  const TileCells<rows> cells(pass.tiling, systems.sides.row_step != 1);
  const int own_row = pass.tiling.own_link() * rows;
  const auto own_slot = [&](int i) {
    return skewed(cells.cell_at(own_row + i, pass.tiling.own_system()));
  };

  // The loads are coalesced, and shared memory then hands each thread its own run of rows.
  std::array<Equation<K, T>, rows> equations;
#pragma unroll
  for (int i = 0; i < rows; ++i) {
    const int cell = slot_of<threads>(i);
    const Index system = cells.system_of(cell);
    equations[i] =
        systems.equation(system < systems.count ? cells.row_of(cell) : systems.rows, system);
  }
#pragma unroll
  for (int k = 0; k < 2 * K + 2; ++k) {
#pragma unroll
    for (int i = 0; i < rows; ++i) shared[skewed(slot_of<threads>(i))] = equations[i][k];
    __syncthreads();
#pragma unroll
    for (int i = 0; i < rows; ++i) equations[i][k] = shared[own_slot(i)];
    __syncthreads();
  }

  const auto solve_as = [&]<class Run>(const Run& own) {
    own.write_link(shared.data() + thread_index() * link_step<K, T>);
    const auto ends = solve_tree<K, typename Run::L>(shared.data(), pass);
    if (pass.only_reduces) return;
    const auto x = own.solve(ends);
    __syncthreads();
#pragma unroll
    for (int i = 0; i < rows; ++i) shared[own_slot(i)] = x[K + i];
  };
  if constexpr (K == 1) {
    bool needs_rotations = false;
#pragma unroll
    for (int i = 0; i < rows; ++i) needs_rotations |= !is_dominant<T>(equations[i]);
    __syncthreads_or(needs_rotations) != 0 ? solve_as(RowRun<K, T, rows>(equations))
                                           : solve_as(DominantRun<T, rows>(equations));
  } else {
    solve_as(RowRun<K, T, rows>(equations));
  }
  if (pass.only_reduces) return;

  __syncthreads();
#pragma unroll
  for (int i = 0; i < rows; ++i) {
    const int cell = slot_of<threads>(i);
    if (cells.row_of(cell) < systems.rows && cells.system_of(cell) < systems.count)
      systems.sides(cells.row_of(cell), cells.system_of(cell)) = shared[skewed(cell)];
  }
}

// Replaces each link of a chain by its ends.
template <int K, class T>
__global__ void __launch_bounds__((tree_threads<K, T>)) solve_chain(T* chain, Pass<T> pass) {
  using L = Link<K, T>;
  __shared__ std::array<T, tree_threads<K, T> * link_step<K, T>> shared;
  if (!pass.condition.holds()) return;
  const Tiling& tiling = pass.tiling;
  const Index system = tiling.first_system() + tiling.own_system();
  const Index link = (tiling.tile() << tiling.link_bits) + tiling.own_link();
  const bool exists = system < tiling.systems && link < tiling.links;
  const Index place = (system * tiling.links + link) * L::stored_size;
  T* const own = shared.data() + thread_index() * link_step<K, T>;
#pragma unroll
  for (int k = 0; k < L::stored_size; ++k) {
    const int row = k / L::middle;
    const int column = k % L::middle;
    // The padding is rows of the identity.
    own[row * L::length + column] =
        exists ? chain[place + k] : from_real<T>(column == K + row ? 1 : 0);
  }
  const auto ends = solve_tree<K, L>(shared.data(), pass);
  if (pass.only_reduces || !exists) return;
#pragma unroll
  for (int k = 0; k < L::side; ++k) chain[place + k] = ends[k];
}

template <int K, class T>
Tiling tiling_of(const BandedSystems<K, T>& systems) {
  // Enough neighbours in an interleaved batch to use 64 bytes of each row.
  const auto neighbours =
      systems.sides.row_step == 1
          ? 1U
          : static_cast<unsigned>(std::min<Index>(systems.count, 64 / sizeof(T)));
  return {systems.count, divide_up(systems.rows, run_rows<K, T>), tree_threads<K, T>,
          static_cast<int>(std::bit_ceil(neighbours))};
}

// Carves the chains of this level and those above it, and calls start(pass, below) for each pass in
// turn. `below` is the chain that the pass solves, and is not used at the level of the rows.
template <int K, class T, class Start>
void for_each_pass(Carver& carver, const Tiling& tiling, T* below, Condition condition,
                   const Start& start) {
  T* chain = nullptr;
  if (tiling.tiles > 1) {
    chain = carver.take<T>(tiling.systems * tiling.tiles * Link<K, T>::stored_size);
    start(Pass<T>{tiling, chain, true, condition}, below);
    for_each_pass<K>(carver, {tiling.systems, tiling.tiles, tree_threads<K, T>, 1}, chain,
                     condition, start);
  }
  start(Pass<T>{tiling, chain, false, condition}, below);
}

constexpr int sweep_threads = 64;

template <int K, class T>
__global__ void __launch_bounds__(sweep_threads)
    sweep_each(BandedSystems<K, T> systems, T* factors, Condition condition) {
  const Index system = block_index() * sweep_threads + thread_index();
  if (system < systems.count && condition.holds())
    sweep(systems, system, {factors + system, systems.count});
}

// Merging is much dearer for five diagonals, so there a smaller batch is enough. Real tridiagonal
// systems are faster in tiles, unless they would leave most of a thread's run empty.
bool is_swept(const BandedSolve& op) {
  if (!op.is_interleaved()) return false;
  if (op.diagonal_count() == 5) return op.input.columns >= 2048;
  return op.input.columns >= 16384 && (op.input.rows < 8 || !op.input.values.type.is_blas_real());
}

}  // namespace

std::size_t workspace_size(const Device&, const BandedSolve& op) {
  Carver carver;
  with_systems(op, [&]<int K, class T>(const BandedSystems<K, T>& systems) {
    if (is_swept(op)) {
      carver.take<T>(op.cells() * 2 * K);
    } else {
      for_each_pass<K, T>(carver, tiling_of(systems), nullptr, {}, [](const Pass<T>&, T*) {});
    }
  });
  return carver.size();
}

void solve_if(const Device& device, const BandedSolve& op, Condition condition) {
  Carver carver(op.workspace);
  with_systems(op, [&]<int K, class T>(const BandedSystems<K, T>& systems) {
    if (is_swept(op)) {
      return launch<sweep_threads>(device, sweep_each<K, T>,
                                   divide_up(systems.count, sweep_threads), systems,
                                   carver.take<T>(op.cells() * 2 * K), condition);
    }
    const auto start = [&](const Pass<T>& pass, T* below) {
      constexpr int threads = tree_threads<K, T>;
      if (below == nullptr) {
        launch<threads>(device, solve_rows<K, T>, pass.tiling.blocks(), systems, pass);
      } else {
        launch<threads>(device, solve_chain<K, T>, pass.tiling.blocks(), below, pass);
      }
    };
    for_each_pass<K, T>(carver, tiling_of(systems), nullptr, condition, start);
  });
}

void run(const Device& device, const BandedSolve& op) { solve_if(device, op, {}); }

}  // namespace sparsebridge::impl
