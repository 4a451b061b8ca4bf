#include "native/portable/sddmm.cuh"
#include "native/primitives/values.cuh"

namespace sparsebridge::impl {
namespace {

template <class T>
void clear_sampled_values(const Device& device, const SDDMM& op) {
  const KernelScalar<T> beta(op.beta);
  const Values values = op.sparse.values;
  const Index stride = op.entries_stride;
  for_each_2d(device, op.members, op.sparse.value_count(),
              [=] ON_DEVICE(Index member, Index place) {
                if (is_zero(beta.get())) zero_value(values, member * stride + place);
              });
}

}  // namespace

void clear_if_beta_is_zero(const Device& device, const SDDMM& op) {
  if (!op.beta.on_device && !op.beta.is_known_to_be(0, op.compute_type)) return;
  if (!op.beta.on_device && op.members == 1) {
    return device.zero(op.sparse.values.data,
                       op.sparse.value_count() * op.sparse.values.type.width);
  }
  with_arithmetic(op.compute_type, [&]<class T>(T) { clear_sampled_values<T>(device, op); });
}

}  // namespace sparsebridge::impl
