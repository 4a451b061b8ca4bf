// What the GPU's and the CPU's SDDMM share.
#pragma once

#include "core/workspace.hpp"
#include "native/primitives/lines.hpp"
#include "native/primitives/packed_rows.hpp"
#include "native/primitives/precisions.cuh"
#include "ops/sddmm.hpp"

namespace sparsebridge::impl {

// Calls body(In{}) for the type of the dense values.
template <class Body>
void with_factor_type(const SDDMM& op, const Body& body) {
  const ValueType type = op.left.dense.values.type;
  type.is_narrow_float() ? with_narrow_float(type, body) : with_arithmetic(type, body);
}

template <class In>
using SampledSum = std::conditional_t<is_narrow_float<In>, float, In>;

// alpha or beta. It is a half where the compute type is, though the sums are then floats.
template <class In>
class SampledScalar {
 public:
  SampledScalar(Coefficient coefficient, ValueType type)
      : is_narrow_(type.is_narrow_float()),
        narrow_(is_narrow_ ? coefficient : Coefficient::zero()),
        wide_(is_narrow_ ? Coefficient::zero() : coefficient) {}

  [[nodiscard]] ON_DEVICE SampledSum<In> get() const {
    if constexpr (std::is_same_v<In, Half>) {
      if (is_narrow_) return converted<float>(narrow_.get());
    }
    return wide_.get();
  }

 private:
  bool is_narrow_;
  KernelScalar<Half> narrow_;
  KernelScalar<SampledSum<In>> wide_;
};

template <class In>
struct FactorView {
  DenseView<const In> dense;
  Index stride;
  bool is_conjugated;

  explicit FactorView(const SampledFactor& factor)
      : dense(factor.dense), stride(factor.stride), is_conjugated(factor.is_conjugated) {}
};

// Where an entry's two rows start among the values of the sides. Padding has none.
struct RowPair {
  Index left = 0;
  Index right = 0;
  bool is_padding = true;
};

// A place is a position among one member's sparse values.
template <class In>
struct SddmmOperands {
  using Sum = SampledSum<In>;

  Matrix sparse;
  FactorView<In> left;
  FactorView<In> right;
  SampledScalar<In> alpha;
  SampledScalar<In> beta;
  Index depth;
  Index places;
  Index offsets_stride;
  Index entries_stride;

  explicit SddmmOperands(const SDDMM& op)
      : sparse(op.sparse),
        left(op.left),
        right(op.right),
        alpha(op.alpha, op.compute_type),
        beta(op.beta, op.compute_type),
        depth(op.depth()),
        places(op.sparse.value_count()),
        offsets_stride(op.offsets_stride),
        entries_stride(op.entries_stride) {}

  [[nodiscard]] ON_DEVICE Index entry_of(Index place) const {
    return sparse.format == Format::bsr ? place / sparse.block.size() : place;
  }
  [[nodiscard]] ON_DEVICE bool ends_by(Index member, Index line, Index entry) const {
    return sparse.offsets[member * offsets_stride + line + 1] - sparse.base <= entry;
  }
  // For CSR and BSR, where the entry's line is known to be one of `low` to `high`.
  [[nodiscard]] ON_DEVICE Index line_of(Index member, Index entry, Index low, Index high) const {
    return low + first_where(high - low, [&](Index k) { return !ends_by(member, low + k, entry); });
  }

  // From the stored index of a place, and its line or, in COO, its row. Both count from 0.
  [[nodiscard]] ON_DEVICE Entry cell_of(Index place, Index line, Index index) const {
    if (sparse.format == Format::ell) return {place % sparse.rows, index, place};
    if (sparse.format != Format::bsr) return {line, index, place};
    const BlockShape block = sparse.block;
    const Index inner = place % block.size();
    const Index length = block.row_major ? block.columns : block.rows;
    return {line * block.rows + (block.row_major ? inner / length : inner % length),
            index * block.columns + (block.row_major ? inner % length : inner / length), place};
  }

  // Only CSR and BSR need the line.
  [[nodiscard]] ON_DEVICE RowPair rows_of(Index member, Index place, Index line) const {
    const Index entry = member * entries_stride + entry_of(place);
    if (sparse.format == Format::coo) line = sparse.row_indices[entry] - sparse.base;
    const Entry cell = cell_of(place, line, sparse.indices[entry] - sparse.base);
    if (!cell.lies_in(sparse)) return {};
    return {member * left.stride + cell.row * left.dense.row_step,
            member * right.stride + cell.column * right.dense.row_step, false};
  }

  [[nodiscard]] ON_DEVICE Sum product(In of_left, In of_right) const {
    return conjugated_if(left.is_conjugated, converted<Sum>(of_left)) *
           conjugated_if(right.is_conjugated, converted<Sum>(of_right));
  }
  [[nodiscard]] ON_DEVICE Sum term(Index left_row, Index right_row, Index k) const {
    return product(left.dense.values[left_row + k * left.dense.column_step],
                   right.dense.values[right_row + k * right.dense.column_step]);
  }

  ON_DEVICE void finish(Index member, Index place, Sum sum) const {
    write(member * entries_stride + place, depth == 0 ? Sum{} : alpha.get() * sum, beta.get());
  }
  // Writes term + factor * the old value, at a position among the values of the whole batch.
  ON_DEVICE void write(Index position, Sum term, Sum factor) const {
    if constexpr (is_narrow_float<In>) {
      if (sparse.values.type.is_narrow_float())
        return update(static_cast<In*>(sparse.values.data)[position], term, factor);
    }
    update(static_cast<Sum*>(sparse.values.data)[position], term, factor);
  }
};

// Reading along a row of a column-major side wastes most of each cache line. So such a side is
// first transposed into the workspace, unless its rows are very short or few of them are used.
struct PackedFactors {
  PackedRows left;  // Without copies, if the side is not packed.
  PackedRows right;

  PackedFactors(Carver& carver, const SDDMM& op)
      : left(carver, op.left.dense, copies(op, op.left)),
        right(carver, op.right.dense, copies(op, op.right)) {}

  static int copies(const SDDMM& op, const SampledFactor& side) {
    constexpr Index shortest_row = 4;
    const int members = side.stride == 0 ? 1 : op.members;
    const Index uses = op.sparse.value_count() * (op.members / members);
    const bool packs =
        !side.dense.is_row_major() && op.depth() >= shortest_row && 2 * uses >= side.dense.rows;
    return packs ? members : 0;
  }
};

inline std::size_t packed_size(const SDDMM& op) {
  const bool packs = PackedFactors::copies(op, op.left) + PackedFactors::copies(op, op.right) > 0;
  return packs ? size_of_layout<PackedFactors>(op) : 0;
}

// The same product on the packed sides, which pack(from, to) has filled.
template <class Pack>
SDDMM with_packed_factors(SDDMM op, const Pack& pack) {
  const auto packed = carve<PackedFactors>(op.workspace, op);
  const auto replace = [&](SampledFactor& side, const PackedRows& copy) {
    if (copy.copies == 0) return;
    pack(side, copy);
    side = {copy.dense, side.is_conjugated, copy.stride};
  };
  replace(op.left, packed.left);
  replace(op.right, packed.right);
  return op;
}

}  // namespace sparsebridge::impl
