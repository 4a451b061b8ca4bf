// The kernels of a sparse product that keep a row, or a piece of one, in a hash table.
#pragma once

#include "native/gpu/spgemm/row_bins.hpp"

namespace sparsebridge::impl {

// Writes each short row's number of entries. A row that overflows its table joins the long ones.
void count_short_rows(const Device& device, const SpGemmOperands& operands, const RowBins& bins,
                      const Survey& survey, Index* lengths);

// Writes the short rows, and the values of the long ones, whose columns must be there already.
void fill_rows(const Device& device, const SpGemmNumeric& op, const RowBins& bins,
               const Survey& survey);

// Writes the values of all rows, and adds `kept` times the old ones. The columns are there.
void refill_rows(const Device& device, const SpGemmNumeric& op, Coefficient kept,
                 const RowBins& bins, const Survey& survey);

}  // namespace sparsebridge::impl
