// The COO part of HYB.
#include <memory>

#include "conversion/coordinates.hpp"
#include "conversion/hyb.hpp"
#include "scan.hpp"
#include "unified/values.cuh"

namespace sparsebridge::impl {
namespace {

struct SpillLayout {
  ScannedArray<int> starts;

  SpillLayout(Carver& carver, Index rows) : starts(carver, rows + 1) {}
};

void scan_spills(const Device& device, const Matrix& csr, Index width,
                 const ScannedArray<int>& scanned) {
  int* const starts = scanned.data();
  for_each(device, csr.rows + 1, [=] ON_DEVICE(Index row) {
    // Choosing the position, not the result, keeps CUDA 12.1's compiler from looping for ever.
    const Index excess = csr.offsets[row == csr.rows ? row : row + 1] - csr.offsets[row] - width;
    starts[row] = excess > 0 ? static_cast<int>(excess) : 0;
  });
  scanned.scan(device, csr.rows + 1);
}

void write_spills(const Device& device, const Matrix& csr, Index width, const int* starts,
                  const Matrix& coo) {
  if (coo.entries == 0) return;
  run(device, ExpandRows{static_cast<int>(csr.rows), static_cast<int>(coo.entries), 0, starts,
                         coo.row_indices.ints()});
  for_each(device, coo.entries, [=] ON_DEVICE(Index i) {
    const Index row = coo.row_indices[i];
    const Index entry = csr.start(row) + width + (i - starts[row]);
    const Index column = csr.indices[entry] - csr.base;
    copy_value(coo.values, i, csr.values, entry);
    coo.row_indices.set(i, row + coo.base);
    coo.indices.set(i, column + coo.base);
  });
}

}  // namespace

Counted spilled(const Device& device, const Matrix& csr, Index width) {
  const auto layout = std::make_shared<Borrowed<SpillLayout>>(device, csr.rows);
  scan_spills(device, csr, width, layout->starts);
  return {device.read(layout->starts.data() + csr.rows),
          [&device, csr, width, layout](const Matrix& coo) {
            write_spills(device, csr, width, layout->starts.data(), coo);
          }};
}

void append_spilled(const Device& device, const Matrix& coo, const Matrix& csr) {
  const Device::Memory memory = device.borrow(sizeof(int) * (csr.rows + 1));
  auto* const starts = static_cast<int*>(memory.get());
  run(device, CompressRows{static_cast<int>(csr.rows), static_cast<int>(coo.entries), coo.base,
                           coo.row_indices.ints(), starts});
  // Before an entry come the ELL entries through its row, and the spilled ones before it.
  for_each(device, coo.entries, [=] ON_DEVICE(Index i) {
    const Index column = coo.indices[i] - coo.base;
    const Index entry = csr.start(coo.row_indices[i] - coo.base + 1) + i;
    copy_value(csr.values, entry, coo.values, i);
    csr.indices.set(entry, column + csr.base);
  });
  for_each(device, csr.rows + 1, [=] ON_DEVICE(Index row) {
    csr.offsets.set(row, csr.offsets[row] + starts[row] - coo.base);
  });
}

}  // namespace sparsebridge::impl
