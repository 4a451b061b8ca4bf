// A bit for each cell of a grid, with running counts that rank any cell in row order.
#pragma once

#include "core/matrix.hpp"
#include "core/workspace.hpp"
#include "for_each.cuh"
#include "scan.hpp"

namespace sparsebridge::impl {

struct MarkGrid {
  Index rows;
  Index length;
  // Whether neighbouring rows lie next to each other in memory, and so should go to neighbouring
  // threads.
  bool rows_interleave = false;
};

// What kernels read of the marks.
class Ranks {
 public:
  static constexpr int word_bits = 32;

  Ranks(MarkGrid grid, std::uint32_t* bits, Index* counts)
      : grid_(grid), row_words_(divide_up(grid.length, word_bits)), bits_(bits), counts_(counts) {}

  [[nodiscard]] EVERYWHERE Index words() const { return grid_.rows * row_words_; }
  // `row` may be the number of rows.
  [[nodiscard]] ON_DEVICE Index before_row(Index row) const { return counts_[row * row_words_]; }

  // For a grid of one row. `cell` may be its length.
  [[nodiscard]] ON_DEVICE Index before(Index cell) const {
    const int bit = static_cast<int>(cell % word_bits);
    return counts_[cell / word_bits] +
           (bit == 0 ? 0 : count_bits(bits_[cell / word_bits] << (word_bits - bit)));
  }
  [[nodiscard]] ON_DEVICE bool is_marked(Index cell) const {
    return (bits_[cell / word_bits] >> cell % word_bits & 1U) != 0;
  }

  // The i-th word in the order that suits memory.
  struct Place {
    Index row;
    Index first_cell;
    Index word;
  };
  [[nodiscard]] ON_DEVICE Place place(Index i) const {
    const Index row = grid_.rows_interleave ? i % grid_.rows : i / row_words_;
    const Index k = grid_.rows_interleave ? i / grid_.rows : i % row_words_;
    return {row, k * word_bits, row * row_words_ + k};
  }

  template <class Holds>
  struct Mark;
  template <class Visit>
  struct Walk;

 private:
  MarkGrid grid_;
  Index row_words_;
  std::uint32_t* bits_;
  Index* counts_;
};

template <class Holds>
struct Ranks::Mark {
  Ranks ranks;
  Holds holds;

  ON_DEVICE void operator()(Index i) const {
    const Place at = ranks.place(i);
    std::uint32_t bits = 0;
    for (int bit = 0; bit < word_bits && at.first_cell + bit < ranks.grid_.length; ++bit) {
      bits |= (holds(at.row, at.first_cell + bit) ? 1U : 0U) << bit;
    }
    ranks.bits_[at.word] = bits;
    ranks.counts_[at.word] = count_bits(bits);
  }
};

template <class Visit>
struct Ranks::Walk {
  Ranks ranks;
  Visit visit;

  ON_DEVICE void operator()(Index i) const {
    const Place at = ranks.place(i);
    Index rank = ranks.counts_[at.word];
    for (std::uint32_t bits = ranks.bits_[at.word]; bits != 0; bits &= bits - 1) {
      visit(at.row, at.first_cell + count_bits(~bits & (bits - 1)), rank++);
    }
  }
};

class Marks {
 public:
  Marks(Carver& carver, MarkGrid grid)
      : words_(Ranks(grid, nullptr, nullptr).words()),
        counts_(carver, words_ + 1),
        ranks_(grid, carver.take<std::uint32_t>(words_), counts_.data()) {}

  // Marks each cell for which holds(row, k).
  template <class Holds>
  void mark(const Device& device, const Holds& holds) const {
    device.zero(counts_.data() + words_, sizeof(Index));
    for_each(device, words_, Ranks::Mark<Holds>{ranks_, holds}, Ranks::word_bits);
    counts_.scan(device, words_ + 1);
  }

  // Calls visit(row, k, rank) for each marked cell.
  template <class Visit>
  void for_each_marked(const Device& device, const Visit& visit) const {
    for_each(device, words_, Ranks::Walk<Visit>{ranks_, visit}, Ranks::word_bits);
  }

  [[nodiscard]] Ranks ranks() const { return ranks_; }
  [[nodiscard]] Indices total() const { return {counts_.data() + words_, true}; }
  // Waits.
  [[nodiscard]] Index read_total(const Device& device) const {
    return device.read(counts_.data() + words_);
  }

 private:
  Index words_;
  ScannedArray<Index> counts_;
  Ranks ranks_;
};

}  // namespace sparsebridge::impl
