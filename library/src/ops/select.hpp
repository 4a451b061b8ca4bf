// Keeping entries by where they lie. No vendor has these.
#pragma once

#include <limits>

#include "core/matrix.hpp"
#include "core/plan.hpp"
#include "core/workspace.hpp"

namespace sparsebridge::impl {

// The diagonals on which lowest <= column - row <= highest.
struct Diagonals {
  static constexpr Index farthest = std::numeric_limits<Index>::max();

  Index lowest = -farthest;
  Index highest = farthest;

  bool operator==(const Diagonals&) const = default;
};

// From CSR with entries to CSR with cells. Each row keeps its order. The output may have no values.
struct SelectEntries {
  Matrix input;
  Matrix output;
  Indices rows{};         // For each row of the output, in the input's base. Null for all.
  Index candidates = 0;   // The entries of those rows, if there is a list.
  Indices columns{};      // For each column of the output, rising. Null for all.
  Diagonals diagonals{};  // Only without lists, and limited on one side.

  [[nodiscard]] bool keeps_whole_rows() const {
    return columns.data == nullptr && diagonals == Diagonals{};
  }
};

// It waits, unless whole rows are kept.
PlanFor<SelectEntries> analyse(const Device& device, const SelectEntries& op);

// What one look at the lists of a selection tells.
struct ListSurvey {
  bool rows_rise = true;
  bool columns_rise = true;
  Index candidates = 0;  // The entries of the listed rows of CSR, or columns of CSC.
};

// A list has an index for each row or column of the output, or is null. It refuses one that lies
// outside the input, and waits unless both are null.
ListSurvey survey_lists(const Device& device, const Matrix& input, const Matrix& output,
                        Indices rows, Indices columns);

// The triplets of COO that have no negative index. Their values are their positions in the input.
class KeptTriplets {
 public:
  // It waits, and refuses any other index that lies outside the matrix.
  KeptTriplets(const Device& device, const Matrix& coo);

  [[nodiscard]] const Matrix& get() const { return matrix_; }

 private:
  ScratchIndices rows_;
  ScratchIndices columns_;
  ScratchIndices positions_;
  Matrix matrix_;
};

}  // namespace sparsebridge::impl
