// Collecting the terms of one row of a sparse result. add_each(count, term) takes the pairs term(k)
// of a column and a value, in any order. drain(visit) calls visit(column, sum) by rising column,
// and empties it. Sums go in the order of adding. drain_count() empties it too, and answers how
// many columns it had.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/matrix.hpp"
#include "native/primitives/cpu/no_value.hpp"

namespace sparsebridge::impl {

// A bit for each column. A store to it cannot change an Index, as the compiler knows.
using ColumnBits = unsigned long long;
inline constexpr int word_shift = 6;
inline constexpr Index word_mask = (1 << word_shift) - 1;

inline ColumnBits bit_of(Index column) { return ColumnBits{1} << (column & word_mask); }
inline bool has_bit(ColumnBits word, Index column) {
  return (word >> (column & word_mask) & 1) != 0;
}

// A sum and a bit for every column. Two more levels of bits, one for each word below, let it be
// drained in order without a sort or a search.
template <class T>
class DenseAccumulator {
 public:
  explicit DenseAccumulator(Index columns)
      : sums_(std::make_unique_for_overwrite<T[]>(columns)),
        bits_{words_for(columns, 1), words_for(columns, 2), words_for(columns, 3)} {}

  template <class Term>
  void add_each(Index count, const Term& term) {
    T* const sums = sums_.get();
    ColumnBits* const words = bits_[0].data();
    for (Index k = 0; k < count; ++k) {
      const auto [column, value] = term(k);
      ColumnBits& word = words[column >> word_shift];
      if (has_bit(word, column)) {
        sums[column] += value;
        continue;
      }
      sums[column] = value;
      if (word == 0) mark_word(column >> word_shift);
      word |= bit_of(column);
    }
  }

  template <class Visit>
  void drain(const Visit& visit) {
    for (Index top = first_top_; top <= last_top_; ++top) drain_word<2>(top, visit);
    first_top_ = largest;
    last_top_ = -1;
  }

 private:
  static constexpr Index largest = std::numeric_limits<Index>::max();

  static std::vector<ColumnBits> words_for(Index columns, int level) {
    return std::vector<ColumnBits>((columns >> word_shift * level) + 1);
  }

  void mark_word(Index word) {
    const Index top = word >> 2 * word_shift;
    bits_[1][word >> word_shift] |= bit_of(word);
    bits_[2][top] |= bit_of(word >> word_shift);
    first_top_ = std::min(first_top_, top);
    last_top_ = std::max(last_top_, top);
  }

  template <int Level, class Visit>
  void drain_word(Index word, const Visit& visit) {
    for (ColumnBits left = std::exchange(bits_[Level][word], 0); left != 0; left &= left - 1) {
      const Index below = (word << word_shift) + std::countr_zero(left);
      if constexpr (Level > 0) {
        drain_word<Level - 1>(below, visit);
      } else {
        visit(below, sums_[below]);
      }
    }
  }

  std::unique_ptr<T[]> sums_;  // Only read where the bit is set.
  std::array<std::vector<ColumnBits>, 3> bits_;
  Index first_top_ = largest;
  Index last_top_ = -1;
};

// Counts a row's distinct columns. That needs no order, so one level of bits will do, with a list
// of the words to clear afterwards.
class DenseCounter {
 public:
  explicit DenseCounter(Index columns)
      : bits_((columns >> word_shift) + 1),
        used_(std::make_unique_for_overwrite<Index[]>(bits_.size() + 1)) {}

  template <class Term>
  void add_each(Index count, const Term& term) {
    ColumnBits* const words = bits_.data();
    Index* const used = used_.get();
    Index words_used = words_used_;
    Index distinct = distinct_;
    for (Index k = 0; k < count; ++k) {
      const Index column = term(k).first;
      ColumnBits& word = words[column >> word_shift];
      if (has_bit(word, column)) continue;
      // The list grows only if the word was empty. Writing in either case avoids a branch.
      used[words_used] = column >> word_shift;
      words_used += word == 0 ? 1 : 0;
      word |= bit_of(column);
      ++distinct;
    }
    words_used_ = words_used;
    distinct_ = distinct;
  }

  Index drain_count() {
    for (const Index word : std::span(used_.get(), std::exchange(words_used_, 0))) bits_[word] = 0;
    return std::exchange(distinct_, 0);
  }

 private:
  std::vector<ColumnBits> bits_;
  std::unique_ptr<Index[]> used_;  // Has a spare place, for a write when every word is listed.
  Index words_used_ = 0;
  Index distinct_ = 0;
};

// Its memory follows the row's terms, not the matrix's width.
template <class T>
class SortingAccumulator {
 public:
  explicit SortingAccumulator(Index /*columns*/ = 0) {}

  template <class Term>
  void add_each(Index count, const Term& term) {
    for (Index k = 0; k < count; ++k) {
      const auto [column, value] = term(k);
      keys_.emplace_back(column, values_.size());
      values_.push_back(value);
    }
  }

  template <class Visit>
  void drain(const Visit& visit) {
    std::sort(keys_.begin(), keys_.end());
    for (auto key = keys_.begin(); key != keys_.end();) {
      const Index column = key->first;
      T sum = values_[key->second];
      for (++key; key != keys_.end() && key->first == column; ++key) sum += values_[key->second];
      visit(column, sum);
    }
    keys_.clear();
    values_.clear();
  }

  Index drain_count() {
    Index count = 0;
    drain([&](Index, T) { ++count; });
    return count;
  }

 private:
  std::vector<std::pair<Index, std::size_t>> keys_;
  std::vector<T> values_;
};

}  // namespace sparsebridge::impl
