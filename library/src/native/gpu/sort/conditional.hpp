// Operations as steps of other tuned code, which may turn out not to be needed. They fit an int.
#pragma once

#include "native/primitives/gpu/condition.hpp"
#include "ops/sort.hpp"

namespace sparsebridge::impl {

// Whether COO is unsorted by (row, column), and whether even its row indices are unsorted.
struct Disorder {
  Condition in_entries;
  Condition in_rows;
};

// On a small matrix, a check's launches would cost more than it can save.
inline bool is_worth_checking(const Device& device, const Matrix& coo) {
  return coo.nnz >= Index{1024} * device.processors();
}

// Whether COO has many short rows, and so is sorted by row and then within each row.
inline bool sorts_within_rows(const Matrix& coo) {
  constexpr int least_rows = 256;
  constexpr int longest_average_row = 512;
  return coo.rows >= least_rows && coo.rows < coo.nnz && coo.nnz / coo.rows <= longest_average_row;
}

// For a sort by row that is not in place. It writes nothing if the entries are in order.
void run_if(Disorder disorder, const Device& device, const SortCoo& op);
void run_if(Condition condition, const Device& device, const CooToCsr& op);
void run_if(Condition condition, const Device& device, const SortCsr& op);

}  // namespace sparsebridge::impl
