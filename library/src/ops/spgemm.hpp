// SpGEMM: alpha A B + beta D, for CSR matrices.
#pragma once

#include <optional>

#include "core/coefficient.hpp"
#include "core/matrix.hpp"
#include "core/plan.hpp"

namespace sparsebridge::impl {

struct SpGemmOperands {
  Matrix a;  // Both have entries.
  Matrix b;
  Matrix addend{};  // D, if it has entries.
  // Whether all rows are sorted and without duplicates. It is only checked for a vendor.
  bool are_canonical = false;

  [[nodiscard]] bool fits_int() const { return a.fits_int() && b.fits_int() && addend.fits_int(); }
};

// The operands' values are not read.
struct SpGemmSymbolic {
  SpGemmOperands operands;
  Index* offsets;  // In base 0.
};

// Writes the columns and values of an output that has entries. alpha and beta are both on the host
// or both on the device.
struct SpGemmNumeric {
  ValueType compute_type;
  Coefficient alpha;
  Coefficient beta;
  SpGemmOperands operands;
  Matrix output;
};

// These may wait, and borrow what they need.
void run(const Device& device, const SpGemmSymbolic& op);
void run(const Device& device, const SpGemmNumeric& op);

enum class SpGemmStage { estimate, compute };

// A plan that is analysed in the two stages of hipsparseSpGEMM, and so keeps what it finds in the
// caller's two buffers. The operands have no addend, and beta is 0. run() writes the output's
// offsets too. Either stage may decline, by answering nothing or `declined`.
class SpGemmPlan : public Plan<SpGemmNumeric> {
 public:
  virtual std::optional<std::size_t> buffer_size(SpGemmStage stage, Context& context,
                                                 const SpGemmNumeric& op) = 0;
  virtual Outcome analyse(SpGemmStage stage, Context& context, const SpGemmNumeric& op,
                          void* buffer) = 0;
  // Whether the compute stage has left the product in its buffer, so that run() only scales it by
  // alpha and reads neither factor.
  [[nodiscard]] virtual bool holds_product() const = 0;
};

}  // namespace sparsebridge::impl
