#include "algorithms/kept_patterns.hpp"

#include "core/csr_arrays.hpp"
#include "ops/arrays.hpp"
#include "ops/verify.hpp"

namespace sparsebridge::impl {
namespace {

std::optional<std::array<Index, 2>> verified_hashes(const Context& context, const Matrix& a,
                                                    const Matrix& b) {
  if (!is_verifying(context)) return std::nullopt;
  verify(context, a);
  verify(context, b);
  using Hashes = std::array<Index, 2>;
  const Device::Memory memory = context.device.borrow(sizeof(Hashes));
  hash_pattern(context.device, a, static_cast<Index*>(memory.get()));
  hash_pattern(context.device, b, static_cast<Index*>(memory.get()) + 1);
  return context.device.read(static_cast<const Hashes*>(memory.get()));
}

}  // namespace

Matrix allocate_like(const Device& device, const Matrix& like, Index nnz, Device::Memory& memory) {
  if (like.rows >= Index{1} << 56) too_many("rows");
  memory = device.allocate(size_of_layout<CsrArrays>(like, nnz));
  return carve<CsrArrays>(memory.get(), like, nnz).csr;
}

bool have_same_layout(const Matrix& a, const Matrix& b) {
  const auto fields = [](const Matrix& m) {
    return std::tie(m.rows, m.columns, m.base, m.offsets.is_int64, m.indices.is_int64,
                    m.values.type);
  };
  return fields(a) == fields(b);
}

PatternGuard::PatternGuard(const Context& context, const Matrix& a, const Matrix& b)
    : hashes_(verified_hashes(context, a, b)) {}

void PatternGuard::verify_same(const Context& context, const Matrix& a, const Matrix& b) const {
  const auto now = verified_hashes(context, a, b);
  if (!now || !hashes_ || *now == *hashes_) return;
  refuse(std::string(now->front() != hashes_->front() ? "matA" : "matB") +
         " has another pattern than the one that was counted");
}

}  // namespace sparsebridge::impl
