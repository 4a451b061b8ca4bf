// ILU(0) and IC(0), of CSR and BSR.
#include <bit>

#include "analysis.hpp"

#define ROCSPARSE_BOOST(type, name)                                                      \
  by_scalar(type, rocsparse_ds##name##_numeric_boost, rocsparse_d##name##_numeric_boost, \
            rocsparse_dc##name##_numeric_boost, rocsparse_z##name##_numeric_boost)

namespace sparsebridge::impl {
namespace {

// csric0 looks for ever for a column that is not in a hash table that one row fills exactly.
bool may_hang(Index longest) {
  return std::has_single_bit(static_cast<std::uint64_t>(longest)) && longest >= 32 &&
         longest <= 1024;
}

bool suits(const Vendor& vendor, const Factorise& op) {
  if (!can_analyse(op.matrix)) return false;
  if (!op.is_cholesky) return true;
  // It conjugates the wrong factor of each product.
  if (op.matrix.values.type.parts == 2) return false;
  if (op.matrix.format == Format::bsr) return true;
  const Index longest = longest_row(vendor.device(), op.matrix);
  return !may_hang(longest) && !csric0_refuses(vendor, longest);
}

class IncompleteFactors : public Plan<Factorise> {
 public:
  IncompleteFactors(const Vendor& vendor, const Factorise& op)
      : analysis_(op.matrix.base, true, false) {
    const Matrix& matrix = op.matrix;
    const Device& device = vendor.device();
    with_routines(vendor, op, [&](const auto& call, auto query, auto analyse, auto) {
      analysis_.make(device, matrix.lines(), call, query, analyse);
    });
    // bsrilu0 reads 8 x 8 values from a smaller block, which for these sizes may pass the end.
    if (matrix.format == Format::bsr && !op.is_cholesky && matrix.block.rows < 4)
      padded_ = device.allocate(bytes_of(matrix) + std::size_t{64} * matrix.values.type.width);
  }

  void run(Context& context, const Factorise& op) override {
    const Vendor& vendor = vendor_of(context);
    if (!op.is_cholesky) set_boost(vendor, op);
    Factorise given = op;
    if (padded_) {
      given.matrix.values.data = padded_.get();
      vendor.device().copy(padded_.get(), op.matrix.values.data, bytes_of(op.matrix));
    }
    with_routines(vendor, given, [&](const auto& call, auto, auto, auto factorise) {
      call(factorise, rocsparse_solve_policy_auto, analysis_.buffer());
    });
    if (padded_) vendor.device().copy(op.matrix.values.data, padded_.get(), bytes_of(op.matrix));
  }

 private:
  static std::size_t bytes_of(const Matrix& matrix) {
    return matrix.nnz * matrix.block.size() * matrix.values.type.width;
  }

  // Calls body(call, size query, analysis, factorisation), with a `call` as Analysis::make takes.
  template <class Body>
  void with_routines(const Vendor& vendor, const Factorise& op, const Body& body) const {
    const Matrix& matrix = op.matrix;
    const ValueType type = matrix.values.type;
    const Csr csr(matrix);
    const auto entries = static_cast<int>(matrix.nnz);
    const auto on_rows = [&](auto routine, auto... last) {
      check(routine(vendor.handle(), csr.rows, entries, analysis_.descriptor(),
                    Typed(matrix.values.data), csr.offsets, csr.indices, analysis_.info(),
                    last...));
    };
    const auto on_blocks = [&](auto routine, auto... last) {
      check(routine(vendor.handle(), direction(matrix.block), csr.rows, entries,
                    analysis_.descriptor(), Typed(matrix.values.data), csr.offsets, csr.indices,
                    matrix.block.rows, analysis_.info(), last...));
    };
    if (op.is_cholesky && matrix.format == Format::bsr) {
      body(on_blocks, ROCSPARSE_REAL(type, bsric0_buffer_size),
           ROCSPARSE_REAL(type, bsric0_analysis), ROCSPARSE_REAL(type, bsric0));
    } else if (op.is_cholesky) {
      body(on_rows, ROCSPARSE_REAL(type, csric0_buffer_size), ROCSPARSE_REAL(type, csric0_analysis),
           ROCSPARSE_REAL(type, csric0));
    } else if (matrix.format == Format::bsr) {
      body(on_blocks, ROCSPARSE_ANY(type, bsrilu0_buffer_size),
           ROCSPARSE_ANY(type, bsrilu0_analysis), ROCSPARSE_ANY(type, bsrilu0));
    } else {
      body(on_rows, ROCSPARSE_ANY(type, csrilu0_buffer_size), ROCSPARSE_ANY(type, csrilu0_analysis),
           ROCSPARSE_ANY(type, csrilu0));
    }
  }

  // rocSPARSE keeps the addresses, and reads them when it factorises.
  void set_boost(const Vendor& vendor, const Factorise& op) {
    const ValueType type = op.matrix.values.type;
    const Boost boost = op.boost.value_or(Boost{});
    tolerance_ = boost.tolerance;
    replacement_ = {boost.value, type};
    const auto call = [&](auto routine) {
      check(routine(vendor.handle(), analysis_.info(), op.boost ? 1 : 0, &tolerance_,
                    Typed<const void>(&replacement_)));
    };
    if (op.matrix.format == Format::bsr) return call(ROCSPARSE_BOOST(type, bsrilu0));
    call(ROCSPARSE_BOOST(type, csrilu0));
  }

  ScalarValue replacement_;
  double tolerance_ = 0;
  Analysis analysis_;
  Device::Memory padded_;
};

}  // namespace

PlanFor<Factorise> analyse(Vendor& vendor, const Factorise& op) {
  if (!suits(vendor, op)) return nullptr;
  return std::make_unique<IncompleteFactors>(vendor, op);
}

}  // namespace sparsebridge::impl
