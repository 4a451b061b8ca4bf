// Light passes over arrays, on a GPU. Each thread has several loads in flight, which they need.
#pragma once

#include "for_each.cuh"

namespace sparsebridge::impl {

template <int Items, class Prepare, class Load, class Store>
__global__ void __launch_bounds__(tile_threads)
    transform_tiles(Index count, Prepare prepare, Load load, Store store) {
  constexpr int size = tile_threads * Items;
  const auto scalars = prepare();
  for (Index first = block_index() * size; first < count; first += grid_blocks() * size) {
    const auto last = static_cast<int>(std::min<Index>(count - first, size)) - 1;
    std::array<decltype(load(first, scalars)), Items> loaded;
#pragma unroll
    for (int k = 0; k < Items; ++k) loaded[k] = load(first + min(slot_of(k), last), scalars);
#pragma unroll
    for (int k = 0; k < Items; ++k) {
      if (slot_of(k) <= last) store(first + slot_of(k), loaded[k], scalars);
    }
  }
}

// Calls store(i, load(i, scalars), scalars) for each i below `count`, with scalars = prepare().
// load() may be called again for the last i, whatever has been stored there. A thread takes
// `Items` of them, which should be 32 bytes.
template <int Items = 4, class Prepare, class Load, class Store>
void transform_with(const Device& device, Index count, const Prepare& prepare, const Load& load,
                    const Store& store) {
  if (count == 0) return;
  launch(device, transform_tiles<Items, Prepare, Load, Store>,
         grid_for_each(divide_up(count, Items)), count, prepare, load, store);
}

// The most states that reduce_terms() keeps in its workspace.
inline constexpr Index most_partial_states = 4096;

// Joins the states of each `lanes` neighbours in a fixed order. The whole warp calls it.
template <class R>
__device__ typename R::State join_lanes(typename R::State state, int lanes) {
  for (int distance = lanes / 2; distance > 0; distance /= 2)
    state = R::join(state, value_of_lane(state, lane_index() ^ distance));
  return state;
}

// A grid of one block writes the result, and any other a state for each block.
template <class R, class Term>
__global__ void __launch_bounds__(tile_threads)
    reduce_tiles(Index count, Term term, typename R::State* partial, typename R::Result* result) {
  using State = typename R::State;
  constexpr int warps = tile_threads / warp_size;
  __shared__ std::array<State, warps> of_warps;
  State state = R::identity();
  for (Index first = block_index() * tile_size; first < count; first += grid_blocks() * tile_size) {
#pragma unroll
    for (int k = 0; k < tile_items; ++k) {
      const State own = term(std::min(first + slot_of(k), count - 1));
      state = R::join(state, first + slot_of(k) < count ? own : R::identity());
    }
  }
  state = join_lanes<R>(state, warp_size);
  if (lane_index() == 0) of_warps[warp_index()] = state;
  __syncthreads();
  if (thread_index() != 0) return;
  for (int warp = 1; warp < warps; ++warp) state = R::join(state, of_warps[warp]);
  if (grid_blocks() == 1) {
    *result = R::finish(state);
  } else {
    partial[block_index()] = state;
  }
}

template <class State>
struct PartialStates {
  const State* states;

  __device__ State operator()(Index i) const { return states[i]; }
};

// Joins the states term(i) by the reducer R, in an order that depends only on `count`.
template <class R, class Term>
void reduce_terms(const Device& device, Index count, const Term& term, typename R::State* workspace,
                  typename R::Result* result) {
  using Partial = PartialStates<typename R::State>;
  const Index blocks = std::clamp<Index>(divide_up(count, tile_size), 1, most_partial_states);
  launch(device, reduce_tiles<R, Term>, blocks, count, term, workspace, result);
  if (blocks > 1)
    launch(device, reduce_tiles<R, Partial>, 1, blocks, Partial{workspace}, nullptr, result);
}

}  // namespace sparsebridge::impl
