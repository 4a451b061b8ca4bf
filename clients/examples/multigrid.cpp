// Smoothed-aggregation multigrid on a square grid, as the preconditioner of conjugate gradients.
// The matrix changes in each step, and plans refresh P and P^T A P on every level.
#include <chrono>
#include <cmath>
#include <iostream>
#include <list>
#include <sstream>

#include "iteration.hpp"

using namespace sparsebridge;

namespace {

constexpr double omega = 2.0 / 3;  // The damping of Jacobi's method.

// The five-point Laplacian, as the Kronecker sum of two second differences.
Csr<double> laplacian(const Context& gpu, int side) {
  std::vector<double> along_rows(side * side - 1, -1);
  for (std::size_t k = side - 1; k < along_rows.size(); k += side) along_rows[k] = 0;
  const auto upper = prune(from_diagonal(gpu, along_rows, 1)) +
                     from_diagonal(make_vector(gpu, side * (side - 1), -1.0), side);
  return upper + transpose(upper) + from_diagonal(make_vector(gpu, side * side, 4.0));
}

// Each square of 3 x 3 points becomes one point of the next level.
Csr<double> aggregates(const Context& gpu, int side) {
  std::vector<int> points, coarse;
  for (int point = 0; point < side * side; ++point) {
    points.push_back(point);
    coarse.push_back(point / side / 3 * (side / 3) + point % side / 3);
  }
  return from_triplets(gpu, points, coarse, std::vector<double>(points.size(), 1));
}

// One matrix, and the way to the next coarser one. Each result is made once, for its pattern.
struct Level {
  const Csr<double>& A;
  Csr<double> T, AT = A * T, P = T + AT, R = transpose(P), AP = A * P, coarse = R * AP;
  ProductPlan<double> plan_AT{A, T, AT}, plan_AP{A, P, AP}, plan_coarse{R, AP, coarse};
  SumPlan<double> plan_P{T, AT, P};
  ConversionPlan<double> plan_R{P, R, Transposition::transpose};
  Multiplier<double> times_A{A}, times_P{P}, times_R{R};
  Vector<double> weights = get_diagonal(A), r = clone(weights);
  Vector<double> coarse_b = get_diagonal(coarse), coarse_x = clone(coarse_b);

  Level(const Csr<double>& fine, int side) : A(fine), T(aggregates(A.context(), side)) {}

  // P = T - omega D^-1 A T, and coarse = P^T A P.
  void refresh() {
    get_diagonal(A, r);
    fill(weights, omega);
    divide(weights, r, weights);
    plan_AT.apply();
    scale_rows(AT, weights);
    plan_P.apply(1, -1);
    plan_R.apply();
    plan_AP.apply();
    plan_coarse.apply();
  }

  void find_residual(const Vector<double>& b, const Vector<double>& x) {
    copy(b, r);
    times_A.apply(-1, x, 1, r);
  }
};

// One V-cycle for A x = b, from x = 0. The last coarse matrix is a single number.
void cycle(std::list<Level>& levels, std::list<Level>::iterator level, const Vector<double>& b,
           Vector<double>& x) {
  multiply(level->weights, b, x);
  level->find_residual(b, x);
  level->times_R.apply(1, level->r, 0, level->coarse_b);
  if (std::next(level) == levels.end()) {
    divide(level->coarse_b, values_view(level->coarse), level->coarse_x);
  } else {
    cycle(levels, std::next(level), level->coarse_b, level->coarse_x);
  }
  level->times_P.apply(1, level->coarse_x, 1, x);
  level->find_residual(b, x);
  multiply(level->weights, level->r, level->r);
  axpby(1, level->r, 1, x);
}

}  // namespace

int main(int argc, char** argv) try {
  int finest_side = 81;
  if (argc > 2 || (argc == 2 && !(std::istringstream(argv[1]) >> finest_side)) || finest_side < 3 ||
      19683 % finest_side != 0) {
    std::cerr << "usage: " << argv[0] << " [SIDE, a power of 3 up to 19683]\n";
    return 2;
  }
  int allocations = 0;
  const Context gpu;
  count_allocations(gpu, allocations);

  Csr<double> A = laplacian(gpu, finest_side);
  std::list<Level> levels;
  for (int side = finest_side; side > 1; side /= 3)
    levels.emplace_back(levels.empty() ? A : levels.back().coarse, side);
  ConjugateGradients solver(A);

  std::vector<double> known(A.rows());
  for (std::size_t i = 0; i < known.size(); ++i) known[i] = 2 + std::cos(i);
  const auto solution = to_device(gpu, known);
  auto b = clone(solution), x = clone(solution);

  bool is_right = true;
  for (int step = 0; step < 4; ++step) {
    const auto start = std::chrono::steady_clock::now();
    // A reaction term that fades, which makes the problem harder.
    set_diagonal(A, 4 + std::pow(0.01, step));
    for (Level& level : levels) level.refresh();
    levels.front().times_A.apply(1, solution, 0, b);
    fill(x, 0);
    const int iterations =
        solver.solve(b, x, [&](const auto& r, auto& z) { cycle(levels, levels.begin(), r, z); });
    axpby(-1, solution, 1, x);
    const double error = norm(x) / norm(solution);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::cout << "step " << step << ": " << iterations << " iterations, error " << error << ", "
              << taken.count() << " s\n";
    // Without a preconditioner, the last step would take over 200 iterations at the usual side.
    is_right = is_right && error < 1e-8 && iterations <= 32;
    if (step == 0) allocations = 0;
  }
  std::cout << allocations << " allocations after the first step\n";
  return is_right && allocations == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
