// Solves A x = b by conjugate gradients, without a preconditioner and with IC(0). A is a Poisson
// problem on a grid of any side, or the symmetric positive definite matrix in a Matrix Market file.
#include <sparsebridge/sparsebridge.hpp>

#include <chrono>
#include <cmath>
#include <iostream>
#include <sstream>

using namespace sparsebridge;

namespace {

constexpr double tolerance = 1e-8;  // For |b - A x| / |b|.

// The five-point Laplacian on a square grid.
Csr<double> poisson(const Context& gpu, int side) {
  std::vector<int> rows, columns;
  std::vector<double> values;
  const auto enter = [&](int row, int column, double value) {
    rows.push_back(row);
    columns.push_back(column);
    values.push_back(value);
  };
  for (int point = 0; point < side * side; ++point) {
    enter(point, point, 4);
    if (point % side > 0) enter(point, point - 1, -1);
    if (point % side < side - 1) enter(point, point + 1, -1);
    if (point / side > 0) enter(point, point - side, -1);
    if (point / side < side - 1) enter(point, point + side, -1);
  }
  return from_triplets(gpu, rows, columns, values);
}

// IC(0) can break down even if A is positive definite. A heavier diagonal cures that.
Ic0<double> incomplete_cholesky(const Csr<double>& A) {
  for (double shift = 0;; shift = std::max(2 * shift, 0.001)) {
    try {
      Ic0 factors(A, shift);
      if (shift > 0) std::cout << "IC(0) needed the diagonal times " << 1 + shift << '\n';
      return factors;
    } catch (const Error& error) {
      if (error.status() != HIPSPARSE_STATUS_ZERO_PIVOT || shift > A.rows()) throw;
    }
  }
}

// Whether it converged within `limit` iterations. The preconditioner M may be null.
bool solve(const char* name, const Csr<double>& A, const Vector<double>& b, const Solver<double>* M,
           int limit) {
  const Multiplier times_A(A);
  const auto zeros = [&] { return make_vector<double>(b.context(), b.size()); };
  Vector<double> x = zeros(), z = zeros(), p = zeros(), Ap = zeros(), r = clone(b);
  const Vector<double>& preconditioned = M != nullptr ? z : r;
  const double b_norm = norm(b);
  const auto start = std::chrono::steady_clock::now();

  int iterations = 0;
  const auto has_converged = [&] { return norm(r) <= tolerance * b_norm; };
  for (double rho = 1; iterations < limit && !has_converged(); ++iterations) {
    if (M != nullptr) M->solve(r, z);
    const double previous_rho = std::exchange(rho, dot(r, preconditioned));
    axpby(1, preconditioned, rho / previous_rho, p);
    times_A.apply(1, p, 0, Ap);
    const double curvature = dot(p, Ap);
    if (!(curvature > 0)) throw std::runtime_error("the matrix is not positive definite");
    axpby(rho / curvature, p, 1, x);
    axpby(-rho / curvature, Ap, 1, r);
  }

  // Rounding lets the updated residual drift from the true one.
  copy(b, r);
  times_A.apply(-1, x, 1, r);
  const double residual = norm(r) / b_norm;
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  std::cout << name << ": " << iterations << " iterations, residual " << residual << ", "
            << taken.count() << " s\n";
  if (residual <= 10 * tolerance) return true;
  std::cerr << "error: no convergence " << name << '\n';
  return false;
}

}  // namespace

int main(int argc, char** argv) try {
  int limit = 100000;
  int side = 40;
  const bool is_grid = argc == 1 || std::string(argv[1]) == "--side";
  if (argc > 3 || (argc == 3 && !(std::istringstream(argv[2]) >> (is_grid ? side : limit))) ||
      (is_grid && argc == 2) || side < 1 || side > 20000) {
    std::cerr << "usage: " << argv[0] << " [FILE.mtx [MOST_ITERATIONS] | --side 1..20000]\n";
    return 2;
  }
  const Context gpu;
  const Csr<double> A = is_grid ? poisson(gpu, side) : read_matrix_market<double>(gpu, argv[1]);
  std::cout << A.rows() << " x " << A.columns() << ", " << A.nnz() << " entries\n";
  if (A.rows() != A.columns()) throw std::runtime_error("the matrix is not square");
  if (prune(A - transpose(A)).nnz() > 0) throw std::runtime_error("the matrix is not symmetric");

  std::vector<double> solution(A.rows());
  for (std::size_t i = 0; i < solution.size(); ++i) solution[i] = std::cos(i);
  const Vector<double> b = A * to_device(gpu, solution);
  if (!(dot(b, b) > 0)) throw std::runtime_error("the matrix is not positive definite");
  const bool plain = solve("without a preconditioner", A, b, nullptr, limit);
  const Ic0<double> M = incomplete_cholesky(A);
  return solve("with IC(0)", A, b, &M, limit) && plain ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
