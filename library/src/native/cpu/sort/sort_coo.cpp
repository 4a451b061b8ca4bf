// One pass through memory splits the entries into bands of rows, and each band is then radix-sorted
// in a cache, on just the bits in which its entries differ. Where one band would keep the other
// threads waiting, the whole matrix is radix-sorted instead.
#include <algorithm>
#include <utility>

#include "native/cpu/sort/band_order.hpp"
#include "native/portable/fallbacks.hpp"
#include "native/primitives/cpu/radix_pass.hpp"
#include "native/primitives/views.hpp"
#include "ops/row_order.hpp"

namespace sparsebridge::impl {
namespace {

struct BandLayout {
  void* records;
  Bands bands;

  BandLayout(Carver& carver, Index nnz)
      : records(carver.take<Record<int>>(nnz)), bands(carver, static_cast<int>(nnz)) {}
};

struct RadixLayout {
  Triplets spare;
  RadixPass pass;

  RadixLayout(Carver& carver, Index nnz)
      : spare(Triplets::take(carver, nnz, value_type_of<int>)), pass(carver, nnz) {}
};

template <class Value, class I>
void sort_in_bands(const Device& device, const BandLayout& layout, const SortCoo& op) {
  auto* const records = static_cast<Record<Value>*>(layout.records);
  const Triplets own = Triplets::of(op.input, op.permutation.data);
  layout.bands.distribute(records, [own](Range entries, const auto emit) {
    for (int i = entries.first; i < entries.last; ++i) {
      emit(Record<Value>{static_cast<int>(own.keys.as<I>()[i]),
                         static_cast<int>(own.tags.as<I>()[i]), load<Value>(own.values, i)});
    }
  });
  layout.bands.for_each<BandOrder>(device, [&](int band, BandOrder& order) {
    const Triplets target = own;
    const auto [first, last] = layout.bands[band].entries;
    const auto numbers = order.sort(records + first, last - first);
    for (int i = first; i < last; ++i) {
      const Record<Value> record = records[first + numbers[i - first]];
      target.keys.as<I>()[i] = record.key;
      target.tags.as<I>()[i] = record.tag;
      store(target.values, i, record.value);
    }
  });
}

// By column and then by row, lowest digit first, alternating between the arrays and the spares.
void radix_sort(const Device& device, const SortCoo& op) {
  const Index nnz = op.input.nnz;
  const auto layout = carve<RadixLayout>(op.workspace, nnz);
  Triplets from = Triplets::of(op.input, op.permutation.data).keyed_by_tags();
  Triplets to = layout.spare;
  if (from.values == nullptr) to.values = nullptr;
  for (const Index largest : {op.input.columns, op.input.rows}) {
    const Digits digits(static_cast<int>(largest), RadixPass::usual_bits);
    for (int i = 0; i < digits.count(); ++i) {
      layout.pass.run(device, from, to, value_type_of<int>, digits[i]);
      std::swap(from, to);
    }
    from = from.keyed_by_tags();
    to = to.keyed_by_tags();
  }
  if (from.keys == op.input.indices) return;
  copy_indices(device, from.keys, to.keys, nnz, 0);
  copy_indices(device, from.tags, to.tags, nnz, 0);
  if (from.values != nullptr) device.copy(to.values, from.values, sizeof(int) * nnz);
}

}  // namespace

std::size_t workspace_size(const Device&, const SortCoo& op) {
  if (!fits_int(op)) return 0;
  return std::max(size_of_layout<BandLayout>(op.input.nnz),
                  size_of_layout<RadixLayout>(op.input.nnz));
}

void run(const Device& device, const SortCoo& op) {
  if (!fits_int(op)) return run_portable(device, op);
  SortCoo sort = sort_of_copy(device, op).by_row();
  Matrix& coo = sort.input;
  Index faults = 0;
  count_out_of_order(device, coo, RowOrder::sorted, &faults);
  if (faults == 0) return;
  auto layout = carve<BandLayout>(op.workspace, coo.nnz);
  layout.bands.plan(coo.row_indices, coo.rows + 1, 0);
  if (!layout.bands.are_balanced()) return radix_sort(device, sort);
  IndexCopies copies(device, coo.indices.is_int64);
  copies.update(coo.row_indices, coo.nnz);
  copies.update(coo.indices, coo.nnz);
  with_index_type(coo.indices, [&]<class I>(I) {
    op.permutation.data == nullptr ? sort_in_bands<NoValue, I>(device, layout, sort)
                                   : sort_in_bands<int, I>(device, layout, sort);
  });
  copies.write_back();
}

}  // namespace sparsebridge::impl
