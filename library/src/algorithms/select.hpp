// Sparse matrices from part of another. These plans rely on the input that was analysed, and have
// no values unless it has. Their output has cells.
#pragma once

#include "algorithms/convert.hpp"
#include "ops/select.hpp"

namespace sparsebridge::impl {

// Either lists or diagonals. A list is in the input's base, and null stands for all.
struct Selection {
  Indices rows{};
  Indices columns{};
  Diagonals diagonals{};
};

// `survey` is that of the selection's lists. Its candidates are read only from CSR with a list of
// rows, or from CSC to CSC with a list of columns, and must then be those of this input.
PlanFor<Convert> plan_selection(Context& context, const Convert& op, const Selection& selection,
                                const ListSurvey& survey);

// The pattern of the triplets without a negative index, with values of 0.
PlanFor<Convert> plan_pattern_of_triplets(Context& context, const Convert& op);

}  // namespace sparsebridge::impl
