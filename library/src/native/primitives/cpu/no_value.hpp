#pragma once

namespace sparsebridge::impl {

// Stands for the value of an entry of a pattern, or of a term that is only counted.
struct NoValue {
  NoValue& operator+=(NoValue) { return *this; }
};

}  // namespace sparsebridge::impl
