// Between offsets and row indices, for any size.
#include <algorithm>
#include <limits>

#include "native/primitives/cpu/parallel.hpp"
#include "native/primitives/lines.hpp"
#include "native/primitives/views.hpp"
#include "ops/sort.hpp"

namespace sparsebridge::impl {

// Each range of rows finds its first entry by a search, and the rest by walking on.
void run(const Device& device, const CooToCsr& op) {
  Matrix coo = op.input;
  IndexCopies copies(device, coo.row_indices.is_int64);
  copies.read(coo.row_indices, coo.nnz);
  const auto work_before = [&](Index row) { return row + start_of(coo, row); };
  with_index_type(coo.row_indices, [&]<class I>(I) {
    const I* const first = coo.row_indices.as<I>();
    const I* const end = first + coo.nnz;
    for_each_balanced_range(coo.rows, work_before, [&](RangeOf<Index> rows) {
      const I* entry = first + start_of(coo, rows.first);
      const Matrix csr = op.output;  // A copy, which the compiler knows that no store changes.
      for (Index row = rows.first, base = coo.base; row < rows.last; ++row) {
        csr.offsets.set(row, entry - first + csr.base);
        const auto row_index =
            static_cast<I>(std::min<Index>(row + base, std::numeric_limits<I>::max()));
        entry = std::find_if(entry, end, [row_index](I other) { return other > row_index; });
      }
    });
  });
  op.output.offsets.set(coo.rows, coo.nnz + op.output.base);
}

// The offsets may count more entries than there is room for.
void run(const Device&, const CsrToCoo& op) {
  const auto work_before = [&](Index row) { return row + op.input.start(row); };
  for_each_balanced_range(op.input.rows, work_before, [&](RangeOf<Index> rows) {
    specialised(
        op.output.row_indices, [rows, csr = op.input, base = op.output.base](Indices row_indices) {
          for (Index row = rows.first, entry = csr.start(row); row < rows.last; ++row) {
            for (const Index end = std::min(csr.start(row + 1), csr.nnz); entry < end; ++entry)
              row_indices.set(entry, row + base);
          }
        });
  });
}

}  // namespace sparsebridge::impl
