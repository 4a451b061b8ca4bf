// The routes that `auto` takes under a file of routes.
#include <set>

#include "banded/calls.hpp"
#include "conversion/calls_between_blocks.hpp"
#include "conversion/calls_compress.hpp"
#include "conversion/calls_dense.hpp"
#include "conversion/calls_ell.hpp"
#include "conversion/calls_sort_rows.hpp"
#include "core/routes_file.hpp"
#include "products/calls_dense_sparse.hpp"
#include "products/calls_masked.hpp"
#include "products/calls_sddmm.hpp"
#include "products/calls_spgemm.hpp"
#include "products/calls_spmm.hpp"
#include "products/calls_vectors.hpp"
#include "products/every_reused_result.hpp"
#include "solvers/checks.hpp"

namespace clients::tuned {
namespace {

using products::SpmmCall;
using products::SpmmCase;
using Calls = std::function<void(const TestContext&)>;
using Steps = std::vector<sparsebridgeRoute_t>;

const Csr<double>& matrix() {
  static const Csr<double> stencil = stencil_matrix(3, false, 1);
  return stencil;
}

Gebsr<double> blocks() { return host_csr_to_gebsr(matrix(), {3, 3}, 0); }
Dense<double> cells() { return host_csr_to_dense(matrix(), matrix().rows); }

Calls dense_product(SpmmCall call, void (*change)(SpmmCase&) = nullptr) {
  SpmmCase params = products::default_case(call);
  if (change != nullptr) change(params);
  return
      [=](const TestContext& c) { expect_product(c, params, products::uniform_matrix(20, 30, 4)); };
}

void preprocessed(SpmmCase& params) { params.preprocesses = true; }
void transposed(SpmmCase& params) { params.op_a = op_t; }
void row_major(SpmmCase& params) { params.b = params.c = generic::dense_layout(true, 0); }
void in_blocks_of_3(SpmmCase& params) { params.a.block = {3, 3}; }
void in_slices(SpmmCase& params) {
  params.a = generic::sliced_ell_layout(4);
  preprocessed(params);
}
void in_blocked_ell(SpmmCase& params) { params.a = generic::blocked_ell_layout(2); }
void in_coo(SpmmCase& params) { params.a.format = generic::Format::coo; }
void in_preprocessed_coo(SpmmCase& params) {
  in_coo(params);
  preprocessed(params);
}

Calls sampled_product(generic::Layout layout) {
  return [=](const TestContext& c) { sampled::expect_product(c, {.layout = layout}); };
}

Calls sparse_product(products::SparseCall call) {
  return [=](const TestContext& c) { expect_product(c, products::default_problem({call})); };
}

Calls vector_product(products::VectorCall call) {
  return [=](const TestContext& c) { expect_product(c, default_case(call), 9, {1, 4, 7}); };
}

Calls solver(solvers::Routine routine) {
  return [=](const TestContext& c) {
    using namespace solvers;
    const Case params =
        nearest_supported({.routine = routine, .layout = {.block = {2, 2}}, .nrhs = 2});
    const StoredMatrix stored(c.queue, params, matrix_for(params, diagonals(8, {-1, 0, 1})));
    const Solver steps(c, params, stored);
    analyse(steps);
    c.between_calls();
    run(steps, random_rhs(steps));
  };
}

// Calls whose route depends on that name alone.
std::vector<std::pair<std::string, Calls>> calls_by_operation() {
  using products::SparseCall;
  using products::VectorCall;
  using C = const TestContext&;
  return {{"csr2csc", [](C c) { c.csr2csc(matrix()); }},
          {"gebsr2gebsc", [](C c) { gebsr2gebsc(c, blocks()); }},
          {"csr2bsr",
           [](C c) {
             c.to_blocks(BlockApi::gebsr, matrix(), {2, 4}, 0);
           }},
          {"bsr2csr", [](C c) { c.from_blocks(BlockApi::bsr, blocks(), 0); }},
          {"gebsr2gebsr", [](C c) { gebsr2gebsr(c, blocks(), 2, 4, 0); }},
          {"coosort",
           [](C c) {
             (void)c.sort({3, 3, {2, 0}, {1, 1}, {0, 1}}, true);
           }},
          {"csrsort", [](C c) { sort_indices(c, with_special_values<int>(matrix(), 0), true); }},
          {"coo2csr",
           [](C c) {
             (void)c.coo2csr({0, 2}, 3, 0);
           }},
          {"csr2coo",
           [](C c) {
             (void)c.csr2coo({0, 1, 2}, 0);
           }},
          {"identity", [](C c) { (void)c.identity(5); }},
          {"csr2ell", [](C c) { csr2ell(c, matrix(), 0); }},
          {"ell2csr", [](C c) { ell2csr(c, host_csr_to_ell(matrix(), 7, 0), 0); }},
          {"dense2csr", [](C c) { from_dense(c, cells(), 0, true); }},
          {"csr2dense", [](C c) { to_dense(c, matrix(), matrix().rows, true); }},
          {"prune", [](C c) { c.prune(matrix(), 0.5, 0); }},
          {"prune", [](C c) { compress(c, matrix(), 0.5); }},
          {"prune-dense", [](C c) { prune_dense(c, cells(), 0.5, 0); }},
          {"gather",
           [](C c) {
             c.gather<double>({1, 2}, {1, 0}, 0);
           }},
          {"scatter", vector_product(VectorCall::sctr)},
          {"spvv", vector_product(VectorCall::spvv)},
          {"rot", vector_product(VectorCall::rot)},
          {"spmv", dense_product(SpmmCall::spmv)},
          {"spmv", dense_product(SpmmCall::spmv, preprocessed)},
          {"spmv", dense_product(SpmmCall::csrmv)},
          {"spmv-transposed", dense_product(SpmmCall::spmv, transposed)},
          {"spmv-coo", dense_product(SpmmCall::spmv, in_preprocessed_coo)},
          {"spmv-ell", dense_product(SpmmCall::hybmv)},
          {"spmv-sliced-ell", dense_product(SpmmCall::spmv, in_slices)},
          {"bsrmv", dense_product(SpmmCall::bsrmv)},
          {"bsrxmv", [](C c) { masked::expect_bsrxmv(c, {}); }},
          {"gemvi", [](C c) { dense_sparse::expect_gemvi(c, {}); }},
          {"spmm-row-major", dense_product(SpmmCall::spmm, row_major)},
          {"spmm-column-major", dense_product(SpmmCall::spmm, preprocessed)},
          {"spmm-column-major", dense_product(SpmmCall::csrmm)},
          {"spmm-transposed", dense_product(SpmmCall::spmm, transposed)},
          {"spmm-coo", dense_product(SpmmCall::spmm, in_preprocessed_coo)},
          {"spmm-blocked-ell", dense_product(SpmmCall::spmm, in_blocked_ell)},
          {"bsrmm", dense_product(SpmmCall::bsrmm, in_blocks_of_3)},
          {"sddmm", sampled_product({})},
          {"sddmm", sampled_product({generic::Format::coo})},
          {"sddmm-bsr", sampled_product({.format = generic::Format::bsr, .block = {2, 2}})},
          {"spgeam", sparse_product(SparseCall::csrgeam2)},
          {"spgeam", call_spgeam},
          {"spgemm", sparse_product(SparseCall::spgemm)},
          {"spgemm", sparse_product(SparseCall::csrgemm)},
          {"spgemm-reuse", call_spgemm_reuse},
          {"gtsv", [](C c) { banded::expect_stable(c, {banded::gtsv2}); }},
          {"gtsv-nopivot", [](C c) { banded::expect_stable(c, {banded::gtsv2_nopivot}); }},
          {"gtsv-strided", [](C c) { banded::expect_stable(c, {banded::gtsv2_strided}); }},
          {"gtsv-interleaved", [](C c) { banded::expect_stable(c, {banded::gtsv_interleaved}); }},
          {"gpsv-interleaved", [](C c) { banded::expect_stable(c, {banded::gpsv_interleaved}); }},
          {"spsv", solver(solvers::spsv)},
          {"spsv", solver(solvers::csrsv2)},
          {"spsm", solver(solvers::spsm)},
          {"spsm", solver(solvers::csrsm2)},
          {"bsrsv", solver(solvers::bsrsv2)},
          {"bsrsm", solver(solvers::bsrsm2)},
          {"csrilu0", solver(solvers::csrilu02)},
          {"csric0", solver(solvers::csric02)},
          {"bsrilu0", solver(solvers::bsrilu02)},
          {"bsric0", solver(solvers::bsric02)}};
}

// The first column of the table of operations.
std::set<std::string> documented_operations() {
  std::set<std::string> names;
  std::ifstream page(SOURCE_FOLDER "/docs/tuning.md");
  for (std::string line; std::getline(page, line) && line != "## Operations";) continue;
  for (std::string line; std::getline(page, line) && !line.starts_with("## ");) {
    if (!line.starts_with("| `")) continue;
    std::istringstream cell(line.substr(1, line.find('|', 1) - 1));
    for (std::string word; cell >> word;) names.insert(word.substr(1, word.rfind('`') - 1));
  }
  return names;
}

// `chosen` gets that route, and every other operation the other route.
TestContext singling_out(const std::string& chosen, sparsebridgeRoute_t route) {
  std::string text = routes_heading();
  for (const std::string& name : documented_operations()) {
    text +=
        name + ' ' + sparsebridgeGetRouteName(name == chosen ? route : other_route(route)) + '\n';
  }
  return created_with_routes(text);
}

// The routes of any count or analysis, and of the last call.
Steps steps_of(const Calls& calls, TestContext&& context) {
  Steps steps;
  context.between_calls = [&] {
    // A size query takes no route.
    if (context.handle.last_route() != SPARSEBRIDGE_ROUTE_NONE) {
      steps.push_back(context.handle.last_route());
    }
  };
  calls(context);
  steps.push_back(context.handle.last_route());
  return steps;
}

TEST(TunedRoutes, FollowTheLineOfEachOperation) {
  std::set<std::string> called;
  std::set<std::string> run_by_vendor;
  for (const auto& [name, calls] : calls_by_operation()) {
    SCOPED_TRACE(name);
    called.insert(name);
    const Steps vendors = steps_of(calls, TestContext(SPARSEBRIDGE_ROUTE_VENDOR));
    if (std::ranges::count(vendors, SPARSEBRIDGE_ROUTE_VENDOR) > 0) run_by_vendor.insert(name);
    EXPECT_EQ(steps_of(calls, singling_out(name, SPARSEBRIDGE_ROUTE_VENDOR)), vendors);
    EXPECT_EQ(steps_of(calls, singling_out(name, SPARSEBRIDGE_ROUTE_NATIVE)),
              Steps(vendors.size(), SPARSEBRIDGE_ROUTE_NATIVE));
  }
  EXPECT_EQ(called, documented_operations());
  // Otherwise the comparisons above could not tell the routes apart. cuSPARSE has no ELL, and
  // rocSPARSE gets some operations wrong.
  if (sparsebridgeGetBackend() == SPARSEBRIDGE_BACKEND_AMD) {
    run_by_vendor.insert({"spmm-row-major", "spmm-column-major", "spmv-sliced-ell",
                          "spmm-blocked-ell", "sddmm-bsr", "spgemm-reuse"});
    if (!is_from_rocm_7_13) run_by_vendor.insert({"csr2dense", "prune-dense"});
    EXPECT_EQ(run_by_vendor, called);
  } else if (sparsebridgeGetBackend() == SPARSEBRIDGE_BACKEND_NVIDIA && HAS_DEPRECATED_ROUTINES) {
    run_by_vendor.insert({"csr2ell", "ell2csr", "spmv-ell"});
    EXPECT_EQ(run_by_vendor, called);
  }
}

TEST(TunedRoutes, AreTheBuiltInOnesWithoutALine) {
  const Variable no_file(routes_variable, "");
  for (const auto& [name, calls] : calls_by_operation()) {
    const std::string other = name == "rot" ? "spvv" : "rot";
    EXPECT_EQ(steps_of(calls, created_with_routes(routes_heading() + other + " native")),
              steps_of(calls, TestContext(SPARSEBRIDGE_ROUTE_AUTO)))
        << name;
  }
}

// On NVIDIA, where `auto` is native for other matrices.
TEST(TunedRoutes, AreTheVendorsByDefaultWhereItWins) {
  const Variable no_file(routes_variable, "");
  const TestContext context(SPARSEBRIDGE_ROUTE_AUTO);
  const auto mostly_empty =
      random_matrix(1 << 20, 5, [](int row) { return row % 1000 == 0 ? 1 : 0; });
  expect_product(context, products::default_case(SpmmCall::spmv), mostly_empty);
  EXPECT_EQ(context.handle.last_route(), vendor_if_any());

  // Its one level is wide.
  using namespace solvers;
  const Case params = nearest_supported({.routine = spsm, .nrhs = 8});
  const System system(context, params, matrix_for(params, diagonals(20000, {0})));
  check(system.solver.set_constant_values(1));
  analyse(system.solver);
  EXPECT_EQ(context.handle.last_route(), vendor_if_any());
  EXPECT_TRUE(gives_right_result(system.solver));
}

TEST(TunedRoutes, ChangeAtTheirSize) {
  const auto route_under = [](const std::string& rule, int from, const Calls& calls) {
    const std::string text = routes_heading() + rule + " from " + std::to_string(from);
    return steps_of(calls, created_with_routes(text)).back();
  };
  const Calls transpose = [](const TestContext& c) { c.csr2csc(matrix()); };
  const int nnz = matrix().entries();
  EXPECT_EQ(route_under("csr2csc vendor", nnz, transpose), vendor_if_any());
  EXPECT_EQ(route_under("csr2csc vendor", nnz + 1, transpose), SPARSEBRIDGE_ROUTE_NATIVE);
  EXPECT_EQ(route_under("csr2csc native", nnz, transpose), SPARSEBRIDGE_ROUTE_NATIVE);
  EXPECT_EQ(route_under("csr2csc native", nnz + 1, transpose), vendor_if_any());
  // A dense matrix counts its cells, and one whose nnz is not given counts as large.
  const auto route_of_count = [](int from) {
    const Calls compress = [](const TestContext& c) { from_dense(c, cells(), 0, true); };
    const std::string text = routes_heading() + "dense2csr vendor from " + std::to_string(from);
    return steps_of(compress, created_with_routes(text)).front();
  };
  EXPECT_EQ(route_of_count(27 * 27), vendor_if_any());
  EXPECT_EQ(route_of_count(27 * 27 + 1), SPARSEBRIDGE_ROUTE_NATIVE);
  const Calls to_blocks = [](const TestContext& c) {
    c.to_blocks(BlockApi::gebsr, matrix(), {2, 4}, 0);
  };
  EXPECT_EQ(route_under("csr2bsr vendor", 1 << 30, to_blocks), vendor_if_any());
}

TEST(TunedRoutes, DoNotBindTheOtherSettings) {
  for (const auto setting : {SPARSEBRIDGE_ROUTE_VENDOR, SPARSEBRIDGE_ROUTE_NATIVE}) {
    const TestContext context = singling_out("csr2csc", other_route(setting));
    check(sparsebridgeSetRoute(context.handle, setting));
    context.csr2csc(matrix());
    EXPECT_EQ(context.handle.last_route(),
              setting == SPARSEBRIDGE_ROUTE_VENDOR ? vendor_if_any() : setting);
  }
}

TEST(TunedRoutes, GiveTheVendorNothingThatItGetsWrong) {
  const Steps native{SPARSEBRIDGE_ROUTE_NATIVE};
  // The order of its rows is not known.
  EXPECT_EQ(steps_of(dense_product(SpmmCall::spmv, in_coo),
                     singling_out("spmv-coo", SPARSEBRIDGE_ROUTE_VENDOR)),
            native);
  // A vendor's modulus may round to the other side of the threshold.
  const Calls complex_prune = [](const TestContext& c) {
    compress(c, with_special_values<std::complex<double>>(matrix(), 0), 0.5);
  };
  EXPECT_EQ(steps_of(complex_prune, singling_out("prune", SPARSEBRIDGE_ROUTE_VENDOR)).back(),
            SPARSEBRIDGE_ROUTE_NATIVE);
}

}  // namespace
}  // namespace clients::tuned
