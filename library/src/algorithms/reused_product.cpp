#include "algorithms/reused_product.hpp"

#include <algorithm>

#include "algorithms/spgemm.hpp"
#include "ops/arrays.hpp"

namespace sparsebridge::impl {

ReusedProduct::ReusedProduct(Context& context, const SpGemmRefresh& op)
    : a_(op.a), b_(op.b), c_(op.output), guard_(context, op.a, op.b) {
  const WorkTracker::Scope scope(context.device, tracker_);
  a_.values.data = b_.values.data = nullptr;
  c_.offsets.data = c_.indices.data = c_.values.data = nullptr;
  find_pattern(context);
  if (nnz() > 0) {
    const SpGemmRefresh patterns{Coefficient::zero(),
                                 a_,
                                 b_,
                                 Coefficient::zero(),
                                 pattern_.with_values(c_.values),
                                 op.is_repeatable || context.is_reproducible};
    plan_ = plan_for(context, patterns);
    if (plan_.is_vendors()) for_slices_ = plan_for(context, patterns, /*suits_vendors=*/false);
  }
  context.device.wait();  // The later calls may come on any stream.
}

// No route writes columns without values, so it multiplies zeros.
void ReusedProduct::find_pattern(Context& context) {
  const Device& device = context.device;
  const ValueType type = value_type_of<float>;
  const std::size_t bytes = sizeof(float) * std::max(a_.nnz, b_.nnz);
  const Device::Memory zeros = device.borrow(bytes);
  if (zeros) device.zero(zeros.get(), bytes);
  SpGemmNumeric product{type,
                        Coefficient::one(type),
                        Coefficient::zero(),
                        {a_.with_values({zeros.get(), type}), b_.with_values({zeros.get(), type})},
                        c_.with_values({nullptr, type})};
  const PlanFor<SpGemmNumeric> plan = plan_product_in_scratch(context, product);
  const Index entries = plan->result_size();
  if (entries > c_.offsets.largest() - c_.base) too_many("entries");
  pattern_ = allocate_like(device, without_values(c_), entries, memory_);
  const Device::Memory unwanted = device.borrow(sizeof(float) * entries);
  product.output = pattern_.with_values({unwanted.get(), type});
  plan->run(context, product);
}

bool ReusedProduct::serves(const SpGemmRefresh& op) const {
  return have_same_layout(op.a, a_) && have_same_layout(op.b, b_) &&
         have_same_layout(op.output, c_) && op.a.nnz == a_.nnz && op.b.nnz == b_.nnz;
}

void ReusedProduct::write_pattern(Context& context, const Matrix& c, std::uint64_t stamp) {
  const Device& device = context.device;
  const WorkTracker::Scope scope(device, tracker_);
  if (c.offsets.data != nullptr) copy_indices(device, pattern_.offsets, c.offsets, c.rows + 1, 0);
  if (c.indices.data != nullptr) copy_indices(device, pattern_.indices, c.indices, nnz(), 0);
  record_native(context);
  if (device.is_capturing()) return;  // The graph may never be launched.
  c_.offsets = c.offsets;
  c_.indices = c.indices;
  stamp_of_c_ = stamp;
}

void ReusedProduct::compute(Context& context, SpGemmRefresh op, std::uint64_t stamp) {
  guard_.verify_same(context, op.a, op.b);
  if (op.output.offsets != c_.offsets || op.output.indices != c_.indices || stamp != stamp_of_c_)
    write_pattern(context, op.output, stamp);
  if (nnz() == 0) return;
  const WorkTracker::Scope scope(context.device, tracker_);
  op.output = pattern_.with_values(op.output.values);
  (for_slices_ && !vendor_accepts_addresses(op) ? for_slices_ : plan_).run(context, op);
}

}  // namespace sparsebridge::impl
