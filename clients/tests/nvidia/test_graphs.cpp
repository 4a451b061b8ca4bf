// Capture in a graph, which the HIP subset leaves to CUDA.
#include "conversion/calls_sort_rows.hpp"
#include "graph.hpp"
#include "products/calls_vectors.hpp"
#include "products/spmm_sequences.hpp"

namespace clients {
namespace {

ON_EACH_ROUTE(Graphs);

template <class T>
struct Result {
  Result(const Queue& queue, const Csr<T>& wanted)
      : expected(wanted),
        offsets(queue, wanted.offsets.size()),
        indices(queue, wanted.indices.size()),
        values(queue, wanted.values.size()) {}

  [[nodiscard]] testing::AssertionResult is_right() const {
    return same(
        Csr<T>{expected.rows, expected.columns, 0, offsets.get(), indices.get(), values.get()},
        expected);
  }

  Csr<T> expected;
  Output<int> offsets;
  Output<int> indices;
  Output<T> values;
};

// The matrix is large enough that bsr2csr would wait outside a capture.
TEST_P(Graphs, CaptureEveryConversionInDevicePointerMode) {
  const auto csr = stencil_matrix(37, false, 1);
  const int m = csr.rows;
  const int nnz = csr.entries();
  const auto base = HIPSPARSE_INDEX_BASE_ZERO;
  const auto by_row = HIPSPARSE_DIRECTION_ROW;
  const auto blocked = host_csr_to_gebsr(csr, {3, 3}, 0);
  const InputCsr in(queue, csr);
  const Result<double> csc(queue, host_csr_to_csc(csr));
  const Result<double> sorted(queue, csc.expected);
  const Result<double> bsr(queue, blocked);
  const Result<double> expanded(queue, host_gebsr_to_csr(blocked, 0));
  const Result<double> pruned(queue, host_prune_by_percentage(csr, 50.0, 0));
  const Output<int> columns(queue, nnz);
  const Output<int> permutation(queue, nnz);
  const Output<int> count(queue, 1);
  const PruneInfo info;
  std::size_t sort_bytes = 0;
  std::size_t prune_bytes = 0;
  check(hipsparseXcoosort_bufferSizeExt(handle, m, m, nnz, sorted.indices, columns, &sort_bytes));
  check(hipsparseDpruneCsr2csrByPercentage_bufferSize(
      handle, m, m, nnz, in.descriptor, in.values, in.offsets, in.indices, 50, in.descriptor,
      nullptr, nullptr, nullptr, info, &prune_bytes));
  const GuardedMemory buffer(queue, std::max(sort_bytes, prune_bytes));
  set_scalars_on_device(true);

  check(cudaStreamBeginCapture(queue.stream, cudaStreamCaptureModeGlobal));
  check(hipsparseDcsr2csc(handle, m, m, nnz, in.values, in.offsets, in.indices, csc.values,
                          csc.indices, csc.offsets, HIPSPARSE_ACTION_NUMERIC, base));
  check(hipsparseXcsr2bsrNnz(handle, by_row, m, m, in.descriptor, in.offsets, in.indices, 3,
                             in.descriptor, bsr.offsets, count));
  check(hipsparseDcsr2bsr(handle, by_row, m, m, in.descriptor, in.values, in.offsets, in.indices, 3,
                          in.descriptor, bsr.values, bsr.offsets, bsr.indices));
  check(hipsparseDbsr2csr(handle, by_row, blocked.rows, blocked.columns, in.descriptor, bsr.values,
                          bsr.offsets, bsr.indices, 3, in.descriptor, expanded.values,
                          expanded.offsets, expanded.indices));
  check(hipsparseDpruneCsr2csrNnzByPercentage(handle, m, m, nnz, in.descriptor, in.values,
                                              in.offsets, in.indices, 50, in.descriptor,
                                              pruned.offsets, count, info, buffer));
  check(hipsparseDpruneCsr2csrByPercentage(handle, m, m, nnz, in.descriptor, in.values, in.offsets,
                                           in.indices, 50, in.descriptor, pruned.values,
                                           pruned.offsets, pruned.indices, info, buffer));
  check(hipsparseXcsr2coo(handle, in.offsets, nnz, m, sorted.indices, base));
  check(hipMemcpyAsync(columns, in.indices, sizeof(int) * nnz, hipMemcpyDeviceToDevice,
                       queue.stream));
  check(hipsparseCreateIdentityPermutation(handle, nnz, permutation));
  check(hipsparseXcoosortByColumn(handle, m, m, nnz, sorted.indices, columns, permutation, buffer));
  check(hipsparseDgthr(handle, nnz, in.values, sorted.values, permutation, base));
  check(hipsparseXcoo2csr(handle, columns, nnz, m, sorted.offsets, base));
  const Graph graph(queue);

  EXPECT_TRUE(csc.offsets.is_untouched()) << "work ran during the capture";
  for (int replay = 0; replay < 2; ++replay) {
    check(cudaGraphLaunch(graph.runnable, queue.stream));
    for (const auto* result : {&csc, &sorted, &bsr, &expanded, &pruned}) {
      EXPECT_TRUE(result->is_right());
    }
    EXPECT_TRUE(same(count.get(), {pruned.expected.entries()}));
  }
}

// A relaxed capture allows the allocation. If the graph owned it, the second replay would fail.
TEST_P(Graphs, AnInfoObjectKeepsWhatItAllocatesInACapture) {
  const Csr<double> csr{1, 3, 0, {0, 3}, {2, 0, 1}, {7, 8, 9}};
  const SortInfo info;
  const auto steps = [&](const Descriptor& descriptor, const int* offsets, int* indices,
                         const GuardedMemory& values) {
    std::size_t bytes = 0;
    check(
        hipsparseDcsru2csr_bufferSizeExt(handle, 1, 3, 3, values, offsets, indices, info, &bytes));
    const GuardedMemory buffer(queue, bytes);
    check(cudaStreamBeginCapture(queue.stream, cudaStreamCaptureModeRelaxed));
    check(hipsparseDcsru2csr(handle, 1, 3, 3, descriptor, values, offsets, indices, info, buffer));
    const Graph graph(queue);
    for (int replay = 0; replay < 2; ++replay) check(cudaGraphLaunch(graph.runnable, queue.stream));
    check(hipStreamSynchronize(queue.stream));
  };
  EXPECT_TRUE(same(reordered(*this, csr, steps), {1, 3, 0, {0, 3}, {0, 1, 2}, {8, 9, 7}}));
}

// Captures a product's first run, and replays it on the same operands.
template <class Operands, class IsRight>
testing::AssertionResult replays(const Queue& queue, Operands& operands, const IsRight& is_right) {
  check(cudaStreamBeginCapture(queue.stream, cudaStreamCaptureModeGlobal));
  EXPECT_EQ(operands.run(), HIPSPARSE_STATUS_SUCCESS) << sparsebridgeGetLastErrorMessage();
  const Graph graph(queue);
  EXPECT_TRUE(operands.is_untouched()) << "work ran during the capture";
  for (int replay = 0; replay < 2; ++replay) {
    operands.restore_result();
    check(cudaGraphLaunch(graph.runnable, queue.stream));
    if (auto result = is_right(); !result) return result << " in replay " << replay;
  }
  return testing::AssertionSuccess();
}

TEST_P(Graphs, CaptureTheProductsThatASolverRepeats) {
  using namespace products;
  const auto expect_replays = [&](const SpmmCase& params) {
    run_case(*this, name_of(params), [&] {
      const SpmmProblem problem(params, ragged_matrix(300, 200));
      SpmmOperands operands(*this, problem);
      operands.prepare();
      return replays(queue, operands, [&] { return operands.holds(problem.expected()); });
    });
  };
  for (const bool on_device : {false, true}) {
    set_scalars_on_device(on_device);
    for (const SpmmCall call : {SpmmCall::spmv, SpmmCall::spmm, SpmmCall::csrmv}) {
      for (const Operation op : {op_n, op_t}) {
        SpmmCase params = default_case(call);
        params.op_a = op;
        expect_replays(params);
        params.preprocesses = true;
        if (params.is_generic()) expect_replays(params);
      }
    }
    const VectorCase axpby{VectorCall::axpby};
    run_case(*this, name_of(axpby), [&] {
      VectorOperands operands(*this, axpby, 500, random_positions(500, 200));
      return replays(queue, operands, [&] { return operands.is_right(); });
    });
  }
}

// A capture makes no plan, but must not leave the old pattern's in use.
TEST_P(Graphs, CaptureThePreprocessingOfANewPattern) {
  using namespace products;
  const auto pattern = random_matrix(900, 900, [](int row) { return row < 60 ? 700 : row % 3; });
  SpmmCase params{SpmmCall::spmv};
  params.preprocesses = true;
  SpmmProblem problem(params, pattern);
  SpmmOperands operands(*this, problem);
  const generic::OutputMatrix arrays(queue, problem.a);
  operands.mat_a.set_pointers(arrays.pointers());
  operands.prepare();
  problem.a = SpmmProblem(params, with_rows_rotated(pattern, 300)).a;
  arrays.write(problem.a);
  check(cudaStreamBeginCapture(queue.stream, cudaStreamCaptureModeGlobal));
  operands.preprocess();
  check(operands.run());
  const Graph captured(queue);
  check(cudaGraphLaunch(captured.runnable, queue.stream));
  EXPECT_TRUE(operands.holds(problem.expected()));
}

}  // namespace
}  // namespace clients
