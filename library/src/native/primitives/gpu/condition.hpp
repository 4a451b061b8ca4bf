#pragma once

#include "core/annotations.hpp"

namespace sparsebridge::impl {

// Work that is queued before the device knows whether it is wanted. The device can so choose
// between two algorithms while the host does not wait.
struct Condition {
  const int* flag = nullptr;  // Null for work that is always wanted.
  const int* veto = nullptr;

  // `other` has a flag, and neither has a veto.
  [[nodiscard]] Condition unless(Condition other) const { return {flag, other.flag}; }

  [[nodiscard]] ON_DEVICE bool holds() const {
    return (flag == nullptr || *flag != 0) && (veto == nullptr || *veto == 0);
  }
};

}  // namespace sparsebridge::impl
