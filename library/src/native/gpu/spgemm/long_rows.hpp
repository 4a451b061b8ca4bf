// The rows of a sparse product that no hash table holds, or that would keep a team too long.
#pragma once

#include "native/gpu/spgemm/row_bins.hpp"

namespace sparsebridge::impl {

// It takes the rows that count_short_rows() has handed over too.
void count_long_rows(const Device& device, const SpGemmOperands& operands, const RowBins& bins,
                     Index* lengths);

void write_long_columns(const Device& device, const SpGemmNumeric& op, const RowBins& bins,
                        const Survey& survey);

// Their columns are there. It adds `kept` times the old values.
void sum_long_rows(const Device& device, const SpGemmNumeric& op, Coefficient kept,
                   const RowBins& bins, const Survey& survey);

}  // namespace sparsebridge::impl
