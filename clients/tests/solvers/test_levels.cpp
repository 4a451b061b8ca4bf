// Solves and factorisations on patterns that reach each way in which a GPU's rows wait for others.
#include "solvers/checks.hpp"

namespace clients::solvers {
namespace {

SOLVERS_ON_EACH_ROUTE(SolverLevels);

const Routines on_single_values{spsv, csrsm2, csrilu02, csric02};

void in_double_precision(Case& c) {
  c.precision = c.precision.is_complex ? precision_z : precision_d;
  c.nrhs = 2;
}

// The entries on both sides of the diagonal, from those below it.
Pattern symmetric(int rows, const std::function<std::vector<int>(int)>& below) {
  std::vector<std::vector<int>> columns(rows);
  for (int row = 0; row < rows; ++row) {
    columns[row].push_back(row);
    for (const int column : below(row)) {
      if (column < 0) continue;
      columns[row].push_back(column);
      columns[column].push_back(row);
    }
  }
  return pattern_of(rows, [&](int row) { return columns[row]; });
}

// Each of the last rows names all of a few hundred free ones before it, and its neighbour.
TEST_P(SolverLevels, WithRowsAroundTheSizeOfEachTeam) {
  constexpr int free_rows = 600;
  const std::vector lengths{7, 8, 15, 16, 31, 32, 63, 64, 127, 128, 255, 256, 511, 512, 599};
  const Pattern pattern = symmetric(free_rows + static_cast<int>(lengths.size()), [&](int row) {
    if (row < free_rows) return std::vector<int>{};
    std::vector<int> columns = host_identity(lengths[row - free_rows]);
    for (int& column : columns) column = free_rows - 1 - column;
    columns.push_back(row % 2 == 0 ? row - 1 : 0);
    return columns;
  });
  for_each_case(
      on_single_values, 2, [&](const Case& c) { expect_right(c, pattern); }, in_double_precision);
}

// Its latest rows lie in its first columns, and not in its last.
TEST_P(SolverLevels, WithALongRowThatWaitsForItsFirstTerms) {
  const Pattern pattern = symmetric(401, [](int row) {
    return row == 400 ? host_identity(400) : std::vector{row < 5 ? row - 1 : -1};
  });
  for_each_case(
      on_single_values, 2, [&](const Case& c) { expect_right(c, pattern); }, in_double_precision);
}

TEST_P(SolverLevels, WithChainsThatBreakAndCross) {
  Random random(3);
  const Pattern pattern = symmetric(700, [&](int row) {
    return std::vector{random.below(5) == 0 ? -1 : row - 1, row - 2 - random.below(70)};
  });
  for_each_case(
      each_routine, 1, [&](const Case& c) { expect_right(c, pattern); }, in_double_precision);
}

// A result is its own flag on a GPU, so no bit pattern may look like one that has not come.
TEST_P(SolverLevels, PassOnANanOfAllOnes) {
  const double all_ones = std::bit_cast<double>(~std::uint64_t{0});
  const int rows = 1200;
  const auto body = [&](const Case& c) {
    const System system(*this, c, matrix_for(c, diagonals(rows, {-300, 0})));
    Numbers sides(rows, 1);
    sides[7] = {all_ones, c.precision.is_complex ? all_ones : 0};
    const RightHandSides rhs(*this, c, {rows, 1, rows, sides}, 1);
    analyse(system.solver);
    run(system.solver, rhs);
    const Dense<Number> x = rhs.solution();
    for (int row = 0; row < rows; ++row)
      ASSERT_EQ(std::isnan(x(row, 0).real()), row % 300 == 7) << "in row " << row;
  };
  for (const Precision precision : each_precision) {
    run_case({.routine = spsv, .precision = precision, .unit = true}, body);
  }
}

// Even outside checked mode, since a GPU would wait for that row for ever.
TEST_P(SolverLevels, AreNotSoughtForARowThatDoesNotExist) {
  check(sparsebridgeSetRoute(handle, SPARSEBRIDGE_ROUTE_NATIVE));
  check(sparsebridgeSetCheckedMode(handle, 0));
  for (const Case& stray : {Case{csrsv2}, {.routine = spsv, .upper = true}, {csrilu02}}) {
    run_case(stray, [&](const Case& c) {
      Matrix matrix = matrix_for(c, diagonals(40, {-1, 0, 1}));
      matrix.indices[c.upper ? matrix.end(20) - 1 : matrix.start(20)] = c.upper ? 40 : -1;
      const System system(*this, c, matrix);
      const GuardedMemory buffer(queue, 1024);
      EXPECT_TRUE(failed_with(system.solver.analyse(random_rhs(system.solver), buffer),
                              HIPSPARSE_STATUS_INVALID_VALUE, "out of range"));
    });
  }
}

TEST_P(SolverLevels, GiveTheSameBitsAfterEachNativeAnalysis) {
  check(sparsebridgeSetRoute(handle, SPARSEBRIDGE_ROUTE_NATIVE));
  for_each_case(on_single_values, 1, [&](const Case& c) {
    const auto result = [&] {
      const System system(*this, c, matrix_for(c, ragged(150)));
      const RightHandSides rhs = random_rhs(system.solver);
      analyse(system.solver);
      run(system.solver, rhs);
      return c.factorises() ? system.matrix.get().values : rhs.solution().values;
    };
    EXPECT_TRUE(same(result(), result()));
  });
}

}  // namespace
}  // namespace clients::solvers
