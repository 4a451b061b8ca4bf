// csrsv and csrsm, which also stand in for SpSV and SpSM: 5.3's SpSM copies on the default stream,
// and ignores the order of its matrices.
#include "analysis.hpp"
#include "ops/arrays.hpp"

namespace sparsebridge::impl {
namespace {

bool suits(const SpSM& op) {
  const Matrix& matrix = op.matrix.stored;
  if (!can_analyse(matrix) || (op.has_unit_diagonal && solves_wait_with_unit_diagonal))
    return false;
  // The grid's size is an int, and has a thread for each cell and up to 64 more for each row.
  if (!op.is_vector && op.solution.columns + 64 > int_max / matrix.rows) return false;
  return matrix.format == Format::bsr ? suits_blocks(op) : !may_race(op.solution.columns);
}

void analyse_rows(const Vendor& vendor, const SpSM& op, Analysis& analysis) {
  const Csr csr(op.matrix.stored);
  const auto entries = static_cast<int>(op.matrix.stored.nnz);
  const auto columns = static_cast<int>(op.solution.columns);
  if (op.is_vector) {
    const auto call = [&](auto routine, auto... last) {
      check(routine(vendor.handle(), operation_of(op.matrix), csr.rows, entries,
                    analysis.descriptor(), Typed(csr.values), csr.offsets, csr.indices,
                    analysis.info(), last...));
    };
    return analysis.make(vendor.device(), csr.rows, call,
                         ROCSPARSE_ANY(op.compute_type, csrsv_buffer_size),
                         ROCSPARSE_ANY(op.compute_type, csrsv_analysis));
  }
  const auto call = [&](auto routine, auto... last) {
    const auto call_with = [&](auto... rest) {
      check(routine(vendor.handle(), operation_of(op.matrix), rocsparse_operation_transpose,
                    csr.rows, columns, entries, Typed(Coefficient::one(op.compute_type).address),
                    analysis.descriptor(), Typed(csr.values), csr.offsets, csr.indices,
                    Typed(op.solution.values.data), columns, analysis.info(), rest...));
    };
    // This size query alone takes a policy.
    if constexpr (sizeof...(last) == 1) {
      call_with(rocsparse_solve_policy_auto, last...);
    } else {
      call_with(last...);
    }
  };
  analysis.make(vendor.device(), csr.rows, call, ROCSPARSE_ANY(op.compute_type, csrsm_buffer_size),
                ROCSPARSE_ANY(op.compute_type, csrsm_analysis));
}

void solve_rows(const Vendor& vendor, const SpSM& op, const Analysis& analysis) {
  const Csr csr(op.matrix.stored);
  const auto entries = static_cast<int>(op.matrix.stored.nnz);
  const auto columns = static_cast<int>(op.solution.columns);
  rocsparse_handle handle = vendor.handle(op.alpha.on_device);
  if (op.is_vector) {
    check(ROCSPARSE_ANY(op.compute_type, csrsv_solve)(
        handle, operation_of(op.matrix), csr.rows, entries, Typed(op.alpha.address),
        analysis.descriptor(), Typed(csr.values), csr.offsets, csr.indices, analysis.info(),
        Typed(op.rhs.values.data), Typed(op.solution.values.data), rocsparse_solve_policy_auto,
        analysis.buffer()));
  } else {
    check(ROCSPARSE_ANY(op.compute_type, csrsm_solve)(
        handle, operation_of(op.matrix), rocsparse_operation_transpose, csr.rows, columns, entries,
        Typed(op.alpha.address), analysis.descriptor(), Typed(csr.values), csr.offsets, csr.indices,
        Typed(op.solution.values.data), columns, analysis.info(), rocsparse_solve_policy_auto,
        analysis.buffer()));
  }
}

// The 32-bit compressed form of a pattern. It copies only the arrays that are not that already.
class Int32Pattern {
 public:
  Int32Pattern(Vendor& vendor, const Matrix& matrix) : matrix_(matrix) {
    const Device& device = vendor.device();
    const auto narrow = [&](Indices& array, Index count, auto get_memory) -> Device::Memory {
      if (array.is_int32()) return {};
      Device::Memory memory = (device.*get_memory)(sizeof(int) * count);
      copy_indices(device, std::exchange(array, {memory.get()}), {memory.get()}, count, 0);
      return memory;
    };
    indices_ = narrow(matrix_.indices, matrix.nnz, &Device::allocate);
    if (matrix.format != Format::coo) {
      offsets_ = narrow(matrix_.offsets, matrix.lines() + 1, &Device::allocate);
      return;
    }
    Indices rows = std::exchange(matrix_.row_indices, {});
    const Device::Memory borrowed_rows = narrow(rows, matrix.nnz, &Device::borrow);
    offsets_ = device.allocate(sizeof(int) * (matrix.rows + 1));
    matrix_.format = Format::csr;
    matrix_.offsets = {offsets_.get()};
    run(vendor,
        CooToCsr{coo_matrix(matrix.rows, matrix.columns, matrix.nnz, matrix.base, rows), matrix_});
  }

  [[nodiscard]] Matrix with(Values values) const {
    Matrix matrix = matrix_;
    matrix.values = values;
    return matrix;
  }

 private:
  Matrix matrix_;
  Device::Memory offsets_;
  Device::Memory indices_;
};

// rocSPARSE solves for several columns in place and row-major, and transposes into its buffer what
// is not. Doing that here instead reaches every layout, and any leading dimension.
class TriangularSolve : public Plan<SpSM> {
 public:
  TriangularSolve(Vendor& vendor, const SpSM& op)
      : pattern_(vendor, op.matrix.stored),
        analysis_(op.matrix.stored.base, op.is_lower, op.has_unit_diagonal) {
    if (!op.is_vector) {
      packed_ =
          vendor.device().allocate(op.solution.rows * op.solution.columns * op.compute_type.width);
    }
    (has_blocks(op) ? analyse_blocks : analyse_rows)(vendor, as_given(op), analysis_);
  }

  void run(Context& context, const SpSM& op) override {
    const Vendor& vendor = vendor_of(context);
    const Device& device = vendor.device();
    SpSM given = as_given(op);
    const Matrix& target = given.solution;
    // A^H x = b is A^T conj(x) = conj(b).
    const bool conjugates = op.matrix.is_conjugated && !given.matrix.is_conjugated;
    const bool applies_alpha =
        conjugates || (op.alpha.on_device && waits_for_device_scalars(vendor));
    if (applies_alpha || !op.is_vector) {
      if (op.rhs.values.data != target.values.data) copy_dense(device, op.rhs, target);
      given.rhs = target;
    }
    if (applies_alpha)
      scale(device, std::exchange(given.alpha, Coefficient::one(op.compute_type)), target);
    if (conjugates) conjugate(device, target);
    (has_blocks(op) ? solve_blocks : solve_rows)(vendor, given, analysis_);
    if (conjugates) conjugate(device, target);
    if (target.values.data != op.solution.values.data) copy_dense(device, target, op.solution);
  }

 private:
  static bool has_blocks(const SpSM& op) { return op.matrix.stored.format == Format::bsr; }

  [[nodiscard]] SpSM as_given(SpSM op) const {
    if (has_blocks(op)) op.matrix.is_conjugated = false;
    op.matrix.stored = pattern_.with(op.matrix.stored.values);
    const Matrix& wanted = op.solution;
    const bool is_packed = wanted.is_row_major() && wanted.leading == wanted.columns;
    if (!op.is_vector && !is_packed) {
      op.solution = dense_matrix(wanted.rows, wanted.columns, wanted.columns, true,
                                 {packed_.get(), op.compute_type});
    }
    return op;
  }

  Int32Pattern pattern_;
  Analysis analysis_;
  Device::Memory packed_;
};

}  // namespace

PlanFor<SpSM> analyse(Vendor& vendor, const SpSM& op) {
  if (!suits(op)) return nullptr;
  return std::make_unique<TriangularSolve>(vendor, op);
}

}  // namespace sparsebridge::impl
