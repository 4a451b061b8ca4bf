#include <iostream>

#include "banded/calls.hpp"
#include "support/call_checks.hpp"

namespace clients::banded {
namespace {

ON_EACH_ROUTE(BandedSolves);

bool is_on_gpu() { return sparsebridgeGetBackend() != SPARSEBRIDGE_BACKEND_HOST; }

void expect_close(const Numbers& actual, const Numbers& expected, double tolerance,
                  const std::string& name) {
  ASSERT_EQ(actual.size(), expected.size()) << name;
  for (std::size_t i = 0; i < actual.size(); ++i)
    ASSERT_LE(std::abs(actual[i] - expected[i]), tolerance) << name << ", row " << i;
}

// Their first pivots are 0, and their solutions are 1, 2, 3, 4, 5.
System literal_system(int reach) {
  if (reach == 1) {
    return {{{0, 0, 0, 2, 0}, {0, 1, 0, 3, 0}, {0, 4, 1, -1, 0}, {0, 2, 0, 1, 0}, {0, -3, 2, 0, 0}},
            {4, 10, 7, 11, -2}};
  }
  return {{{0, 0, 0, 2, 1}, {0, 0, 1, 3, -2}, {5, 4, 0, -1, 1}, {1, 2, 0, 1, 0}, {2, -3, 2, 0, 0}},
          {7, 3, 14, 13, 4}};
}

TEST(BandedReference, SolvesLiteralSystems) {
  for (const int reach : {1, 2}) {
    const System system = literal_system(reach);
    expect_close(reference_solve(system), {1, 2, 3, 4, 5}, 1e-13, "the reference");
    EXPECT_EQ(backward_error(system, {1, 2, 3, 4, 5}), 0);
  }
  EXPECT_DOUBLE_EQ(backward_error(literal_system(1), {2, 2, 3, 4, 5}), 1.0 / (6 * 5 + 11));
  EXPECT_GT(backward_error(literal_system(1), {1, 2, NAN, 4, 5}), 1);
}

TEST_P(BandedSolves, SolveLiteralSystems) {
  for (const Routine routine : routines) {
    for (const Precision precision : precisions) {
      const Case c{routine, precision, 5, 1};
      expect_close(solve(*this, c, {literal_system(c.reach())})[0], {1, 2, 3, 4, 5},
                   500 * precision.epsilon(), c.name());
      EXPECT_EQ(handle.last_route(), GetParam()) << c.name();
    }
  }
}

// A residual in the norm cannot see the ordinary rows beside a penalty.
TEST_P(BandedSolves, AgreeWithTheReferenceOnWellPosedSystems) {
  for (const Routine routine : routines) {
    for (const Precision precision : precisions) {
      for (const Family family : {dominant, penalties}) {
        const Case c{routine, precision, 45, 2, family, 3};
        const auto systems = systems_of(c);
        const auto solutions = solve(*this, c, systems);
        for (int k = 0; k < c.count; ++k)
          expect_close(solutions[k], reference_solve(systems[k]), 100 * precision.epsilon(),
                       c.name());
      }
    }
  }
}

// The penalty's row has the largest entry in its neighbour's column, and must not be its pivot.
TEST_P(BandedSolves, AreAccurateBesideAPenalty) {
  System system{std::vector(6, Row{0, -100, 201, -100, 0}), Numbers(6, 1)};
  system.rows.front() = {0, 0, 1, 0, 0};
  system.rows.back() = {0, -100, 0x1p100, 0, 0};
  system.side.back() = 0x1p100;
  for (const Routine routine : routines) {
    // A GPU gives each system of a large interleaved batch a thread.
    for (const int count : {1, 5, routine >= gtsv_interleaved ? 16384 : 2}) {
      const Case c{routine, precisions[(routine + count) % 4], 6, count};
      expect_close(solve(*this, c, std::vector(count, system)).back(), Numbers(6, 1),
                   50 * c.precision.epsilon(), c.name());
    }
  }
}

TEST_P(BandedSolves, AWorkspaceServesAnySmallerBatch) {
  for (const Routine routine : routines) {
    for (const int m : {8, 512, 100000}) {
      std::size_t smaller = 0;
      for (int count = 1; count < 200000; count += count < 400 ? 1 : count / 3) {
        const Case c{routine, {1}, m, count};
        const std::size_t bytes = workspace_bytes(handle, c);
        ASSERT_GE(bytes, smaller) << c.name();
        smaller = bytes;
      }
    }
  }
}

TEST_P(BandedSolves, TakeEveryShortLength) {
  for (const Routine routine : routines) {
    for (int m = 0; m <= 18; ++m) {
      for (const Family family : {dominant, zero_diagonal})
        expect_stable(*this, {routine, precisions[(m + family) % 4], m, 5 - m % 5, family, m % 2});
    }
    expect_stable(*this, {routine, {0}, 7, 0});
  }
}

// On the vendor route, it also prints the precisions in which the vendor's own solution was thrown
// away. The result is then the native one, bit for bit.
TEST_P(BandedSolves, AreStableOnHardFamilies) {
  const TestContext native(SPARSEBRIDGE_ROUTE_NATIVE);
  for (const Routine routine : routines) {
    std::string report;
    for (int family = 0; family < static_cast<int>(family_names.size()); ++family) {
      std::string redone;
      for (const Precision precision : precisions) {
        bool is_native = false;
        for (const int m : {62, 1101}) {
          if (m > 62 && !is_on_gpu() && precision.index != (family + routine) % 4) continue;
          // The host factorises a matrix once for four right-hand sides or more.
          const int count = routine == gtsv2 && m == 62 ? 5 : 2;
          const Case c{routine, precision, m, count, static_cast<Family>(family)};
          const auto systems = systems_of(c);
          const auto solutions = solve(*this, c, systems);
          expect_small_residuals(c, systems, solutions);
          is_native |=
              GetParam() == SPARSEBRIDGE_ROUTE_VENDOR && solutions == solve(native, c, systems);
        }
        if (is_native) redone += "SDCZ"[precision.index];
      }
      if (!redone.empty()) report += std::string(" ") + family_names[family] + " (" + redone + ")";
    }
    if (!report.empty())
      std::cout << routine_names[routine] << " gave the native result on:" << report << '\n';
  }
}

// Around the rows that one block of a GPU takes, for each band and precision.
TEST_P(BandedSolves, TakeLengthsAroundATile) {
  for (const Routine routine : {gtsv2, gtsv2_strided, gtsv_interleaved, gpsv_interleaved}) {
    int turn = 0;
    for (const int m : {127, 128, 129, 256, 257, 511, 512, 513, 1024, 1025}) {
      ++turn;
      expect_stable(*this, {routine, precisions[turn % 3], m, 1 + turn % 4, uniform, 1});
      expect_stable(*this, {routine, {3}, m, 1 + turn % 3, dominant});
    }
  }
}

// A GPU takes each tile of dominant rows without rotations, and joins it to tiles that need them.
TEST_P(BandedSolves, TakeSystemsThatAreDominantInParts) {
  for (const Routine routine : {gtsv2, gtsv2_strided, gtsv_interleaved}) {
    for (const Precision precision : precisions) {
      const Case c{routine, precision, 3500, 2, laplacian};
      auto systems = systems_of(c);
      for (System& system : systems) {
        for (const int row : {1024, 1500, 3499}) system.rows[row][2] = 0;
      }
      expect_small_residuals(c, systems, solve(*this, c, systems));
    }
  }
}

// The pair lies where two threads' runs of rows meet, on a GPU.
TEST_P(BandedSolves, AreStableOnADominantPairThatIsNearlySingular) {
  for (const Precision precision : precisions) {
    System system{std::vector(16, Row{0, 0, 1, 0, 0}), Numbers(16)};
    system.rows[7][3] = system.rows[8][1] =
        precision.rounded(Number(1 - 1000 * precision.epsilon()));
    Numbers x(16);
    x[7] = 1;
    x[8] = precision.rounded(Number(0.3));
    for (int i = 0; i < 16; ++i) system.side[i] = precision.rounded(system.row_times(i, x));
    const Case c{gtsv2, precision, 16, 1};
    expect_small_residuals(c, {system}, solve(*this, c, {system}));
  }
}

// Long enough for three levels of links.
TEST_P(BandedSolves, TakeOneLongSystem) {
  const int m = is_on_gpu() ? 1'200'003 : 70'001;
  expect_stable(*this, {gtsv2, {3}, m, 1, zero_diagonal});
  expect_stable(*this, {gpsv_interleaved, {1}, is_on_gpu() ? m : 17'001, 1, uniform});
  if (!is_on_gpu()) return;
  expect_stable(*this, {gtsv2, {0}, m, 1, uniform});
  expect_stable(*this, {gtsv2_nopivot, {1}, 1 << 20, 1, laplacian});
  expect_stable(*this, {gtsv2_strided, {2}, m / 2, 2, dominant});
  expect_stable(*this, {gtsv_interleaved, {0}, m / 3, 3, helmholtz});
}

TEST_P(BandedSolves, TakeManySystems) {
  for (const Routine routine : routines) {
    expect_stable(*this, {routine, precisions[routine % 4], 21, 131, uniform, 2});
    expect_stable(*this, {routine, precisions[(routine + 1) % 4], 300, 37, uniform});
    // More than a grid has rows.
    if (is_on_gpu()) expect_stable(*this, {routine, {1}, 6, 70'001, uniform});
  }
  // A GPU gives each of these a thread.
  expect_stable(*this, {gtsv_interleaved, {0}, 4, 16'390, uniform});
  expect_stable(*this, {gpsv_interleaved, {3}, 9, 2'050, uniform});
}

TEST_P(BandedSolves, AreStableWithEveryAlgorithmNumber) {
  for (int algo = 0; algo <= 3; ++algo) {
    expect_stable(*this, {gtsv_interleaved, {1}, 20, 3, zero_diagonal, 0, algo});
    expect_stable(*this, {gpsv_interleaved, {1}, 20, 3, zero_diagonal, 0, algo % 2});
  }
}

TEST_P(BandedSolves, KeepABadSystemFromItsNeighbours) {
  for (const Routine routine : {gtsv2_strided, gtsv_interleaved, gpsv_interleaved}) {
    for (const double bad : {0.0, std::numeric_limits<double>::quiet_NaN()}) {
      Case c{routine, {1}, 20, 3};
      auto systems = systems_of(c);
      for (Row& row : systems[1].rows) row.fill(bad);
      auto solutions = solve(*this, c, systems);
      EXPECT_TRUE(std::isinf(backward_error(systems[1], solutions[1]))) << c.name();
      systems.erase(systems.begin() + 1);
      solutions.erase(solutions.begin() + 1);
      --c.count;
      expect_small_residuals(c, systems, solutions);
    }
  }
}

TEST_P(BandedSolves, WorkInEverySetting) {
  workspace_misalignment = 1;
  for_each_pointer_mode(*this, [&] { call_every_banded_solve(*this); });
  workspace_misalignment = 0;
  queue.delay_ms = 2;
  call_every_banded_solve(*this);
  queue.delay_ms = 0;
  check(sparsebridgeSetCheckedMode(handle, 1));
  call_every_banded_solve(*this);
}

TEST_P(BandedSolves, TakeAWorkspaceThatWasSizedOnTheOtherRoute) {
  for (const Routine routine : routines) {
    const Case c{routine, {1}, 1500, 2};
    const auto systems = systems_of(c);
    check(sparsebridgeSetRoute(handle, other_route(GetParam())));
    const Problem problem(*this, c, systems);
    check(sparsebridgeSetRoute(handle, GetParam()));
    problem.solve();
    expect_small_residuals(c, systems, problem.solutions());
  }
}

TEST_P(BandedSolves, NeedNoWorkspaceWhereRocsparseDoesNot) {
  for (const Routine routine : {gtsv2_nopivot, gtsv2_strided}) {
    const Case c{routine};
    const auto systems = systems_of(c);
    const Problem problem(*this, c, systems);
    problem.solve(false);
    expect_small_residuals(c, systems, problem.solutions());
  }
}

}  // namespace
}  // namespace clients::banded
