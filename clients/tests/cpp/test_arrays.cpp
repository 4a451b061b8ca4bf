// Building, viewing and owning matrices and vectors, of every value type, against literals.
#include "layer_fixture.hpp"

#include <map>

#include "generators.hpp"

namespace sparsebridge {
namespace {

static_assert(!std::is_copy_constructible_v<Csr<double>> &&
              !std::is_copy_assignable_v<Vector<bool>>);
static_assert(std::is_nothrow_move_constructible_v<Bsr<float>> &&
              std::is_nothrow_move_assignable_v<Dense<float>>);
static_assert(std::is_convertible_v<const Csr<double>&, CsrView<const double>> &&
              std::is_convertible_v<CsrView<double>, CsrView<const double>> &&
              std::is_convertible_v<Csr<double>&, CsrView<double>>);
static_assert(!std::is_convertible_v<const Csr<double>&, CsrView<double>> &&
              !std::is_convertible_v<CsrView<const double>, CsrView<double>>);
static_assert(!std::is_constructible_v<Context, int> &&
              std::is_constructible_v<Context, std::nullptr_t>);

LAYER_SUITE(Layer);

TEST_P(Layer, BlocksRememberTheTrueShape) {
  const auto blocked = to_bsr(from_triplets<double>(gpu, {0, 4}, {0, 6}, {1, 2}), 3);
  EXPECT_EQ((std::vector{blocked.rows(), blocked.columns(), blocked.blocks(), blocked.nnz()}),
            (std::vector<Size>{5, 7, 2, 18}));
  const auto back = to_host(to_csr(blocked));
  EXPECT_EQ(back.columns, 7);
  EXPECT_EQ(back.row_offsets, (Ints{0, 3, 6, 9, 10, 11}));
  EXPECT_EQ(back.values, (Doubles{1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2}));
}

TEST_P(Layer, DuplicateBlocksAreSummed) {
  const auto matrix =
      to_device(gpu, HostBsr<double>{1, 4, {1, 2}, {0, 3}, {1, 0, 1}, {1, 2, 3, 4, 5, -2}});
  EXPECT_FALSE(is_canonical(matrix));
  EXPECT_EQ(elements(matrix), (Doubles{3, 4, 6, 0}));
  EXPECT_EQ(to_host(transpose(matrix)).values, (Doubles{3, 4, 6, 0}));
  EXPECT_EQ(elements(prune(matrix, 5)), (Doubles{0, 0, 6, 0}));
}

TEST_P(Layer, PruningJudgesEachDuplicateAlone) {
  const auto matrix = to_device(gpu, HostCsr<double>{1, 2, {0, 4}, {0, 0, 1, 1}, {3, -3, 1, 1}});
  EXPECT_EQ(to_host(prune(matrix, 1)).values, (Doubles{3, -3}));
  EXPECT_EQ(to_host(prune(to_coo(matrix), 1)).values, (Doubles{3, -3}));
  EXPECT_EQ(to_host(prune(to_csc(matrix), 1)).values, (Doubles{3, -3}));
  EXPECT_EQ(to_host(prune(to_ell(matrix), 1)).values, (Doubles{3, -3}));
  EXPECT_EQ(to_host(prune(combine_duplicates(matrix), 1)).values, Doubles{2});
}

TEST_P(Layer, OnlyWhatOwnsItsIndicesRemembersThatItIsCanonical) {
  auto owner = to_device(gpu, HostCsr<double>{1, 3, {0, 2}, {2, 0}, {1, 2}});
  sort(owner);
  EXPECT_TRUE(is_canonical(owner));
  // Indices that are spoiled behind its back show that it does not look again.
  auto* const indices = const_cast<int*>(owner.column_indices());
  detail::check(hipMemsetAsync(indices, 0, 2 * sizeof(int), gpu.stream()), "clearing");
  EXPECT_TRUE(is_canonical(owner));

  auto columns = to_device(gpu, Ints{0, 2});
  const auto view = csr_view(gpu, 1, 3, 2, owner.row_offsets(), columns.values(), owner.values());
  EXPECT_TRUE(is_canonical(view));
  detail::check(hipMemsetAsync(columns.values(), 0, 2 * sizeof(int), gpu.stream()), "clearing");
  EXPECT_FALSE(is_canonical(view));
  EXPECT_EQ(elements(view), (Doubles{3, 0, 0}));
}

TEST_P(Layer, TripletsCombineAsAsked) {
  const std::vector<std::int64_t> rows{1, 0, 1, 1, 1};
  const std::vector<std::int64_t> columns{0, 1, 0, 0, 0};
  const Doubles values{2, 5, 7, -1, 3};
  EXPECT_EQ(elements(from_triplets(gpu, rows, columns, values)), (Doubles{0, 5, 11, 0}));
  for (const auto& [combine, result] :
       {std::pair(Combine::min, -1.0), std::pair(Combine::max, 7.0), std::pair(Combine::first, 2.0),
        std::pair(Combine::last, 3.0)}) {
    EXPECT_EQ(elements(from_triplets(gpu, rows, columns, values, 2, 3, combine)),
              (Doubles{0, 5, 0, result, 0, 0}));
  }
  const auto empty = from_triplets<double>(gpu, {}, {}, {});
  EXPECT_EQ(empty.rows() + empty.columns() + empty.nnz(), 0);
}

// The host sorts long, short and mostly empty rows in different ways.
TEST_P(Layer, ShuffledTripletsAssembleWhateverTheLengthOfTheirRows) {
  constexpr int entries = 20000;
  for (const int rows : {200, 480, 1500, 9000, 100000}) {
    HostCoo<double> triplets{rows, 150};
    std::map<std::pair<int, int>, double> sums;
    clients::Random random(rows);
    for (int k = 0; k < entries; ++k) {
      const auto row = static_cast<int>(random.bits() % rows);
      const auto column = static_cast<int>(random.bits() % 150);
      triplets.row_indices.push_back(row);
      triplets.column_indices.push_back(column);
      sums[{row, column}] += triplets.values.emplace_back(1.0 / (k + 1));
    }
    const auto result = to_host(combine_duplicates(to_device(gpu, triplets)));
    ASSERT_EQ(result.values.size(), sums.size()) << rows;
    std::size_t k = 0;
    for (const auto& [place, sum] : sums) {
      ASSERT_TRUE(place == std::pair(result.row_indices[k], result.column_indices[k]) &&
                  sum == result.values[k])
          << rows << " rows, entry " << k;
      ++k;
    }
  }
}

TEST_P(Layer, BoolsCombineByOr) {
  // Added as bytes, 256 of them would be false.
  Ints columns(256, 0);
  std::vector<bool> values(256, true);
  columns.insert(columns.end(), {1, 1, 2});
  values.insert(values.end(), {false, true, false});
  const Ints rows(columns.size(), 0);
  const auto matrix = from_triplets(gpu, rows, columns, values);
  EXPECT_EQ(to_host(matrix).values, (std::vector{true, true, false}));
  EXPECT_EQ(prune(matrix).nnz(), 2);
  EXPECT_EQ(elements(to_device(gpu, HostCoo<bool>{1, 3, rows, columns, values})),
            (std::vector{true, true, false}));
  EXPECT_EQ(elements(from_triplets(gpu, rows, columns, values, Combine::min)),
            (std::vector{true, false, false}));
}

// `large` must differ from `small` in how a type of another sign, width or kind would order it.
template <class T>
void expect_value_type(const Context& gpu, T small, T large, T sum, double threshold) {
  SCOPED_TRACE(detail::value_type_of<T>().name);
  const auto matrix =
      from_triplets<T>(gpu, {0, 1, 1, 0}, {1, 0, 0, 0}, {small, small, large, large});
  EXPECT_TRUE(same_bits(to_host(matrix).values, {large, small, sum}));
  EXPECT_TRUE(same_bits(to_host(prune(matrix, threshold)).values, {large, sum}));
}

TEST_P(Layer, EveryValueTypeIsSummedAndPrunedAsItself) {
  expect_value_type<std::int8_t>(gpu, -2, -100, -102, 2);
  expect_value_type<std::uint8_t>(gpu, 2, 253, 255, 3);
  expect_value_type<std::int16_t>(gpu, -2, -300, -302, 2);
  expect_value_type<std::uint16_t>(gpu, 2, 65533, 65535, 3);
  expect_value_type<std::int32_t>(gpu, -2, -70000, -70002, 2);
  expect_value_type<std::uint32_t>(gpu, 2, -3, -1, 3);
  expect_value_type<long long>(gpu, -2, -(1LL << 60), -(1LL << 60) - 2, 2);
  expect_value_type<std::uint64_t>(gpu, 2, -3, -1, 3);
  expect_value_type<Int128>(gpu, -2, -(Int128{1} << 100), -(Int128{1} << 100) - 2, 2);
  expect_value_type<UInt128>(gpu, 2, -3, -1, 3);
  expect_value_type<Half>(gpu, 1, 2048, 2048, 1);
  expect_value_type<BFloat16>(gpu, 1, 256, 256, 1);
  expect_value_type<float>(gpu, 0.5, -4, -3.5, 1);
  expect_value_type<ComplexHalf>(gpu, {3, 4}, {0.5, 8}, {3.5, 12}, 5);
  expect_value_type<std::complex<double>>(gpu, {3, 4}, {0.5, 8}, {3.5, 12}, 5);
}

TEST(LayerHalf, RoundsToNearestAndConvertsBackExactly) {
  for (const auto& [number, bits] :
       {std::pair(1.0, 0x3C00), std::pair(-0.0, 0x8000), std::pair(2049.0, 0x6800),
        std::pair(2051.0, 0x6802), std::pair(65519.0, 0x7BFF), std::pair(-65520.0, 0xFC00),
        std::pair(0x1p-24, 1), std::pair(0x1p-25, 0), std::pair(0x1.FFFp-15, 0x400)}) {
    EXPECT_EQ(Half(number).bits(), bits) << number;
  }
  for (int bits = 0; bits < 0x10000; ++bits) {
    const bool is_nan = (bits & 0x7FFF) > 0x7C00;
    const double number = Half::from_bits(bits);
    ASSERT_EQ(Half(number).bits(), is_nan ? (bits & 0x8000) | 0x7E00 : bits);
  }
}

TEST_P(Layer, DiagonalsLieAtTheirOffset) {
  EXPECT_EQ(elements(from_diagonal<double>(gpu, {1, 2})), (Doubles{1, 0, 0, 2}));
  EXPECT_EQ(to_host(from_diagonal<double>(gpu, {1, 0}, 2)).row_offsets, (Ints{0, 1, 2, 2, 2}));
  EXPECT_EQ(elements(from_diagonal<double>(gpu, {1, 2}, 1)), (Doubles{0, 1, 0, 0, 0, 2, 0, 0, 0}));
  auto vector = to_device(gpu, Doubles{1, 2});
  static_assert(std::is_same_v<decltype(from_diagonal<double>(vector)), Csr<double>>);
  const Csr<double, std::int64_t> below = from_diagonal<double, std::int64_t>(vector, -1);
  detail::check(hipMemsetAsync(vector.values(), 0, 16, gpu.stream()), "clearing");
  EXPECT_EQ(elements(below), (Doubles{0, 0, 0, 1, 0, 0, 0, 2, 0}));
  EXPECT_EQ(to_host(from_diagonal<double>(gpu, {})).row_offsets, Ints{0});
}

TEST_P(Layer, VectorsGoBetweenSparseAndDense) {
  auto sparse = to_device(gpu, HostSparseVector<double>{4, {4, 2, 4}, {1, 2, 8}, Base::one});
  EXPECT_EQ(to_host(to_dense(sparse)), (Doubles{0, 2, 0, 9}));
  const auto view = sparse_vector_view(gpu, 5, 2, sparse.indices(), sparse.values());
  EXPECT_EQ(to_host(to_dense(view)), (Doubles{0, 0, 2, 0, 1}));
  EXPECT_EQ(to_host(prune(sparse, 1)).indices, (Ints{2, 4}));
  EXPECT_EQ(to_host(combine_duplicates(sparse, Combine::max)).values, (Doubles{2, 8}));
  sort(sparse);
  EXPECT_EQ(to_host(sparse).values, (Doubles{2, 1, 8}));
  const auto dense = to_device(gpu, Doubles{0, 5, -0.0, 6});
  const auto found = to_host(to_sparse_vector(vector_view(gpu, dense.size(), dense.values())));
  EXPECT_EQ(found.size, 4);
  EXPECT_EQ(found.indices, (Ints{1, 3}));
  EXPECT_EQ(found.values, (Doubles{5, 6}));
  EXPECT_EQ(to_host(to_dense(to_sparse_vector(to_device(gpu, Doubles{})))), Doubles{});
}

TEST_P(Layer, DenseTransposesKeepTheirOrderAndEveryBit) {
  using Values = std::vector<std::complex<double>>;
  const auto matrix =
      to_device(gpu, HostDense<Values::value_type>{2, 2, {-0.0, {1, 2}, {3, 4}, 5}});
  EXPECT_TRUE(same_bits(to_host(transpose(matrix)).values, {-0.0, {3, 4}, {1, 2}, 5}));
  EXPECT_EQ(to_host(adjoint(matrix)).values, (Values{0, {3, -4}, {1, -2}, 5}));
  EXPECT_EQ(to_host(conjugate(matrix)).values, (Values{0, {1, -2}, {3, -4}, 5}));
  const auto wide = to_dense(small(), Order::row_major);
  EXPECT_EQ(to_host(transpose(wide)).values, (Doubles{1, 0, 0, 3, 2, 0}));
  EXPECT_EQ(transposed_view(wide).order(), Order::column_major);
}

TEST_P(Layer, TransposedViewsShareTheArraysAndKeepThemAlive) {
  CscView<double> view;
  {
    auto matrix = small();
    view = transposed_view(matrix);
    EXPECT_EQ(view.column_offsets(), matrix.row_offsets());
    EXPECT_EQ(view.row_indices(), matrix.column_indices());
    EXPECT_EQ(view.values(), matrix.values());
    EXPECT_EQ(live_allocations, 3);
  }
  EXPECT_EQ(elements(view), (Doubles{1, 0, 0, 3, 2, 0}));
  EXPECT_EQ(elements(transposed_view(view)), (Doubles{1, 0, 2, 0, 3, 0}));
}

TEST_P(Layer, SortingAViewOfTheTransposeLeavesItsOwnerRight) {
  auto matrix = to_coo(small());
  EXPECT_TRUE(is_canonical(matrix));
  sort(transposed_view(matrix));
  EXPECT_EQ(to_host(matrix).values, (Doubles{1, 3, 2}));
  EXPECT_FALSE(is_canonical(matrix));
  EXPECT_EQ(elements(to_bsr(matrix, 2)), (Doubles{1, 0, 2, 0, 3, 0}));
  sort(matrix);
  EXPECT_EQ(to_host(matrix).values, (Doubles{1, 2, 3}));
}

TEST_P(Layer, ViewsWriteTheCallersArrays) {
  auto indices = to_device(gpu, Ints{1, 3, 3, 1});
  auto values = to_device(gpu, Doubles{10, 20});
  sort(csr_view(gpu, 1, 3, 2, indices.values(), indices.values() + 2, values.values(), Base::one));
  EXPECT_EQ(to_host(indices), (Ints{1, 3, 1, 3}));
  EXPECT_EQ(to_host(values), (Doubles{20, 10}));
}

TEST_P(Layer, MatricesOutliveTheirContextAndMoveBetweenContexts) {
  Csr<double> matrix = small();
  {
    const Context other;
    matrix = clone(matrix, other);
    EXPECT_TRUE(matrix.context() == other && other != gpu);
  }
  EXPECT_EQ(live_allocations, 0);
  EXPECT_EQ(elements(clone(transpose(matrix), gpu)), (Doubles{1, 0, 0, 3, 2, 0}));
}

TEST_P(Layer, CooNeedsNoMemoryForItsRows) {
  constexpr Size far = Size{1} << 50;
  const auto matrix = to_device(gpu, HostCoo<double, Size>{far, far, {0, 1}, {far - 1, 5}, {1, 2}});
  EXPECT_EQ(to_host(transpose(matrix)).row_indices, (std::vector<Size>{5, far - 1}));
  EXPECT_TRUE(is_canonical(conjugate(adjoint(clone(matrix)))));
}

Context logging_context() {
  setenv("SPARSEBRIDGE_LOG", "1", 1);
  Context logged;
  unsetenv("SPARSEBRIDGE_LOG");
  detail::check(sparsebridgeSetRoute(logged.handle(), SPARSEBRIDGE_ROUTE_NATIVE));
  detail::check(sparsebridgeSetCheckedMode(logged.handle(), 0));
  return logged;
}

TEST_P(Layer, KnownSizesAndOrdersCostNoCountAndNoWait) {
  const Context logged = logging_context();
  const auto matrix = clone(small(), logged);
  testing::internal::CaptureStderr();
  (void)to_dense(to_csc(transpose(to_coo(transpose(matrix)))));
  std::istringstream log(testing::internal::GetCapturedStderr());
  int calls = 0;
  for (std::string line; std::getline(log, line); ++calls) {
    EXPECT_NE(line.find("waits=0"), std::string::npos) << line;
  }
  EXPECT_EQ(calls, 5);
}

TEST_P(Layer, ASelectionWaitsOnceForItsListsAndOnceForItsSize) {
  const Context logged = logging_context();
  const auto matrix = clone(small(), logged);
  const auto list = to_device(logged, std::vector{0, 1});
  const auto waits_of = [](const auto& call) {
    testing::internal::CaptureStderr();
    (void)call();
    std::istringstream log(testing::internal::GetCapturedStderr());
    int waits = 0;
    for (std::string word; log >> word;)
      waits += word.rfind("waits=", 0) == 0 ? std::stoi(word.substr(6)) : 0;
    return waits;
  };
  EXPECT_EQ(waits_of([&] { return select_rows(matrix, list); }), 1);
  EXPECT_EQ(waits_of([&] { return tril(matrix); }), 1);
  EXPECT_EQ(waits_of([&] { return submatrix(matrix, list, list); }), 2);
}

}  // namespace
}  // namespace sparsebridge
