// Operations on the values of vectors and matrices, and scalars that stay on the device.
#include "dense_reference.hpp"

namespace sparsebridge {
namespace {

LAYER_SUITE(LayerValues);

TEST_P(LayerValues, ElementwiseOperationsAndReductions) {
  auto x = to_device(gpu, Doubles{3, -4, 12});
  auto y = make_vector<double>(gpu, 3);
  EXPECT_EQ(std::tuple(norm(x), norm(x, Norm::one), norm(x, Norm::infinity)),
            std::tuple(13, 19, 12));
  EXPECT_EQ(std::tuple(sum(x), maximum(x), minimum(x)), std::tuple(11, 12, -4));
  fill(y, 2);
  multiply(x, y, y);
  axpby(1, y, 2, y);
  EXPECT_EQ(to_host(y), (Doubles{18, -24, 72}));
  divide(y, x, y);
  scale(y, 0.5);
  EXPECT_EQ(to_host(y), (Doubles{3, 3, 3}));
  auto halves = make_vector<Half>(gpu, 3);
  copy(x, halves);
  static_assert(std::is_same_v<decltype(norm(halves)), float>);
  EXPECT_EQ(norm(halves), 13);
  EXPECT_EQ(norm(to_device(gpu, std::vector<std::complex<float>>{{3, 4}})), 5.0F);
  EXPECT_EQ(MESSAGE_OF(multiply(x, y, make_vector<double>(gpu, 2))),
            "z has 2 elements, but must have 3");
  EXPECT_EQ(MESSAGE_OF(copy(x, make_vector<double>(Context(), 3))),
            "the operands are in different contexts: clone one of them");
}

TEST_P(LayerValues, TemporaryViewsAllocateNothing) {
  auto x = make_vector(gpu, 100, 1.0);
  const auto half = [&](int which) { return vector_view(gpu, 50, x.values() + 50 * which); };
  EXPECT_TRUE(repeats_without_allocating(
      countdown, [&] { axpby(dot(half(0), half(0)), half(0), 1, half(1)); }));
  EXPECT_EQ(sum(x), 50 + 50 * 101);
}

TEST_P(LayerValues, ScalarsStayOnTheDevice) {
  const auto x = to_device(gpu, Doubles{3, 4});
  auto y = to_device(gpu, Doubles{1, 1});
  DeviceScalar<double> squares(gpu), length(gpu), total(gpu), largest(gpu), least(gpu);
  dot(x, x, squares);
  norm(x, length);
  sum(y, total);
  maximum(x, largest);
  minimum(x, least);
  EXPECT_EQ(std::tuple(squares.get(), length.get(), total.get(), largest.get(), least.get()),
            std::tuple(25, 5, 2, 4, 3));
  axpby(squares / length, x, -total, y);
  EXPECT_EQ(to_host(y), (Doubles{13, 18}));
  axpby(-3 * total / least, x, 1, y);
  scale(y, 1 / total);
  EXPECT_EQ(to_host(y), (Doubles{3.5, 5}));
  fill(y, -(largest / total));
  scale(total, total);
  EXPECT_EQ(std::pair(to_host(y), total.get()), std::pair(Doubles{-2, -2}, 4.0));

  const DeviceScalar<double> zero(gpu), other_zero(gpu);
  axpby(zero / other_zero, x, 1, y);
  axpby(least, to_sparse_vector(x), 1 * length / length, y);
  EXPECT_EQ(to_host(y), (Doubles{7, 10}));
  dot(to_sparse_vector(x), y, total);
  EXPECT_EQ(total.get(), 61);
  hipsparsePointerMode_t mode{};
  detail::check(hipsparseGetPointerMode(gpu.handle(), &mode));
  EXPECT_EQ(mode, HIPSPARSE_POINTER_MODE_HOST);
}

TEST_P(LayerValues, ANumberMayStandRightOfAScalar) {
  const DeviceScalar<double> six(gpu, 6), four(gpu, 4);
  const auto x = make_vector(gpu, 1, 1.0);
  auto y = make_vector<double>(gpu, 1);
  axpby(six * 0.5, x, 0, y);
  axpby(six / 4, x, six / four * 2, y);
  scale(y, -four / 2 / four);
  EXPECT_EQ(to_host(y), Doubles{-5.25});
}

TEST_P(LayerValues, RealScalarsServeComplexAndNarrowVectors) {
  using Values = std::vector<Complex>;
  auto z = to_device(gpu, Values{{2, -2}, {2, 2}});
  DeviceScalar<double> length(gpu);
  DeviceScalar<Complex> total(gpu);
  norm(z, length);
  scale(z, 1 / length);
  EXPECT_EQ(to_host(z), (Values{{0.5, -0.5}, {0.5, 0.5}}));
  sum(z, total);
  scale(total, Complex(0, 2));
  axpby(total / length, z, length / total, z);
  EXPECT_EQ(to_host(z), (Values{{-0.75, -0.75}, {0.75, -0.75}}));
  auto image = make_vector<Complex>(gpu, 2);
  Multiplier(from_diagonal(gpu, Values{1, 2})).apply(length, z, 0, image);
  EXPECT_EQ(to_host(image), (Values{{-3, -3}, {6, -6}}));

  auto halves = cast<Half>(to_device(gpu, Doubles{1, 2}));
  DeviceScalar<float> single(gpu);
  sum(halves, single);
  fill(halves, single / 2);
  EXPECT_EQ(to_host(cast<double>(halves)), (Doubles{1.5, 1.5}));
}

TEST_P(LayerValues, AMultiplierAndAMatrixTakeScalarsOnTheDevice) {
  const DenseReference a = small_integers(5, 4, 1);
  const DenseReference x = small_integers(4, 1, 2);
  const auto input = vector_of<double>(gpu, x);
  const DeviceScalar<double> six(gpu, 6), two(gpu, 2);
  for_each_format(gpu, a, [&](const auto& matrix) {
    const Multiplier times_matrix(matrix);
    auto y = make_vector<double>(gpu, 5);
    EXPECT_TRUE(
        repeats_without_allocating(countdown, [&] { times_matrix.apply(six / two, input, 0, y); }));
    times_matrix.apply(1, input, -two, y);
    EXPECT_EXACT(y, linear_combination(-5, product(a, x), 0, product(a, x)));
  });
  auto cells = make_vector(gpu, 4, 1.0);
  scale(dense_view(gpu, 1, 2, cells.values(), Order::column_major, 2), six / two);
  EXPECT_EQ(to_host(cells), (Doubles{3, 1, 3, 1}));
}

TEST_P(LayerValues, TheFirstUseOfAScalarAllocatesNothing) {
  const Multiplier times_matrix(small());
  const auto x = make_vector(gpu, 3, 1.0);
  auto y = make_vector<double>(gpu, 2);
  times_matrix.apply(1, x, 0, y);
  const DeviceScalar<double> two(gpu, 2);
  countdown = 1;
  times_matrix.apply(two, x, 0, y);
  EXPECT_EQ(std::exchange(countdown, 0), 1);
  EXPECT_EQ(to_host(y), (Doubles{6, 6}));
}

TEST_P(LayerValues, ComplexInfinitiesAndNanAreKept) {
  using Values = std::vector<std::complex<double>>;
  const double infinity = std::numeric_limits<double>::infinity();
  const auto x = to_device(gpu, Values{{infinity, std::nan("")}});
  for (const Norm kind : {Norm::one, Norm::two, Norm::infinity})
    EXPECT_TRUE(std::isnan(norm(x, kind)));
  auto matrix = from_diagonal(gpu, Values{1});
  set_diagonal(matrix, to_device(gpu, Values{infinity}));
  EXPECT_EQ(to_host(matrix).values, Values{infinity});
}

TEST_P(LayerValues, DiagonalsScalingAndZeroingInEveryFormat) {
  const DenseReference some = small_integers(6, 6, 3);
  const DenseReference a =
      tabulate(6, 6, [&](int i, int j) { return i == j ? 5 + i : some(i, j); });
  const auto counting = to_device(gpu, Doubles{1, 2, 3, 4, 5, 6});
  for_each_format(gpu, a, [&](const auto& given) {
    EXPECT_EQ(to_host(get_diagonal(given)), (Doubles{5, 6, 7, 8, 9, 10}));
    auto matrix = clone(given);
    set_diagonal(matrix, counting);
    add_diagonal(matrix, 2);
    add_diagonal(matrix, counting);
    scale_rows(matrix, counting);
    scale_columns(matrix, counting);
    scale(matrix, counting, counting);
    const int base = matrix.base() == Base::one ? 1 : 0;
    zero_rows(matrix, to_device(gpu, Ints{1 + base}), -1);
    zero_rows_columns(matrix, to_device(gpu, std::vector<Size>{4 + base}));
    EXPECT_EXACT(matrix, tabulate(6, 6, [&](int i, int j) -> Complex {
                   if (i == 1 || i == 4 || j == 4) return i != j ? 0 : i == 1 ? -1 : 1;
                   return (i == j ? 2 * i + 4 : a(i, j)) * std::pow((i + 1) * (j + 1), 2);
                 }));
    set_diagonal(matrix, 7);
    EXPECT_EQ(to_host(get_diagonal(matrix)), Doubles(6, 7));
  });
  EXPECT_EQ(MESSAGE_OF(set_diagonal(tril(small(), -1), 1)),
            "sparsebridgeSetDiagonal: the matrix does not store the diagonal of row 0, and its "
            "pattern cannot change");
}

// Some of the formats have duplicates, which must be summed before their magnitude is taken.
TEST_P(LayerValues, SumsAndNormsInEveryFormat) {
  for_each_format(gpu, two_by_two({3, -4, 0, 3}), [&](const auto& matrix) {
    EXPECT_EQ(to_host(row_sums(matrix)), (Doubles{-1, 3}));
    EXPECT_EQ(to_host(column_sums(matrix)), (Doubles{3, -1}));
    EXPECT_EQ(to_host(row_norms(matrix)), (Doubles{5, 3}));
    auto result = column_norms(matrix, Norm::one);
    EXPECT_EQ(to_host(result), (Doubles{3, 7}));
    row_norms(matrix, Norm::infinity, result);
    EXPECT_EQ(to_host(result), (Doubles{4, 3}));
  });
}

TEST_P(LayerValues, CastsKeepThePattern) {
  const DenseReference a = small_integers(5, 7, 4);
  for_each_format(gpu, a, [&](const auto& matrix) {
    auto narrow = cast<Half>(matrix);
    EXPECT_EQ(narrow.nnz(), matrix.nnz());
    EXPECT_EXACT(cast<Complex>(narrow), a);
    scale(narrow, 0);
    copy(values_view(matrix), values_view(narrow));
    EXPECT_EXACT(cast<float>(cast<std::int8_t>(narrow)), a);
  });
  const auto cells = to_device(gpu, Doubles{1.5, 9, -2.5, 9});
  EXPECT_EQ(
      to_host(cast<int>(dense_view(gpu, 1, 2, cells.values(), Order::column_major, 2))).values,
      (Ints{1, -2}));
  EXPECT_EQ(to_host(cast<float>(to_sparse_vector(cells))).values,
            (std::vector<float>{1.5, 9, -2.5, 9}));
}

TEST_P(LayerValues, PrunesByPercentage) {
  const DenseReference a =
      tabulate(5, 4, [](int i, int j) { return (i + j) % 2 * (4 * i + j + 1) * (j < 2 ? 1 : -1); });
  const auto above = [&](double threshold) {
    return tabulate(5, 4,
                    [&](int i, int j) { return std::abs(a(i, j)) > threshold ? a(i, j) : 0; });
  };
  // Its ten entries are 2, -4, 5, -7, 10, -12, 13, -15, 18 and -20.
  const auto csr = csr_of<double>(gpu, a);
  EXPECT_EXACT(prune_by_percentage(csr, 0), a);
  EXPECT_EXACT(prune_by_percentage(csr, 30), above(5));
  EXPECT_EXACT(prune_by_percentage(to_ell(csr), 31), above(7));
  EXPECT_EXACT(prune_by_percentage(to_coo<Size>(cast<float>(csr)), 100), above(20));
  EXPECT_EXACT(cast<float>(prune_by_percentage(cast<Half>(to_csc(csr)), 50)), above(10));
  // These two store ten zeros as well.
  EXPECT_EXACT(prune_by_percentage(to_dense(csr), 75), above(10));
  EXPECT_EXACT(prune_by_percentage(to_bsr(csr, 3), 75), above(10));
  EXPECT_EQ(
      prune_by_percentage(to_device(gpu, HostSparseVector<double>{2, {0, 1}, {NAN, 1}}), 100).nnz(),
      0);
  EXPECT_EQ(prune_by_percentage(tril(csr, -9), 50).nnz(), 0);
  EXPECT_EQ(MESSAGE_OF(prune_by_percentage(csr, 101)),
            "the percentage is 101, but must be from 0 to 100");
}

TEST_P(LayerValues, PrunesWholeBlocksByTheirNorm) {
  // The 9s lie past the matrix. The norms of the blocks are 5, 1, 2 and 6.
  const auto blocks =
      to_device(gpu, HostBsr<double, Size>{3,
                                           3,
                                           {2, 2},
                                           {1, 3, 5},
                                           {1, 2, 1, 2},
                                           {3, 0, 0, -4, 1, 9, 0, 9, 0, 2, 9, 9, 6, 9, 9, 9},
                                           Base::one});
  const auto pruned = to_host(prune_blocks(blocks, 2));
  EXPECT_EQ(pruned.row_offsets, (std::vector<Size>{1, 2, 3}));
  EXPECT_EQ(pruned.column_indices, (std::vector<Size>{1, 2}));
  EXPECT_EQ(pruned.values, (Doubles{3, 0, 0, -4, 6, 0, 0, 0}));
  EXPECT_EQ(elements(prune_blocks(blocks, 4.5)), (Doubles{3, 0, 0, 0, -4, 0, 0, 0, 6}));
  EXPECT_EQ(prune_blocks(cast<BFloat16>(blocks), 1.5).blocks(), 3);
  EXPECT_EQ(prune_blocks(cast<std::complex<float>>(blocks), 5).blocks(), 1);
  EXPECT_EQ(prune_blocks(prune_blocks(blocks, 6)).blocks(), 0);
  EXPECT_NE(MESSAGE_OF(prune_blocks(blocks, -1)).find("threshold is -1"), std::string::npos);
}

// Blocks of more than 16 values have their norms summed in another way.
TEST_P(LayerValues, PrunesLargeBlocksByTheirNorm) {
  Doubles values(50, 1);
  values.back() = 5;  // The norms are 5 and 7.
  const auto blocks = to_device(gpu, HostBsr<double>{5, 10, {5, 5}, {0, 2}, {0, 1}, values});
  EXPECT_EQ(prune_blocks(blocks, 4.9).blocks(), 2);
  EXPECT_EQ(to_host(prune_blocks(blocks, 5)).values, Doubles(values.begin() + 25, values.end()));
  EXPECT_EQ(prune_blocks(blocks, 7).blocks(), 0);
}

TEST_P(LayerValues, UploadsFromPointers) {
  const std::array offsets{0, 2, 3};
  const std::array indices{0, 2, 1};
  std::array values{1.0, 2.0, 3.0};
  auto csr = csr_to_device(gpu, 2, 3, 3, offsets.data(), indices.data(), values.data());
  EXPECT_EQ(elements(csr), elements(small()));
  EXPECT_EQ(elements(csc_to_device(gpu, 3, 2, 3, offsets.data(), indices.data(), values.data())),
            elements(transpose(small())));
  EXPECT_EQ(
      elements(coo_to_device(gpu, 3, 3, 2, indices.data(), indices.data() + 1, values.data())),
      (Doubles{0, 0, 1, 0, 0, 0, 0, 2, 0}));
  EXPECT_EQ(elements(dense_to_device(gpu, 1, 3, values.data())),
            to_host(to_device(gpu, values.data(), 3)));
  EXPECT_TRUE(repeats_without_allocating(countdown, [&] {
    to_device(values.data(), 3, csr);
    scale(csr, 2);
    to_host(csr, values.data(), 3);
  }));
  EXPECT_EQ(values, (std::array{4.0, 8.0, 12.0}));
  const double* const none = nullptr;
  EXPECT_EQ(MESSAGE_OF(to_device(gpu, none, 2)), "values is null");
  EXPECT_EQ(MESSAGE_OF(to_device(values.data(), 2, csr)),
            "the host array has 2 values, but must have 3");
  EXPECT_EQ(MESSAGE_OF(csr_to_device(gpu, 2, 2, 3, offsets.data(), indices.data(), values.data())),
            "column_indices[1] is 2, but must be below 2");
}

TEST_P(LayerValues, ConstIndicesGoWithWritableValues) {
  const auto pattern = small();
  auto values = to_device(gpu, std::vector<float>{4, 5, 6});
  const CsrView<float> view = with_values(pattern, values);
  scale(view, 2);
  EXPECT_EQ(elements(view), (std::vector<float>{8, 0, 10, 0, 12, 0}));
  fill(values_view(with_values(pattern, values.values())), 1);
  EXPECT_EQ(to_host(values), (std::vector<float>{1, 1, 1}));
  EXPECT_EQ(elements(pattern), (Doubles{1, 0, 2, 0, 3, 0}));
  static_assert(std::is_same_v<decltype(values_view(pattern)), VectorView<const double>>);
  EXPECT_EQ(MESSAGE_OF(sort(view)), "a view from with_values() cannot be sorted: sort a clone()");
  EXPECT_EQ(MESSAGE_OF(with_values(pattern, make_vector<int>(gpu, 2))),
            "the vector of values has 2 elements, but must have 3");
}

TEST_P(LayerValues, DescriptorsServeCCalls) {
  const auto matrix = small();
  const auto x = to_device(gpu, Doubles{1, 2, 3});
  auto y = make_vector<double>(gpu, 2);
  static_assert(std::is_same_v<decltype(matrix.descriptor()), hipsparseConstSpMatDescr_t>);
  EXPECT_EQ(matrix.descriptor(), CsrView<const double>(matrix).descriptor());
  const double one = 1;
  detail::check(hipsparseSpMV(gpu.handle(), HIPSPARSE_OPERATION_NON_TRANSPOSE, &one,
                              matrix.descriptor(), x.descriptor(), &one, y.descriptor(), HIP_R_64F,
                              HIPSPARSE_SPMV_ALG_DEFAULT, nullptr));
  EXPECT_EQ(to_host(y), (Doubles{7, 6}));
  auto dense = make_dense<double>(gpu, 2, 3);
  detail::check(sparsebridgeConvert(gpu.handle(), matrix.descriptor(), dense.descriptor(),
                                    HIPSPARSE_ACTION_NUMERIC));
  EXPECT_EQ(elements(dense), elements(matrix));
}

}  // namespace
}  // namespace sparsebridge
