// What the selections of a GPU and of a CPU share: the entries that are candidates.
#pragma once

#include "for_each.cuh"
#include "ops/select.hpp"
#include "scan.hpp"

namespace sparsebridge::impl {

// The entries of the chosen rows, one row after the other.
class Candidates {
 public:
  Candidates(const Device& device, const SelectEntries& op);

  // It has only offsets.
  [[nodiscard]] const Matrix& rows() const { return rows_; }
  // Where each row starts in the input, counted from 0. Null if all rows are chosen.
  [[nodiscard]] Indices starts() const { return starts_.array; }

 private:
  Device::Memory offsets_;
  ScratchIndices starts_;
  Matrix rows_;
};

}  // namespace sparsebridge::impl
