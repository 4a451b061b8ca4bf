// Assembly by sorting: each run of triplets with one row and column becomes an entry.
#pragma once

#include <utility>

#include "native/primitives/marks.cuh"
#include "ops/sort.hpp"

namespace sparsebridge::impl {

class Assembly {
 public:
  // It sorts and counts, and so waits. The values are not read.
  Assembly(const Device& device, const Matrix& coo);

  [[nodiscard]] Index nnz() const { return nnz_; }
  void write(const Device& device, const Assemble& op) const;

 private:
  struct Layout {
    Matrix sorted;
    Indices positions;  // Of the sorted triplets in the input. Null for a pattern.
    Marks heads;        // The first triplet of each run.

    Layout(Carver& carver, const Matrix& coo);
  };

  Borrowed<Layout> layout_;
  Index nnz_;
};

// For an Assembly, or a tuned class with the same functions.
template <class Sorted>
PlanFor<Assemble> plan_of(Sorted assembly) {
  const Index nnz = assembly.nnz();
  return make_plan<Assemble>(nnz,
                             [sorted = std::move(assembly)](Context& context, const Assemble& now) {
                               sorted.write(context.device, now);
                             });
}

}  // namespace sparsebridge::impl
