// Calling a vendor's C library.
#pragma once

#include <memory>
#include <type_traits>

#include "core/workspace.hpp"
#include "native/primitives/views.hpp"
#include "ops/all.hpp"

namespace sparsebridge::impl {

// Owns an object of the library.
template <class Handle, auto destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>,
                              std::integral_constant<decltype(destroy), destroy>>;

// A matrix as the legacy routines take it.
using Csr = CsrView<int>;

// Passes untyped values to whichever typed pointer the selected routine takes.
template <class Void>
class Typed {
 public:
  explicit Typed(Void* pointer) : pointer_(pointer) {}

  template <class T>
  operator T*() const {
    return static_cast<T*>(pointer_);
  }

 private:
  Void* pointer_;
};

// Selects among a vendor's S and D routines, or its S, D, C and Z ones. A pattern takes S.
template <class Single, class Double>
auto by_scalar(ValueType type, Single s, Double d) {
  if (!type.is_blas() && type != no_values) unhandled_value_type();
  return [=](auto... arguments) {
    return type.is_single() || type == no_values ? s(arguments...) : d(arguments...);
  };
}

template <class Single, class Double, class Complex, class DoubleComplex>
auto by_scalar(ValueType type, Single s, Double d, Complex c, DoubleComplex z) {
  return [=](auto... arguments) {
    return type.parts == 2 ? by_scalar(type, c, z)(arguments...)
                           : by_scalar(type, s, d)(arguments...);
  };
}

// A conjugate alone is the conjugate transpose of the same arrays as CSC.
inline bool needs_csc_view(const MatrixOp& sparse) {
  return sparse.is_conjugated && !sparse.is_transposed;
}

// The vendors insist on a place for a total, so one that is unwanted goes to scratch memory.
struct VendorTotal : Total {
  Device::Memory scratch;

  VendorTotal(const Device& device, Total total)
      : Total(total), scratch(device.borrow(address == nullptr ? sizeof(int) : 0)) {
    if (scratch) address = static_cast<int*>(scratch.get());
  }
};

}  // namespace sparsebridge::impl
