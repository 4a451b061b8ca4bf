// Triangular solves captured in a graph, which the HIP subset leaves to CUDA.
#include <sparsebridge/sparsebridge.hpp>

#include "graph.hpp"
#include "solvers/checks.hpp"

namespace clients::solvers {
namespace {

SOLVERS_ON_EACH_ROUTE(SolverGraphs);

TEST_P(SolverGraphs, ASolveCanBeCapturedAndReplayed) {
  const auto body = [&](const Case& c) {
    System system(*this, c, matrix_for(c, default_pattern(c)));
    analyse(system.solver);
    RightHandSides rhs = random_rhs(system.solver);
    const GuardedMemory buffer(queue, system.solver.buffer_size(rhs));
    const Bytes unsolved = rhs.x_contents();

    check(cudaStreamBeginCapture(queue.stream, cudaStreamCaptureModeGlobal));
    EXPECT_EQ(system.solver.run(rhs, buffer), HIPSPARSE_STATUS_SUCCESS)
        << sparsebridgeGetLastErrorMessage();
    const Graph graph(queue);
    EXPECT_TRUE(rhs.x_contents() == unsolved) << "work ran during the capture";

    for (int replay = 0; replay < 3; ++replay) {
      rhs.given = random_rhs(system.solver, 3 + replay).given;
      const InputNumbers b(queue, c.precision, rhs.given.values);
      check(hipMemcpyAsync(rhs.b, b, rhs.given.cells() * c.precision.bytes(),
                           hipMemcpyDeviceToDevice, queue.stream));
      if (replay == 2) system.set_values(matrix_for(c, default_pattern(c), 2));
      check(cudaGraphLaunch(graph.runnable, queue.stream));
      EXPECT_TRUE(is_solved(c, system.matrix.given(), rhs)) << "in replay " << replay;
      EXPECT_EQ(system.solver.zero_pivot(), -1);
    }
  };
  for_each_case({spsv, csrsv2}, 8, body);
}

TEST_P(SolverGraphs, NewValuesAreNotLostToACapture) {
  for_each_case({spsv, spsm}, 2, [&](const Case& c) {
    System system(*this, c, matrix_for(c, default_pattern(c)));
    analyse(system.solver);
    system.set_values(matrix_for(c, default_pattern(c), 2));
    check(system.solver.set_constant_values(1));
    const RightHandSides rhs = random_rhs(system.solver);
    const GuardedMemory buffer(queue, system.solver.buffer_size(rhs));
    check(cudaStreamBeginCapture(queue.stream, cudaStreamCaptureModeGlobal));
    EXPECT_EQ(system.solver.run(rhs, buffer), HIPSPARSE_STATUS_SUCCESS)
        << sparsebridgeGetLastErrorMessage();
    const Graph never_launched(queue);
    EXPECT_TRUE(gives_right_result(system.solver));
  });
}

TEST_P(SolverGraphs, AGraphOfOtherValuesDoesNotSpoilConstantOnes) {
  run_case({spsv}, [&](const Case& c) {
    const System system(*this, c, matrix_for(c, default_pattern(c)));
    check(system.solver.set_constant_values(1));
    analyse(system.solver);
    const OutputNumbers others(queue, c.precision, matrix_for(c, default_pattern(c), 2).values);
    const RightHandSides rhs = random_rhs(system.solver);
    check(hipsparseSpMatSetValues(system.solver.sparse, others));
    check(cudaStreamBeginCapture(queue.stream, cudaStreamCaptureModeGlobal));
    EXPECT_EQ(system.solver.run(rhs, nullptr), HIPSPARSE_STATUS_SUCCESS);
    const Graph graph(queue);
    system.solver.note_new_values();
    EXPECT_TRUE(gives_right_result(system.solver));
    check(cudaGraphLaunch(graph.runnable, queue.stream));
    EXPECT_TRUE(gives_right_result(system.solver));
  });
}

TEST_P(SolverGraphs, AnUpdateIsSeenByTheGraphOrRefused) {
  run_case({spsv}, [&](const Case& c) {
    const auto values = [&](int seed) { return matrix_for(c, default_pattern(c), seed); };
    const System system(*this, c, values(1));
    const auto update = [&](int seed) {
      return system.solver.update(InputNumbers(queue, c.precision, values(seed).values), false);
    };
    const RightHandSides rhs = random_rhs(system.solver);
    for (const bool updates_first : {false, true}) {
      analyse(system.solver);
      if (updates_first) check(update(2));
      check(cudaStreamBeginCapture(queue.stream, cudaStreamCaptureModeGlobal));
      EXPECT_EQ(system.solver.run(rhs, nullptr), HIPSPARSE_STATUS_SUCCESS);
      const Graph graph(queue);
      EXPECT_EQ(update(3),
                updates_first ? HIPSPARSE_STATUS_SUCCESS : HIPSPARSE_STATUS_INVALID_VALUE);
      check(cudaGraphLaunch(graph.runnable, queue.stream));
      EXPECT_TRUE(is_solved(c, values(updates_first ? 3 : 1), rhs));
    }
  });
}

TEST_P(SolverGraphs, ACapturedSolveOfTheCppLayerSeesAnUpdate) {
  namespace sb = sparsebridge;
  const sb::Context gpu(queue.stream);
  check(sparsebridgeSetRoute(gpu.handle(), GetParam()));
  const auto matrix = sb::from_triplets<double>(gpu, {0, 1, 1}, {0, 0, 1}, {1, 1, 2});
  const auto b = sb::to_device(gpu, std::vector{2.0, 10.0});
  auto x = sb::make_vector<double>(gpu, 2);
  sb::TriangularSolver solver(matrix, sb::Triangle::lower);
  solver.solve(b, x);
  check(cudaStreamBeginCapture(queue.stream, cudaStreamCaptureModeGlobal));
  solver.solve(b, x);
  const Graph graph(queue);
  solver.update(matrix + matrix);
  check(cudaGraphLaunch(graph.runnable, queue.stream));
  EXPECT_EQ(sb::to_host(x), (std::vector{1.0, 2.0}));
}

TEST_P(SolverGraphs, ASolveThatNeedsAnotherAnalysisIsRefused) {
  for_each_case({csrsm2}, 1, [&](const Case& c) {
    const System system(*this, c, matrix_for(c, default_pattern(c)));
    analyse(system.solver);
    Case wider = c;
    ++wider.nrhs;
    const Solver other(*this, wider, system.matrix, system.solver.info);
    const RightHandSides rhs = random_rhs(other);
    const GuardedMemory buffer(queue, 256);
    check(cudaStreamBeginCapture(queue.stream, cudaStreamCaptureModeGlobal));
    EXPECT_TRUE(
        failed_with(other.run(rhs, buffer), HIPSPARSE_STATUS_INVALID_VALUE, "cannot be captured"));
    const Graph still_whole(queue);
  });
}

}  // namespace
}  // namespace clients::solvers
