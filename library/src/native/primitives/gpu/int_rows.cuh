// The pattern of CSR whose sizes fit an int. The low word of each index is then enough, so one
// kernel serves both widths.
#pragma once

#include "native/primitives/gpu/launch.cuh"

namespace sparsebridge::impl {

// The columns from `first` to `last`, inclusive.
struct ColumnRange {
  int first;
  int last;
};

// A run of entries of one row.
struct Segment {
  int first;
  int end;

  [[nodiscard]] __device__ int length() const { return end - first; }
};

class IntRows {
 public:
  explicit IntRows(const Matrix& csr)
      : offsets_(csr.nnz == 0 ? nullptr : csr.offsets.as<int>()),
        indices_(csr.indices.as<int>()),
        offset_step_(csr.offsets.width() / sizeof(int)),
        index_step_(csr.indices.width() / sizeof(int)),
        base_(csr.base) {}

  [[nodiscard]] __device__ bool has_entries() const { return offsets_ != nullptr; }
  [[nodiscard]] __device__ Segment row(int number) const {
    return {at(offsets_, offset_step_, number), at(offsets_, offset_step_, number + 1)};
  }
  [[nodiscard]] __device__ int column(int entry) const { return at(indices_, index_step_, entry); }

  // The range, with the columns of a sorted segment.
  [[nodiscard]] __device__ ColumnRange widened(ColumnRange range, Segment segment) const {
    if (segment.length() == 0) return range;
    return {min(range.first, column(segment.first)), max(range.last, column(segment.end - 1))};
  }

  // For each of a few columns, its entry in a sorted segment that is not empty, or -1. The searches
  // go in step.
  template <int Count, class ColumnOf>
  [[nodiscard]] __device__ std::array<int, Count> find(Segment segment,
                                                       const ColumnOf& column_of) const {
    std::array<int, Count> wanted;
    std::array<int, Count> entries;
#pragma unroll
    for (int k = 0; k < Count; ++k) {
      wanted[k] = column_of(k);
      entries[k] = segment.first;
    }
    for (int count = segment.length(); count > 1; count -= count / 2) {
#pragma unroll
      for (int k = 0; k < Count; ++k)
        entries[k] += column(entries[k] + count / 2) <= wanted[k] ? count / 2 : 0;
    }
#pragma unroll
    for (int k = 0; k < Count; ++k) entries[k] = column(entries[k]) == wanted[k] ? entries[k] : -1;
    return entries;
  }

  // The part of a sorted row that lies in the range. The two searches overlap their loads.
  [[nodiscard]] __device__ Segment within(Segment whole, ColumnRange range) const {
    Segment part{whole.first, whole.first};
    for (int count = whole.length(); count > 0; count /= 2) {
      const int step = count - count / 2;
      const int of_first = column(part.first + step - 1);
      const int of_end = column(part.end + step - 1);
      if (of_first < range.first) part.first += step;
      if (of_end <= range.last) part.end += step;
    }
    return part;
  }

 private:
  [[nodiscard]] __device__ int at(const int* words, unsigned step, unsigned position) const {
    return words[std::size_t{position} * step] - base_;
  }

  const int* offsets_;
  const int* indices_;
  unsigned offset_step_;
  unsigned index_step_;
  int base_;
};

}  // namespace sparsebridge::impl
