// One lane's part of an SpMM with CSR: it sums a strip of columns over entries, and writes the
// sums.
#pragma once

#include "native/gpu/products/spmm_split.hpp"
#include "native/primitives/gpu/chunk.cuh"
#include "native/primitives/gpu/line_tiles.cuh"
#include "native/primitives/spmm_operands.cuh"

namespace sparsebridge::impl {

// What the blocks of one launch have in common.
template <class P>
struct StripProduct {
  SpmmOperands<P> op;
  StridedBatch batch;
  SpmmSplit split;
  unsigned input_row_bytes;
  int longest_team_row;
  int longest_warp_row;
  bool prefetches;
  bool writes_chunks;  // Whether the output's rows are whole, aligned chunks.
};

template <class T, int Count>
struct StripSums {
  std::array<T, Count> sums;

  __device__ void operator+=(const StripSums& other) {
#pragma unroll
    for (int k = 0; k < Count; ++k) sums[k] += other.sums[k];
  }
};

// Slots and rows count from the tile's first.
template <class P, StripKind Kind>
class Strip {
 public:
  using T = typename P::Sum;
  using Dense = typename P::Dense;
  static constexpr int length = strip_length(Kind, sizeof(Dense));
  static constexpr int per_load = load_length(Kind, sizeof(Dense));
  static constexpr int loads = length / per_load;
  using Sums = StripSums<T, length>;

  __device__ Strip(const StripProduct<P>& product, const LineTile& tile, Index member, int pass)
      : product_(product),
        indices_(product.op.sparse.indices, member * product.batch.entries + tile.first),
        values_(product.op.values + member * product.batch.entries + tile.first),
        column_(first_column(product.split, pass,
                             thread_index() & ((1 << product.split.lane_bits) - 1))),
        // A lane past the last column repeats the first, and writes nothing.
        input_(reinterpret_cast<const char*>(&product.op.input(0, has(0) ? column_ : 0) +
                                             member * product.batch.input)),
        first_place_(member * product.batch.output + product.op.place_of(tile.first_row, 0)) {}

  // Of the lane of that rank in its team.
  __device__ static int first_column(const SpmmSplit& split, int pass, int rank) {
    constexpr int line_lanes = line_bytes / chunk_bytes;
    const int loads_before = Kind == StripKind::two_chunks ? rank + (rank & -line_lanes) : rank;
    return (pass << split.lane_bits) * length + loads_before * per_load;
  }
  // From a strip's first column to its k-th.
  [[nodiscard]] __device__ int distance(int k) const {
    if (Kind == StripKind::elements) return k << product_.split.lane_bits;
    return k % per_load + k / per_load * static_cast<int>(line_bytes / sizeof(Dense));
  }

  // The whole block calls it.
  __device__ void prefetch_entries(int count) const {
    const int slot = thread_index() * 16;
    if (slot >= count) return;
    prefetch_line(&indices_[slot]);
    prefetch_line(values_ + slot);
  }

  // Sums every `step`-th of `count` slots from `first` on. The indices of the next few entries are
  // on their way while the rows of the input are read for these.
  [[nodiscard]] __device__ Sums sum(int first, int count, int step) const {
    Sums strip{};
    const char* index = reinterpret_cast<const char*>(&indices_[first]);
    const auto* value = values_ + first;
    const unsigned spacing = indices_.spacing() * step;
    Sources next = sources_at(index, spacing, count, step);
#pragma unroll 1
    for (; count > (together - 1) * step; value += together * step) {
      const Sources sources = next;
      count -= together * step;
      index = row_address(index, together, spacing);
      next = sources_at(index, spacing, count, step);
      add<together>(strip, sources, value, together * step, step);
    }
    if (count > 0) add<together - 1>(strip, next, value, count, step);
    return strip;
  }

  // Writes the strip of any lane, which starts at that column.
  __device__ void write(int row, int column, const Sums& strip) const {
    const SpmmOperands<P>& op = product_.op;
    const Index first = first_place_ + op.place_of(row, column);
    const int left = static_cast<int>(op.columns) - column;
    const T alpha = op.alpha.get();
    const T beta = op.beta.get();
    const auto write_all = [&](T factor) {
#pragma unroll
      for (int k = 0; k < length; ++k) {
        if (distance(k) < left)
          op.write(first + distance(k) * op.output.column_step, alpha * strip.sums[k], factor);
      }
    };
    // Compiled apart, the usual case has no test between its stores.
    is_zero(beta) ? write_all(T{}) : write_all(beta);
  }
  __device__ void write(int row, const Sums& strip) const { write(row, column_, strip); }

  // Only where the product writes_chunks.
  __device__ void write_chunks(int row, const Sums& strip) const {
    if (!has(0)) return;
    if constexpr (is_narrow_float<Dense>) {
      if (product_.op.has_narrow_result) return write_chunks_of<Dense>(row, strip);
    }
    write_chunks_of<T>(row, strip);
  }

  // To an array with an element for each column.
  __device__ void keep(T* array, const Sums& strip) const {
#pragma unroll
    for (int k = 0; k < length; ++k) {
      if (has(k)) array[column_ + distance(k)] = strip.sums[k];
    }
  }

 private:
  static constexpr int together = 4;  // Entries whose loads are in flight at once.
  using Sources = std::array<unsigned, together>;

  [[nodiscard]] __device__ bool has(int k) const {
    return column_ + distance(k) < static_cast<int>(product_.op.columns);
  }

  __device__ static Sources sources_at(const char* index, unsigned spacing, int count, int step) {
    Sources sources{};
#pragma unroll
    for (int i = 0; i < together; ++i) {
      if (i * step < count)
        sources[i] =
            *reinterpret_cast<const unsigned*>(i == 0 ? index : row_address(index, i, spacing));
    }
    return sources;
  }

  // Entries past `count` are zero times zero, so that nothing branches.
  template <int Count>
  __device__ void add(Sums& strip, const Sources& sources, const typename P::Sparse* value,
                      int count, int step) const {
    using Loaded = Chunk<Dense, per_load>;
    const SpmmOperands<P>& op = product_.op;
    std::array<std::array<Loaded, loads>, Count> rows{};
    std::array<typename P::Sparse, Count> factors{};
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      if (i > 0 && Count < together && i * step >= count) continue;
      const auto* const row = reinterpret_cast<const Dense*>(
          row_address(input_, sources[i] - op.sparse.base, product_.input_row_bytes));
#pragma unroll
      for (int j = 0; j < loads; ++j) {
        if (Kind != StripKind::elements) {
          rows[i][j] = *reinterpret_cast<const Loaded*>(row + distance(j * per_load));
        } else if (has(j)) {
          rows[i][j].elements[0] = row[distance(j) * op.input.column_step];
        }
      }
      factors[i] = value[i * step];
    }
#pragma unroll
    for (int i = 0; i < Count; ++i) {
#pragma unroll
      for (int k = 0; k < length; ++k)
        strip.sums[k] += op.product(factors[i], rows[i][k / per_load].elements[k % per_load]);
    }
  }

  template <class Result>
  __device__ void write_chunks_of(int row, const Sums& strip) const {
    constexpr int per_store = chunk_bytes / sizeof(Result);
    using Stored = Chunk<Result, per_store>;
    const SpmmOperands<P>& op = product_.op;
    Result* const first = reinterpret_cast<Result*>(op.output.values) + first_place_ +
                          row * op.output.row_step + column_;
    const T alpha = op.alpha.get();
    const T beta = op.beta.get();
#pragma unroll
    for (int done = 0; done < length; done += per_store) {
      auto* const place = reinterpret_cast<Stored*>(first + distance(done));
      Stored chunk{};
      if (!is_zero(beta)) chunk = *place;
#pragma unroll
      for (int k = 0; k < per_store; ++k)
        chunk.elements[k] = converted<Result>(alpha * strip.sums[done + k] +
                                              beta * converted<T>(chunk.elements[k]));
      store_once(place, chunk);
    }
  }

  const StripProduct<P>& product_;
  LowWords indices_;
  const typename P::Sparse* values_;
  int column_;
  const char* input_;
  Index first_place_;
};

}  // namespace sparsebridge::impl
