// What the triangular solves and incomplete factorisations compute, and their references.
#include "solvers/checks.hpp"

namespace clients::solvers {
namespace {

using Reals = std::vector<double>;

// 2  .  8  4
// 1  4  .  .
// .  2  1  6
// 3  .  2  8
const Csr<double> small{4,
                        4,
                        1,
                        {1, 4, 6, 9, 12},
                        {1, 3, 4, 1, 2, 2, 3, 4, 1, 3, 4},
                        {2, 8, 4, 1, 4, 2, 1, 6, 3, 2, 8}};

TEST(SolverReferences, SolveEachTriangle) {
  const Reals x{1, 2, 3, 4};
  EXPECT_EQ(host_csrsv(small, {}, 0.5, {4, 18, 14, 82}), x);
  EXPECT_EQ(host_csrsv(small, {.unit = true}, 1.0, {1, 3, 7, 13}), x);
  EXPECT_EQ(host_csrsv(small, {.upper = true}, 1.0, {42, 8, 27, 32}), x);
  EXPECT_EQ(host_csrsv(small, {.transposed = true}, 1.0, {16, 14, 11, 32}), x);
  EXPECT_EQ(host_csrsv(small, {.upper = true, .transposed = true}, 1.0, {2, 8, 11, 54}), x);
  const Dense<double> b{4, 2, 5, {2, 9, 7, 41, -7, 2, 1, 0, 3, -7}};
  const Reals both{1, 2, 3, 4, -7, 1, 0, 0, 0, -7};
  EXPECT_EQ(host_csrsm(small, {}, 1.0, b).values, both);
  const Gebsr<double> blocked = host_csr_to_bsr(small, 2, false, 0);
  EXPECT_EQ(host_bsrsm(blocked, {}, 1.0, b).values, both);
  EXPECT_EQ(host_bsrsv(blocked, {.upper = true}, 1.0, {42, 8, 27, 32}), x);

  const Csr<Number> complex{2, 2, 0, {0, 1, 3}, {0, 0, 1}, {1, {0, 1}, {0, 2}}};
  EXPECT_EQ(host_csrsv(complex, {false, false, true, true}, Number(1), {{1, -1}, {0, -2}}),
            Numbers(2, 1));
}

TEST(SolverReferences, FactoriseWithoutFill) {
  const auto lu = host_csrilu0(small);
  EXPECT_EQ(lu.matrix.values, (Reals{2, 8, 4, 0.5, 4, 0.5, 1, 6, 1.5, -10, 62}));
  EXPECT_EQ(lu.zero_pivot, -1);
  // Here the zeros of the blocks are stored, so they fill in.
  const auto blocked = host_bsrilu0(host_csr_to_bsr(small, 2, true, 0)).matrix;
  EXPECT_EQ(Reals(blocked.values.begin(), blocked.values.end() - 2),
            (Reals{2, 0, 0.5, 4, 8, 4, -4, -2, 0, 0.5, 1.5, 0, 3, 7}));

  const Csr<Number> hermitian{
      3, 3, 0, {0, 2, 4, 7}, {0, 2, 0, 1, 0, 1, 2}, {4, 99, {0, 2}, 10, 4, {3, -2}, 21}};
  EXPECT_EQ(host_csric0(hermitian).matrix.values, (Numbers{2, 99, {0, 1}, 3, 2, 1, 4}));
}

TEST(SolverReferences, FindAndBoostZeroPivots) {
  const Csr<double> singular{2, 2, 1, {1, 3, 5}, {1, 2, 1, 2}, {4, 2, 2, 1}};
  EXPECT_EQ(host_csrilu0(singular).zero_pivot, 2);
  EXPECT_EQ(host_csric0(singular).zero_pivot, 2);
  EXPECT_EQ(host_bsric0(host_csr_to_bsr(singular, 2, true, 0)).zero_pivot, 0);
  const auto boosted = host_csrilu0(singular, {0, 7});
  EXPECT_EQ(boosted.matrix.values, (Reals{4, 2, 0.5, 7}));
  EXPECT_EQ(boosted.zero_pivot, -1);
  EXPECT_EQ(host_csrilu0<double>({2, 2, 0, {0, 1, 2}, {0, 0}, {1, 1}}, {0, 7}).zero_pivot, 1);
}

SOLVERS_ON_EACH_ROUTE(SolverResults);

TEST_P(SolverResults, AreHeldToBoundsThatASmallErrorBreaks) {
  for_each_case(each_routine, 1, [&](const Case& c) {
    const System system(*this, c, matrix_for(c, ragged(12)));
    RightHandSides rhs = random_rhs(system.solver);
    analyse(system.solver);
    run(system.solver, rhs);
    const double error = 1 + 500 * c.precision.epsilon();
    Matrix result = system.matrix.get();
    cell(result, 7, 7) *= error;
    rhs.given_alpha *= error;
    EXPECT_FALSE(c.factorises() ? is_factorised(c, system.matrix.given(), result)
                                : is_solved(c, system.matrix.given(), rhs));
  });
}

TEST_P(SolverResults, OfEachTriangleOperationAndPrecision) {
  for (const Precision precision : each_precision) {
    for (const hipsparseOperation_t operation : each_operation) {
      for (const int triangle : {0, 1, 2, 3}) {
        for_each_case(each_solve, 1, on_default_pattern, [&](Case& c) {
          c.precision = precision;
          c.op_a = operation;
          c.upper = triangle % 2 == 1;
          c.unit = triangle >= 2;
        });
      }
    }
  }
}

// The fill mode and the diagonal type vary too, and must make no difference.
TEST_P(SolverResults, OfEachFactorisationPrecisionBaseAndDirection) {
  for (const Precision precision : each_precision) {
    for (const int choice : {0, 1, 2, 3}) {
      for_each_case(each_factorisation, 1, on_default_pattern, [&](Case& c) {
        c.precision = precision;
        c.layout.base = choice % 2;
        c.layout.block.row_major = choice >= 2;
      });
    }
  }
}

TEST_P(SolverResults, OfEachLayoutOfTheSides) {
  for (const hipsparseOperation_t operation : each_operation) {
    for (const int choice : {0, 1, 2, 3, 4, 5}) {
      for_each_case({spsm, csrsm2, bsrsm2}, 1, on_default_pattern, [&](Case& c) {
        c.precision = c.precision.is_double ? precision_z : precision_c;
        c.op_b = operation;
        c.nrhs = 3;
        c.b.by_row = choice % 2 == 1;
        c.x.by_row = choice >= 2;
        c.in_place = choice >= 4;
      });
    }
  }
}

TEST_P(SolverResults, OfNoSidesAndOfMany) {
  for (const int nrhs : {0, 33, 70}) {
    for_each_case(
        {spsm, csrsm2, bsrsm2}, 2, [&](const Case& c) { expect_right(c, ragged(9)); },
        [&](Case& c) { c.nrhs = nrhs; });
  }
}

// A GPU takes them in several passes.
TEST_P(SolverResults, OfOverAThousandSides) {
  for_each_case(
      {spsm}, 2, [&](const Case& c) { expect_right(c, ragged(5)); },
      [](Case& c) { c.nrhs = 1030; });
}

TEST_P(SolverResults, OfEachFormatAndIndexType) {
  using generic::Format;
  for (const generic::Layout& layout : {generic::Layout{Format::csr, 0, 4, 4},
                                        {Format::csr, 0, 8, 4},
                                        {Format::csr, 0, 8, 8},
                                        {Format::coo, 0, 4, 4},
                                        {Format::coo, 0, 8, 8},
                                        {Format::coo_aos, 0, 4, 4}}) {
    for (const int choice : {0, 1, 2, 3}) {
      for_each_case({spsv, spsm}, 1, on_default_pattern, [&](Case& c) {
        c.layout = layout;
        c.layout.base = choice % 2;
        c.op_a = choice < 2 ? op_n : op_h;
      });
    }
  }
}

TEST_P(SolverResults, OfEachSizeOfBlock) {
  for (const int dimension : {1, 4, 5, 8, 16, 17, 32, 33}) {
    for (const bool by_row : {false, true}) {
      for_each_case(
          {bsrsv2, bsrsm2, bsrilu02, bsric02}, 1,
          [&](const Case& c) {
            expect_right(c, diagonals(dimension < 16 ? 6 : 3, {-2, -1, 0, 1}));
          },
          [&](Case& c) {
            c.layout.block = {dimension, dimension, by_row};
          });
    }
  }
}

TEST_P(SolverResults, OfAUnitDiagonalThatIsNotStored) {
  const auto body = [&](const Case& c) {
    expect_right(c, ragged(20, {0, 7, 19}));
    expect_right(c, diagonals(20, {-3, -1, 1, 2}));
  };
  for_each_case(each_solve, 4, body, [](Case& c) { c.unit = true; });
}

TEST_P(SolverResults, OfAMatrixThatHoldsOnlyWhatIsRead) {
  for_each_case(each_routine, 2, [&](const Case& c) {
    const int side = c.upper && !c.is_cholesky() ? 1 : -1;
    expect_right(c, diagonals(30, {0, 2 * side, 5 * side, 7 * side}));
  });
}

TEST_P(SolverResults, OfADiagonalMatrixAndOfOneCell) {
  for_each_case(each_routine, 2, [&](const Case& c) {
    expect_right(c, diagonals(130, {0}));
    expect_right(c, diagonals(1, {0}));
  });
}

TEST_P(SolverResults, OfAChain) {
  const auto body = [&](const Case& c) {
    expect_right(c, diagonals(2100 / c.dimension(), {-1, 0, 1}));
  };
  for_each_case(each_routine, 1, body, [](Case& c) { c.nrhs = 2; });
}

// In double precision, where the bound of so long a sum is still far below one of its terms.
TEST_P(SolverResults, OfOneVeryLongRow) {
  const auto body = [&](const Case& c) {
    const int rows = 2400 / c.dimension();
    expect_right(c, pattern_of(rows, [&](int row) {
                   if (row == rows / 2) return host_identity(rows);
                   return row % 2 == 0 ? std::vector{row, row + 1} : std::vector{row - 1, row};
                 }));
  };
  for_each_case(each_routine, 1, body, [](Case& c) {
    c.precision = c.precision.is_complex ? precision_z : precision_d;
    c.nrhs = 2;
  });
}

// rocSPARSE's IC(0) may hang on the first length, and some versions refuse the second.
TEST_P(SolverResults, OfALongestRowThatAVendorMishandles) {
  for (const int rows : {64, 600}) {
    const Pattern pattern = pattern_of(rows, [&](int row) {
      return row == rows - 1 ? host_identity(rows) : std::vector{row - 1, row};
    });
    expect_right({csric02}, pattern);
    if (sparsebridgeGetBackend() == SPARSEBRIDGE_BACKEND_AMD && !is_from_rocm_7_13) {
      EXPECT_EQ(handle.last_route(), SPARSEBRIDGE_ROUTE_NATIVE);
    }
  }
}

// Four levels of 15,000 rows, which are worth sharing among threads.
TEST_P(SolverResults, OfWideLevels) {
  const Pattern pattern = diagonals(60000, {-30000, -15000, 0, 15000, 30000});
  for (const Case& wide : {Case{csrsv2},
                           {.routine = spsm, .upper = true, .op_a = op_t, .nrhs = 2},
                           {csrilu02},
                           {csric02}}) {
    run_case(wide, [&](const Case& c) { expect_right(c, pattern); });
  }
}

TEST_P(SolverResults, OfAlphaZeroAndOne) {
  for_each_case(each_solve, 2, [&](const Case& c) {
    const System system(*this, c, matrix_for(c, ragged(12)));
    analyse(system.solver);
    for (const double alpha : {0.0, 1.0}) {
      const RightHandSides rhs = random_rhs(system.solver, 2, alpha);
      run(system.solver, rhs);
      EXPECT_TRUE(is_solved(c, system.matrix.given(), rhs)) << "alpha is " << alpha;
    }
  });
}

TEST_P(SolverResults, OfNoRows) {
  for_each_case(each_routine, 2, [&](const Case& c) { expect_right(c, diagonals(0, {})); });
}

// The arrays of entries and the buffer are null.
TEST_P(SolverResults, OfNoEntriesAndAUnitDiagonal) {
  for_each_case(
      each_solve, 4, [&](const Case& c) { expect_right(c, diagonals(5, {})); },
      [](Case& c) { c.unit = true; });
}

}  // namespace
}  // namespace clients::solvers
