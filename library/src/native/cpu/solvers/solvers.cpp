// A CPU takes a line at a time, so the portable solvers are its own.
#include "native/portable/fallbacks.hpp"

namespace sparsebridge::impl {

PlanFor<SpSM> analyse(const Device& device, const SpSM& op) { return analyse_portable(device, op); }

PlanFor<Factorise> analyse(const Device& device, const Factorise& op) {
  return analyse_portable(device, op);
}

}  // namespace sparsebridge::impl
