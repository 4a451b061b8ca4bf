// Finds the columns of a long row of a sparse product, with a block and bitmaps in shared memory.
//
// A bitmap is already in order, so nothing is sorted. It has two levels, so that the time follows
// the row's entries and not the matrix's width: one bit for each group of 32 columns, and a word
// for each group that is used. The block's threads share out the terms evenly, whatever the
// lengths of B's rows.
#include "native/gpu/spgemm/factors.cuh"
#include "native/gpu/spgemm/long_rows.hpp"
#include "native/primitives/gpu/search.cuh"

namespace sparsebridge::impl {
namespace {

constexpr int word_bits = 32;
constexpr int map_words = window_columns / word_bits / word_bits;
constexpr int no_bit = -1;

// The whole block calls the functions that change it.
class Bitmap {
 public:
  __device__ void reset(int bits, bool are_set) {
    __syncthreads();
    for (int word = thread_index(); word * word_bits < bits; word += tile_threads) {
      const int used = min(bits - word * word_bits, word_bits);
      words_[word] = are_set ? ~0U >> (word_bits - used) : 0;
    }
    __syncthreads();
  }

  // Neighbouring lanes often hit one word, where atomics would queue up. So they join their bits.
  __device__ void set(int bit) {
    const int word = bit == no_bit ? no_bit : bit / word_bits;
    int bits = bit == no_bit ? 0 : static_cast<int>(1U << bit % word_bits);
    const LaneMask heads = ballot(shuffle_up(word, 1) != word) | 1;
    for (int distance = 1; distance < word_bits; distance *= 2) {
      const int earlier = shuffle_up(bits, distance);
      const LaneMask between = heads >> max(lane_index() - distance + 1, 0);
      if (lane_index() >= distance && (between & ((1U << distance) - 1)) == 0) bits |= earlier;
    }
    const bool is_last = lane_index() % word_bits == word_bits - 1 ||  // So that five steps do.
                         (heads >> lane_index() & 2) != 0;
    if (is_last && word != no_bit) atomicOr(&words_[word], static_cast<unsigned>(bits));
  }

  // Numbers the set bits among the first `bits`, for the two functions below, and counts them.
  __device__ int number(int bits) {
    const int words = (bits + word_bits - 1) / word_bits;
    const int padded = (words + tile_threads - 1) / tile_threads * tile_threads;
    __syncthreads();
    for (int word = thread_index(); word < padded; word += tile_threads)
      before_[word] = word < words ? count_lanes(words_[word]) : 0;
    __syncthreads();
    const int total = scan_counts(before_.data(), padded);
    if (thread_index() == 0) numbered_words_ = words;
    __syncthreads();
    return total;
  }

  [[nodiscard]] __device__ int number_of(int bit) const {
    const int word = bit / word_bits;
    return before_[word] + count_lanes(words_[word] & ((1U << bit % word_bits) - 1));
  }

  [[nodiscard]] __device__ int bit_of(int number) const {
    const int word = lower_bound(before_.data(), 1, numbered_words_, number + 1) - 1;
    int bit = 0;
    for (int step = word_bits / 2; step > 0; step /= 2) {
      if (count_lanes(words_[word] & ((1U << (bit + step)) - 1)) <= number - before_[word])
        bit += step;
    }
    return word * word_bits + bit;
  }

 private:
  std::array<unsigned, map_words> words_;
  std::array<int, map_words> before_;
  int numbered_words_;
};

// The terms of one row, of which those of the addend are one more segment.
class RowTerms {
 public:
  __device__ RowTerms(const FactorPatterns& factors, int row)
      : factors_(factors), of_a_(factors.a.row(row)), of_addend_(factors.addend_row(row)) {
    __shared__ ColumnRange found;
    __syncthreads();
    if (thread_index() == 0) found = factors.addend.widened({int_max, -1}, of_addend_);
    __syncthreads();
    ColumnRange own{int_max, -1};
    for (Index entry = of_a_.first + Index{thread_index()}; entry < of_a_.end;
         entry += tile_threads)
      own = factors.b.widened(own, factors_.met_by(static_cast<int>(entry)));
    if (own.last >= 0) {
      atomicMin(&found.first, own.first);
      atomicMax(&found.last, own.last);
    }
    __syncthreads();
    span_ = found;
  }

  // It is empty if the row is.
  [[nodiscard]] __device__ ColumnRange span() const { return span_; }

  // Sets bit_for(column) for each term in the range.
  template <class BitFor>
  __device__ void mark(Bitmap& map, ColumnRange range, const BitFor& bit_for) const {
    const bool is_whole = range.first <= span_.first && range.last >= span_.last;
    for (Segment rest = of_a_; rest.length() > 0; rest.first += min(rest.length(), tile_threads)) {
      Segment own =
          thread_index() < rest.length() ? factors_.met_by(rest.first + thread_index()) : Segment{};
      if (!is_whole) own = factors_.b.within(own, range);
      mark_segments(map, factors_.b, own, min(rest.length(), tile_threads), bit_for);
    }
    if (of_addend_.length() == 0) return;
    mark_segments(map, factors_.addend,
                  thread_index() == 0 ? factors_.addend.within(of_addend_, range) : Segment{}, 1,
                  bit_for);
  }

 private:
  struct Numbering {
    std::array<int, tile_threads> terms_before;
    std::array<int, tile_threads> entry_of_term_0;
  };

  __device__ static Numbering& numbering() {
    __shared__ Numbering shared;
    return shared;
  }

  // Each of the first `segments` threads brings a segment.
  template <class BitFor>
  __device__ static void mark_segments(Bitmap& map, const IntRows& rows, Segment own, int segments,
                                       const BitFor& bit_for) {
    constexpr int loads = 4;
    Numbering& terms = numbering();
    const PrefixSum sum = block_prefix_sum(own.length());
    terms.terms_before[thread_index()] = sum.before;
    terms.entry_of_term_0[thread_index()] = own.first - sum.before;
    __syncthreads();
    for (int first = warp_index() * warp_size * loads; first < sum.total;
         first += tile_threads * loads) {
      const auto term_of = [&](int k) { return first + k * warp_size + lane_index(); };
      const auto next = lower_bounds<loads>(terms.terms_before.data(), {1, segments},
                                            [&](int k) { return term_of(k) + 1; });
      std::array<int, loads> columns;
#pragma unroll
      for (int k = 0; k < loads; ++k) {
        const int term = term_of(k);
        columns[k] = term < sum.total ? rows.column(terms.entry_of_term_0[next[k] - 1] + term) : -1;
      }
#pragma unroll
      for (int k = 0; k < loads; ++k) map.set(columns[k] < 0 ? no_bit : bit_for(columns[k]));
    }
  }

  const FactorPatterns& factors_;
  Segment of_a_;
  Segment of_addend_;
  ColumnRange span_;
};

// Calls take(count, column_of) for runs of the row's entries, from left to right.
template <class Take>
__device__ void find_columns(const FactorPatterns& factors, int row, const Take& take) {
  __shared__ Bitmap groups;
  __shared__ Bitmap columns;
  const RowTerms terms(factors, row);
  for (Index start = terms.span().first; start <= terms.span().last; start += window_columns) {
    const auto first = static_cast<int>(start);
    const int last = first + min(terms.span().last - first, window_columns - 1);
    const auto group_of = [&](int column) { return (column - first) / word_bits; };
    const int all_groups = group_of(last) + 1;
    // A narrow window has a word for every group, which saves a pass over the terms.
    groups.reset(all_groups, all_groups <= map_words);
    if (all_groups > map_words) terms.mark(groups, {first, last}, group_of);
    const int used = groups.number(all_groups);
    for (int skipped = 0; skipped < used; skipped += map_words) {
      const int words = min(used - skipped, map_words);
      const auto start_of = [&](int word) {
        return first + groups.bit_of(skipped + word) * word_bits;
      };
      columns.reset(words * word_bits, false);
      terms.mark(columns, {start_of(0), skipped + words == used ? last : start_of(words) - 1},
                 [&](int column) {
                   return (groups.number_of(group_of(column)) - skipped) * word_bits +
                          (column - first) % word_bits;
                 });
      take(columns.number(words * word_bits), [&](int entry) {
        const int bit = columns.bit_of(entry);
        const int word = bit / word_bits;
        return (used == all_groups ? first + (skipped + word) * word_bits : start_of(word)) +
               bit % word_bits;
      });
    }
  }
}

__global__ void __launch_bounds__(tile_threads)
    count_rows(FactorPatterns factors, const int* rows, const int* row_count, Index* lengths) {
  for (Index item = block_index(); item < *row_count; item += grid_blocks()) {
    int entries = 0;
    find_columns(factors, rows[item], [&](int count, const auto&) { entries += count; });
    if (thread_index() == 0) lengths[rows[item]] = entries;
  }
}

__global__ void __launch_bounds__(tile_threads)
    write_columns(FactorPatterns factors, const int* rows, ResultRows result, int* has_overflowed,
                  Index first_block) {
  const int row = rows[first_block + block_index()];
  Index next = result.start(row);
  const Index end = result.start(row + 1);
  find_columns(factors, row, [&](int count, const auto& column_of) {
    for (int k = thread_index(); k < count && next + k < end; k += tile_threads)
      result.set_column(next + k, column_of(k));
    next += count;
  });
  if (thread_index() == 0 && next > end) *has_overflowed = 1;
}

}  // namespace

void count_long_rows(const Device& device, const SpGemmOperands& operands, const RowBins& bins,
                     Index* lengths) {
  launch(device, count_rows, looping_grid(device, operands.a.rows), FactorPatterns(operands),
         bins.rows[long_bin], &bins.survey->rows[long_bin], lengths);
}

void write_long_columns(const Device& device, const SpGemmNumeric& op, const RowBins& bins,
                        const Survey& survey) {
  launch_in_slices(device, write_columns, survey.rows[long_bin], FactorPatterns(op.operands),
                   bins.rows[long_bin], ResultRows(op.output), &bins.survey->has_overflowed);
}

}  // namespace sparsebridge::impl
