// Assembly and conversion to blocks: one result entry for each group of entries.
#include <memory>

#include "unified/groups.cuh"
#include "unified/rows.hpp"
#include "unified/values.cuh"

namespace sparsebridge::impl {
namespace {

void write_pattern(const Device& device, const Groups& groups, const Matrix& target) {
  const GroupView view = groups.view();
  for_each(device, target.lines() + 1, [=] ON_DEVICE(Index line) {
    const Index first =
        first_where(view.matrix.entries, [&](Index i) { return view.block_row(i) >= line; });
    target.offsets.set(line, view.heads.before(first) + target.base);
  });
  groups.heads().for_each_marked(device, [=] ON_DEVICE(Index, Index i, Index group) {
    target.indices.set(group, view.block_column(i) + target.base);
  });
}

// Whether `candidate` takes the place of the entry that is chosen so far.
ON_DEVICE bool replaces(sparsebridgeCombine_t combine, Values values, Index chosen,
                        Index candidate) {
  if (combine == SPARSEBRIDGE_COMBINE_FIRST || combine == SPARSEBRIDGE_COMBINE_LAST) {
    return combine == SPARSEBRIDGE_COMBINE_LAST;
  }
  if (values.type.is_wide_integer()) {
    const bool wants_less = combine == SPARSEBRIDGE_COMBINE_MIN;
    return WideInteger::at(values, wants_less ? candidate : chosen)
        .is_less(WideInteger::at(values, wants_less ? chosen : candidate), values.type.encoding);
  }
  const Parts parts(values);
  const std::uint64_t a = parts.bits(chosen);
  const std::uint64_t b = parts.bits(candidate);
  if (parts.is_nan(a) || parts.is_nan(b)) return !parts.is_nan(a);
  return combine == SPARSEBRIDGE_COMBINE_MIN ? parts.is_less(b, a) : parts.is_less(a, b);
}

// One thread takes a group from first to last, which is what makes sums repeatable.
void write_combined(const Device& device, const Groups& groups, sparsebridgeCombine_t combine,
                    Values result) {
  const GroupView view = groups.view();
  groups.heads().for_each_marked(device, [=] ON_DEVICE(Index, Index first, Index group) {
    const Values values = view.matrix.values;
    Index end = first + 1;
    while (end < view.matrix.entries && !view.heads.is_marked(end)) ++end;
    if (combine != SPARSEBRIDGE_COMBINE_SUM) {
      Index chosen = view.order[first];
      for (Index i = first + 1; i < end; ++i) {
        if (replaces(combine, values, chosen, view.order[i])) chosen = view.order[i];
      }
      copy_value(result, group, values, chosen);
      return;
    }
    if (values.type.is_wide_integer()) {
      WideInteger sum{};
      for (Index i = first; i < end; ++i) sum = sum.plus(WideInteger::at(values, view.order[i]));
      sum.store(result, group);
      return;
    }
    const Parts parts(values);
    const int count = values.type.parts;
    for (int part = 0; part < count; ++part) {
      std::uint64_t sum = parts.bits(view.order[first] * count + part);
      for (Index i = first + 1; i < end; ++i) {
        sum = parts.sum(sum, parts.bits(view.order[i] * count + part));
      }
      Parts(result).set(group * count + part, sum);
    }
  });
}

void write_blocks(const Device& device, const GroupView& view, const Matrix& bsr) {
  device.zero(bsr.values.data, bsr.entries * bsr.block.size() * bsr.values.type.width);
  for_each(device, view.matrix.entries, [=] ON_DEVICE(Index i) {
    const Index entry = view.order[i];
    const Index inner =
        view.matrix.row_of(entry) % bsr.block.rows * bsr.block.row_stride() +
        view.matrix.column_of(entry) % bsr.block.columns * bsr.block.column_stride();
    copy_value(bsr.values, (view.heads.before(i + 1) - 1) * bsr.block.size() + inner,
               view.matrix.values, entry);
  });
}

}  // namespace

Counted assembled(const Device& device, const Matrix& coo, sparsebridgeCombine_t combine) {
  const auto groups = std::make_shared<Groups>(device, coo, BlockShape{1, 1, true});
  return {groups->heads().read_total(device), [&device, groups, combine](const Matrix& csr) {
            write_pattern(device, *groups, csr);
            if (csr.values.data != nullptr) write_combined(device, *groups, combine, csr.values);
          }};
}

Counted blocked(const Device& device, const Matrix& csr, BlockShape block) {
  const auto groups = std::make_shared<Groups>(device, csr, block);
  return {groups->heads().read_total(device), [&device, groups](const Matrix& bsr) {
            write_pattern(device, *groups, bsr);
            if (bsr.values.data != nullptr) write_blocks(device, groups->view(), bsr);
          }};
}

}  // namespace sparsebridge::impl
