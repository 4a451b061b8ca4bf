// The only code that chooses a route, plans on one, or records which one ran.
//
// An operation is a struct, and a route is a set of overloads on it:
//   native  void run(const Device&, const Op&)   declared in ops/; always exists
//   vendor  Outcome run(Vendor&, const Op&)      declared in the backend's vendor.hpp, if at all
// A struct with a `workspace` member also has workspace_size(route, op) on each route. One that is
// analysed first has PlanFor<Op> analyse(route, op), to which a vendor may answer null. A vendor
// that declares bool accepts(const Op&) is given only the cases that it accepts. So is one that
// declares accepts_addresses(), which a size query does not ask: its buffer may serve other arrays.
// Nor does it ask is_ready_for(), which depends on the pointer mode or the state of the thread.
#pragma once

#include <algorithm>
#include <cstddef>

#include "core/pending_work.hpp"
#include "core/plan.hpp"
#include "core/trace.hpp"
#include "core/workspace.hpp"
#include "ops/tuned_solve.hpp"
#include "routing/policy.hpp"

namespace sparsebridge::impl {

template <class Op>
concept HasVendorRoute = requires(Vendor& vendor, const Op& op) {
  run(vendor, op);
};

template <class Op>
concept HasVendorPlan = requires(Vendor& vendor, const Op& op) {
  analyse(vendor, op);
};

template <class Op>
bool vendor_accepts(const Op& op) {
  if constexpr (requires { accepts(op); }) {
    return accepts(op);
  } else {
    return true;
  }
}

template <class Op>
bool vendor_accepts_addresses(const Op& op) {
  if constexpr (requires { accepts_addresses(op); }) {
    return accepts_addresses(op);
  } else {
    return true;
  }
}

template <class Op>
bool vendor_is_ready_for(const Context& context, const Op& op) {
  if constexpr (requires { is_ready_for(*context.vendor, op); }) {
    return is_ready_for(*context.vendor, op);
  } else {
    return true;
  }
}

// The vendor's handle is made with ours, because making it would break the capture of a graph.
inline void prepare_routes([[maybe_unused]] Context& context) {
  if constexpr (backend != SPARSEBRIDGE_BACKEND_HOST) vendor_of(context);
}

// A vendor's routine may wait or allocate, which would break a capture, unless it is meant for
// loops. Only our own products are known to give the same bits on every run.
template <class Op>
bool vendor_may_run(const Context& context, const Op& op) {
  return !(IsProduct<Op> && context.is_reproducible) && vendor_accepts(op) &&
         (RunsInLoops<Op> || !context.device.is_capturing());
}

template <class Op>
bool would_try_vendor_if_aligned(const Context& context, const Op& op) {
  if constexpr (HasVendorRoute<Op> || HasVendorPlan<Op>) {
    const bool is_chosen =
        context.route == SPARSEBRIDGE_ROUTE_VENDOR ||
        (context.route == SPARSEBRIDGE_ROUTE_AUTO && auto_takes_vendor(*context.policy, op));
    return is_chosen && vendor_may_run(context, op);
  } else {
    return false;
  }
}

template <class Op>
bool tries_vendor(const Context& context, const Op& op) {
  return would_try_vendor_if_aligned(context, op) && vendor_accepts_addresses(op) &&
         vendor_is_ready_for(context, op);
}

// Whether the vendor would get a case that the native analysis finds itself not tuned for.
template <class Op>
bool vendor_stands_by(const Context& context, const Op& op) {
  return context.route == SPARSEBRIDGE_ROUTE_AUTO &&
         context.policy->rules[name_of(op).position].only_if_tuned && vendor_may_run(context, op) &&
         vendor_accepts_addresses(op) && vendor_is_ready_for(context, op);
}

// An operation of several steps counts as the vendor's if any step was.
inline void record_route(Context& context, sparsebridgeRoute_t route) {
  if (context.last_route != SPARSEBRIDGE_ROUTE_VENDOR) context.last_route = route;
}
inline void record_native(Context& context) { record_route(context, SPARSEBRIDGE_ROUTE_NATIVE); }

// Runs the native route, whatever the handle's setting is.
template <class Op>
void run_native(Context& context, const Op& op) {
  run_with_workspace(context.device, context.device, op);
  record_native(context);
}

template <class Op>
bool answers_on_host(const Op& op) {
  if constexpr (requires { op.total; }) {
    return !op.total.on_device;
  } else if constexpr (requires { op.result_on_device; }) {
    return !op.result_on_device;
  } else {
    return false;
  }
}

template <class Op>
void dispatch(Context& context, const Op& op) {
  if constexpr (HasVendorRoute<Op>) {
    if (tries_vendor(context, op) &&
        run_with_workspace(context.device, vendor_of(context), op) == Outcome::done) {
      if (answers_on_host(op)) trace_wait();
      return record_route(context, SPARSEBRIDGE_ROUTE_VENDOR);
    }
  }
  run_native(context, op);
}

// Enough for either route, since the setting may change between the query and the call.
template <class Op>
std::size_t workspace_for_any_route(Context& context, const Op& op) {
  std::size_t bytes = std::max(smallest_workspace, workspace_size(context.device, op));
  if constexpr (HasVendorRoute<Op>) {
    if (vendor_accepts(op)) bytes = std::max(bytes, workspace_size(vendor_of(context), op));
  }
  return bytes;
}

// For a workspace that the library itself keeps over the steps of one call. The steps use different
// arrays, so the vendor may take one and decline another.
template <class Op>
std::size_t workspace_for_current_route(Context& context, const Op& op) {
  return would_try_vendor_if_aligned(context, op) ? workspace_for_any_route(context, op)
                                                  : workspace_size(context.device, op);
}

// A plan that a descriptor or an info object keeps. It may outlive the handle, and stays on the
// route that made it, whatever the handle's setting becomes. Running it does not wait or allocate.
// It is made and run in a WorkTracker::Scope of its owner.
template <class Op>
class RoutedPlan {
 public:
  RoutedPlan() = default;
  RoutedPlan(const Device& device, PlanFor<Op> plan, sparsebridgeRoute_t route)
      : plan_(nullptr, {PendingWork::current(device), device.number()}), route_(route) {
    plan_.reset(plan.release());
  }

  explicit operator bool() const { return plan_ != nullptr; }
  [[nodiscard]] bool is_vendors() const { return plan_ && route_ == SPARSEBRIDGE_ROUTE_VENDOR; }

  void run(Context& context, const Op& op) const {
    plan_->run(context, op);
    record_route(context, route_);
  }
  void take_values(Context& context, const Op& op) const { plan_->take_values(context, op); }

 private:
  // A vendor may free what its queued work still uses.
  struct WaitAndDelete {
    std::shared_ptr<PendingWork> work;
    int device_number;

    void operator()(Plan<Op>* finished) const {
      work->wait();
      const CurrentDevice current(device_number);
      delete finished;
    }
  };

  std::unique_ptr<Plan<Op>, WaitAndDelete> plan_;
  sparsebridgeRoute_t route_ = SPARSEBRIDGE_ROUTE_NONE;
};

// The vendor's plan if it is chosen and takes the case, and otherwise the native one. That is empty
// for an operation whose native code needs no analysis.
template <class Op>
RoutedPlan<Op> plan_for(Context& context, const Op& op, bool suits_vendors = true) {
  if constexpr (HasVendorPlan<Op>) {
    bool is_vendors = suits_vendors && tries_vendor(context, op);
    if constexpr (requires { analyse_if_tuned(context.device, op); }) {
      if (suits_vendors && !is_vendors && vendor_stands_by(context, op)) {
        if (PlanFor<Op> plan = analyse_if_tuned(context.device, op)) {
          record_native(context);
          return {context.device, std::move(plan), SPARSEBRIDGE_ROUTE_NATIVE};
        }
        is_vendors = true;
      }
    }
    if (PlanFor<Op> plan = is_vendors ? analyse(vendor_of(context), op) : nullptr) {
      record_route(context, SPARSEBRIDGE_ROUTE_VENDOR);
      return {context.device, std::move(plan), SPARSEBRIDGE_ROUTE_VENDOR};
    }
  }
  record_native(context);
  if constexpr (requires { analyse(context.device, op); }) {
    return {context.device, analyse(context.device, op), SPARSEBRIDGE_ROUTE_NATIVE};
  } else {
    return {};
  }
}

// Null unless the vendor has the stages of SpGEMM, and takes the case. The operands count as
// canonical only where the vendor is chosen.
template <class Op>
std::unique_ptr<SpGemmPlan> vendor_stages(Context& context, const Op& op) {
  if constexpr (requires(Vendor & vendor) { stages_of(vendor, op); }) {
    if (op.operands.are_canonical) return stages_of(vendor_of(context), op);
  }
  return nullptr;
}

}  // namespace sparsebridge::impl
