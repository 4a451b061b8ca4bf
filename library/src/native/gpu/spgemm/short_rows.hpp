// The kernels of a sparse product that keep a row in a hash table.
#pragma once

#include "native/gpu/spgemm/row_bins.hpp"

namespace sparsebridge::impl {

// Writes each short row's number of entries. A row that overflows its table joins the long ones.
void count_short_rows(const Device& device, const SpGemmOperands& operands, const RowBins& bins,
                      const Survey& survey, Index* lengths);

// Writes their columns and values.
void fill_short_rows(const Device& device, const SpGemmNumeric& op, const RowBins& bins,
                     const Survey& survey);

// Their columns are there. It adds `kept` times the old values.
void sum_short_rows(const Device& device, const SpGemmNumeric& op, Coefficient kept,
                    const RowBins& bins, const Survey& survey);

}  // namespace sparsebridge::impl
