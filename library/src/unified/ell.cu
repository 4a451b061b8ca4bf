// ELL and HYB. One thread for each slot, so that the ELL side is always coalesced.
#include <memory>

#include "conversion/ell.hpp"
#include "conversion/hyb.hpp"
#include "scan.hpp"
#include "unified/reduce.cuh"
#include "unified/total.hpp"
#include "unified/values.cuh"

namespace sparsebridge::impl {
namespace {

Device::Memory find_longest_row(const Device& device, const Matrix& csr) {
  Device::Memory memory = device.borrow(sizeof(Index));
  find_maximum(
      device, csr.rows,
      [=] ON_DEVICE(Index row) { return csr.offsets[row + 1] - csr.offsets[row]; },
      static_cast<Index*>(memory.get()));
  return memory;
}

struct SpillLayout {
  ScannedArray<int> starts;

  SpillLayout(Carver& carver, Index rows) : starts(carver, rows + 1) {}
};

void scan_spills(const Device& device, const Matrix& csr, Index width,
                 const ScannedArray<int>& scanned) {
  int* const starts = scanned.data();
  for_each(device, csr.rows + 1, [=] ON_DEVICE(Index row) {
    const Index excess = row == csr.rows ? 0 : csr.offsets[row + 1] - csr.offsets[row] - width;
    starts[row] = excess > 0 ? static_cast<int>(excess) : 0;
  });
  scanned.scan(device, csr.rows + 1);
}

void write_spills(const Device& device, const Matrix& csr, Index width, const int* starts,
                  const Matrix& coo) {
  for_each(device, coo.entries, [=] ON_DEVICE(Index i) {
    const Index row = first_where(csr.rows, [&](Index other) { return starts[other + 1] > i; });
    const Index entry = csr.start(row) + width + (i - starts[row]);
    coo.row_indices.set(i, row + coo.base);
    coo.indices.set(i, csr.indices[entry] - csr.base + coo.base);
    copy_value(coo.values, i, csr.values, entry);
  });
}

}  // namespace

Index longest_row(const Device& device, const Matrix& csr) {
  return device.read(static_cast<Index*>(find_longest_row(device, csr).get()));
}

Index first_row_longer_than(const Device& device, const Matrix& csr, Index length) {
  return find_first(device, csr.rows, [=] ON_DEVICE(Index row) {
    return csr.offsets[row + 1] - csr.offsets[row] > length;
  });
}

void run(const Device& device, const LongestRow& op) {
  deliver_total(device, {find_longest_row(device, op.csr).get(), true}, op.length,
                op.length_on_device);
}

void run(const Device& device, const CsrToEll& op) {
  const Matrix csr = op.csr;
  const Matrix ell = op.ell;
  for_each(device, ell.rows * ell.entries, [=] ON_DEVICE(Index slot) {
    const Index row = slot % ell.rows;
    const Index entry = csr.entries == 0 ? 0 : csr.start(row) + slot / ell.rows;
    if (csr.entries != 0 && entry < csr.start(row + 1)) {
      ell.indices.set(slot, csr.indices[entry] - csr.base + ell.base);
      copy_value(ell.values, slot, csr.values, entry);
    } else {
      ell.indices.set(slot, -1);
      zero_value(ell.values, slot);
    }
  });
}

void run(const Device& device, const EllToCsr& op) {
  const Matrix ell = op.ell;
  const Matrix csr = op.csr;
  for_each(device, ell.rows * ell.entries, [=] ON_DEVICE(Index slot) {
    const Index row = slot % ell.rows;
    const Index entry = csr.start(row) + slot / ell.rows;
    if (ell.indices[slot] < ell.base || entry >= csr.start(row + 1)) return;
    csr.indices.set(entry, ell.indices[slot] - ell.base + csr.base);
    copy_value(csr.values, entry, ell.values, slot);
  });
}

Counted spilled(const Device& device, const Matrix& csr, Index width) {
  const auto layout = std::make_shared<Borrowed<SpillLayout>>(device, csr.rows);
  scan_spills(device, csr, width, layout->starts);
  return {device.read(layout->starts.data() + csr.rows),
          [&device, csr, width, layout](const Matrix& coo) {
            write_spills(device, csr, width, layout->starts.data(), coo);
          }};
}

void append_spilled(const Device& device, const Matrix& coo, const Matrix& csr) {
  for_each(device, csr.rows + 1, [=] ON_DEVICE(Index row) {
    csr.offsets.set(row, csr.offsets[row] + first_where(coo.entries, [&](Index i) {
                           return coo.row_of(i) >= row;
                         }));
  });
  for_each(device, coo.entries, [=] ON_DEVICE(Index i) {
    const Index row = coo.row_of(i);
    const Index end =
        first_where(coo.entries, [&](Index other) { return coo.row_of(other) > row; });
    const Index entry = csr.start(row + 1) - (end - i);
    csr.indices.set(entry, coo.column_of(i) + csr.base);
    copy_value(csr.values, entry, coo.values, i);
  });
}

}  // namespace sparsebridge::impl
