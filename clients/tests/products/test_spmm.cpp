// A sparse matrix times a dense vector or matrix, against the references.
#include "products/spmm_sequences.hpp"

namespace clients::products {
namespace {

// Every value that hipsparseSpMVAlg_t or hipsparseSpMMAlg_t has.
std::vector<int> algorithms_of(SpmmCall call) {
  if (call == SpmmCall::spmv) return {0, 1, 2, 3, 4};
  return {0, 1, 2, 3, 4, 5, 6, 12, 13};
}

class DenseProducts : public SpmmTest {
 protected:
  // With index widths that the vendors take, and an alpha that is neither 0 nor 1.
  SpmmCase random_typical_case(SpmmCall call, Format format, Operation op_a) {
    SpmmCase params = random_case(call, format, op_a);
    params.a.offset_bytes = params.a.index_bytes;
    params.alpha = some_alpha;
    return params;
  }
};
RUN_ON_EACH_ROUTE(DenseProducts);

TEST_P(DenseProducts, EachFormatOperationAndPrecision) {
  for (const SpmmCall call : each_spmm_call) {
    for (const Format format : formats) {
      const SpmmCase kind{call};
      if (kind.takes_blocks() || (!kind.is_generic() && format != Format::csr)) break;
      for (const Operation op : each_operation) {
        for (const Precision precision : each_precision) {
          SpmmCase params = random_typical_case(call, format, op);
          params.precision = precision;
          expect(params);
        }
      }
    }
  }
}

TEST_P(DenseProducts, EachWidth) {
  for (const auto& widths : each_width) {
    for_each_call_and_format([&](SpmmCase params) {
      std::tie(params.a.offset_bytes, params.a.index_bytes) = widths;
      if (params.is_generic()) expect(params);
    });
  }
}

TEST_P(DenseProducts, EachPairOfOperationsAndOrders) {
  for (const Operation op_a : each_operation) {
    for (const Operation op_b : each_operation) {
      const auto expect_complex = [&](SpmmCase params) {
        params.op_b = op_b;
        params.columns = 4;
        params.precision = random_bool(random) ? precision_c : precision_z;
        expect(params);
      };
      expect_complex(random_typical_case(SpmmCall::csrmm2, Format::csr, op_a));
      for (const Format format : {Format::csr, Format::csc, Format::coo}) {
        for (const auto& [b_by_row, c_by_row] : base_pairs) {
          SpmmCase params = random_typical_case(SpmmCall::spmm, format, op_a);
          params.b.block.row_major = b_by_row == 1;
          params.c.block.row_major = c_by_row == 1;
          expect_complex(params);
        }
      }
    }
  }
}

TEST_P(DenseProducts, EachAlgorithm) {
  for (const SpmmCall call : generic_calls) {
    for (const int algorithm : algorithms_of(call)) {
      const auto expect_with_algorithm = [&](SpmmCase params) {
        params.algorithm = algorithm;
        params.preprocesses = random_bool(random);
        expect(params);
      };
      expect_with_algorithm(random_bsr_case(call, {2, 2}));
      for (const Format format : formats) {
        expect_with_algorithm(random_typical_case(call, format, op_n));
        expect_with_algorithm(random_typical_case(call, format, random_bool(random) ? op_t : op_h));
      }
    }
  }
}

// The first row is aligned for a wide load, and the later ones of one operand are not.
TEST_P(DenseProducts, EachAlgorithmOnPaddedRows) {
  for (const int algorithm : algorithms_of(SpmmCall::spmm)) {
    for (const Precision precision : {precision_s, precision_d}) {
      for (const auto& [b_padding, c_padding] : {std::pair{1, 0}, {0, 1}, {2, 0}}) {
        SpmmCase params{SpmmCall::spmm, precision};
        params.b = dense_layout(true, b_padding);
        params.c = dense_layout(true, c_padding);
        params.columns = 4;
        params.algorithm = algorithm;
        params.preprocesses = random_bool(random);
        for (const Format format : {Format::csr, Format::coo}) {
          params.a.format = format;
          expect(params, ragged_matrix(13, 11));
        }
      }
    }
  }
}

// Duplicates overfill some rows only, since a matrix with more entries than cells is not given to
// the vendor.
TEST_P(DenseProducts, EachAlgorithmOnRowsWithMoreEntriesThanCells) {
  Csr<double> pattern = random_matrix(88, 40, [](int row) { return row == 50 ? 35 : row % 4; });
  pattern.columns = 2;
  for (int& column : pattern.indices) column %= pattern.columns;
  ASSERT_LT(pattern.entries(), pattern.rows * pattern.columns);
  for (const SpmmCall call : generic_calls) {
    for (const int algorithm : algorithms_of(call)) {
      for (const Format format : {Format::csr, Format::csc, Format::coo}) {
        SpmmCase params = random_typical_case(call, format, op_n);
        params.algorithm = algorithm;
        params.preprocesses = true;
        expect(params, pattern);
      }
    }
  }
}

// With beta = 0 the old result is NaN.
TEST_P(DenseProducts, WithScalarsOfZeroAndOne) {
  for (const auto& scalars : {each_scalar_pair[1], each_scalar_pair[2], each_scalar_pair[5]}) {
    for_each_call_and_format([&](SpmmCase params) {
      std::tie(params.alpha, params.beta) = scalars;
      expect(params);
    });
  }
}

TEST_P(DenseProducts, OfAwkwardPatterns) {
  for (const NamedMatrix& each : product_patterns()) {
    SCOPED_TRACE(each.name);
    for_each_call_and_format([&](const SpmmCase& params) { expect(params, each.matrix); });
  }
}

TEST_P(DenseProducts, WithNoneOrManyColumns) {
  for (const int columns : {0, 33, 130}) {
    for_each_call_and_format([&](SpmmCase params) {
      params.columns = columns;
      if (!params.takes_vectors()) expect(params, ragged_matrix(9, 7));
    });
  }
}

TEST_P(DenseProducts, OfSquareBlocks) {
  const Csr<double> blocks = random_matrix(4, 3, [](int row) { return (row + 2) % 4; });
  for (const int dimension : {1, 2, 3, 4, 5, 8, 16, 17, 32, 33}) {
    for (const bool row_major : {false, true}) {
      for (const auto call : {SpmmCall::bsrmv, SpmmCall::bsrmm, SpmmCall::spmv, SpmmCall::spmm}) {
        expect(random_bsr_case(call, {dimension, dimension, row_major}), blocks);
      }
    }
  }
}

TEST_P(DenseProducts, OfBlocksInEachPrecision) {
  for (const Precision precision : each_precision) {
    for (const auto& [row_major, transposes_b] : base_pairs) {
      for (const SpmmCall call : {SpmmCall::bsrmv, SpmmCall::bsrmm}) {
        SpmmCase params = random_bsr_case(call, {2, 2, row_major == 1});
        params.precision = precision;
        if (call == SpmmCall::bsrmm) params.op_b = each_operation[transposes_b];
        expect(params);
      }
    }
  }
}

TEST_P(DenseProducts, OfRectangularBlocks) {
  for (const Block block :
       {Block{1, 4}, {4, 1, false}, {2, 5}, {5, 2, false}, {3, 35, false}, {35, 3}}) {
    for (const SpmmCall call : generic_calls)
      expect(random_bsr_case(call, block), ragged_matrix(6, 5));
  }
}

TEST_P(DenseProducts, OfBatches) {
  for (const Sharing b : {Sharing::nothing, Sharing::by_count, Sharing::by_stride}) {
    for (const Operation op : {op_n, op_h}) {
      for (const Sharing a :
           {Sharing::nothing, Sharing::by_count, Sharing::by_stride, Sharing::offsets}) {
        expect_batch(*this, random_typical_case(SpmmCall::spmm, Format::csr, op), a, b);
        if (a == Sharing::offsets) continue;
        expect_batch(*this, random_typical_case(SpmmCall::spmm, Format::csc, op), a, b);
        expect_batch(*this, random_typical_case(SpmmCall::spmm, Format::coo, op), a, b);
      }
    }
  }
  for_each_call_and_format([&](const SpmmCase& params) {
    if (params.call == SpmmCall::spmm)
      expect_batch(*this, params, Sharing::by_count, Sharing::nothing);
  });
}

// Long rows reach a vendor's wide loads, and the strides leave the later members unaligned.
TEST_P(DenseProducts, OfBatchesWithLongRows) {
  const auto pattern = random_matrix(130, 300, [](int row) { return 61 + row % 40; });
  for (const Format format : {Format::csr, Format::csc, Format::coo}) {
    expect_batch(*this, random_typical_case(SpmmCall::spmm, format, op_n), Sharing::nothing,
                 Sharing::by_count, pattern);
  }
}

TEST_P(DenseProducts, CsrmvOfOneTriangle) {
  const Csr<double> upper{4, 4, 0, {0, 3, 4, 4, 5}, {3, 0, 1, 2, 3}, {1, 1, 1, 1, 1}};
  Csr<double> lower = unsorted_with_duplicates(ragged_matrix(70, 70));
  for (int row = 0; row < lower.rows; ++row) {
    for (int k = lower.start(row); k < lower.end(row); ++k) lower.indices[k] %= row + 1;
  }
  for (const Operation op : each_operation) {
    for (const Precision precision : each_precision) {
      SpmmCase params = random_typical_case(SpmmCall::csrmv, Format::csr, op);
      params.precision = precision;
      params.matrix_type = HIPSPARSE_MATRIX_TYPE_SYMMETRIC;
      expect(params, lower);
      expect(params, upper);
      params.matrix_type = HIPSPARSE_MATRIX_TYPE_TRIANGULAR;
      expect(params, lower);
    }
  }
}

TEST_P(DenseProducts, HybmvOfEachPartition) {
  for (const Operation op : each_operation) {
    for (const int width : {0, 1, 7}) {
      SpmmCase params = random_typical_case(SpmmCall::hybmv, Format::csr, op);
      params.partition = HIPSPARSE_HYB_PARTITION_USER;
      params.user_width = width;
      expect(params);
    }
    SpmmCase params = random_typical_case(SpmmCall::hybmv, Format::csr, op);
    params.partition = HIPSPARSE_HYB_PARTITION_MAX;
    expect(params, random_matrix(40, 30, [](int row) { return 3 + row % 3; }));
  }
}

TEST_P(DenseProducts, LargeEnoughForSeveralThreads) {
  const auto large =
      random_matrix(3000, 2500, [](int row) { return row == 7 ? 2500 : 40 + row % 60; });
  for (const Operation op : {op_n, op_h}) {
    for (const Format format : {Format::csr, Format::coo}) {
      expect({SpmmCall::spmv, precision_z, {format, 1}, op}, large);
    }
    SpmmCase params = default_case(SpmmCall::spmm);
    params.op_a = op;
    params.columns = 2;
    expect(params, large);
  }
  expect(default_case(SpmmCall::bsrmv), uniform_matrix(1500, 1000, 35));
}

// With beta = 0 the old result is NaN, which kernels for one size and precision may keep.
TEST_P(DenseProducts, OfBlocksOfEachSizeOverwriteTheResult) {
  const Csr<double> blocks = uniform_matrix(3, 2, 2);
  for (const int dimension : {2, 3, 4, 5, 6, 8, 16, 17, 32}) {
    for (const Precision precision : {precision_s, precision_d}) {
      for (const auto call : {SpmmCall::bsrmv, SpmmCall::bsrmm, SpmmCall::spmv}) {
        SpmmCase params = random_bsr_case(call, {dimension, dimension, random_bool(random)});
        params.precision = precision;
        params.beta = 0;
        expect(params, blocks);
      }
    }
  }
}

// A kernel that fills up its rows with zeros in column 0 would spread NaN from there.
TEST_P(DenseProducts, LeaveAloneAnInfinityThatNoEntryMeets) {
  // Row 0 and column 0 are empty, also where a batch shifts the columns.
  Csr<double> pattern = random_matrix(21, 22, [](int row) { return row % 7; });
  pattern.columns += 3;
  for (int& column : pattern.indices) ++column;
  const auto with_infinity = [](SpmmCase params, int columns) {
    if (!params.takes_vectors()) params.columns = columns;
    params.a.offset_bytes = params.a.index_bytes = 4;
    params.alpha = some_alpha;
    params.op_b = op_n;
    params.is_ragged = false;
    params.has_infinite_first_row = true;
    return params;
  };
  for (const bool preprocesses : {false, true}) {
    for (const int columns : {3, 70}) {
      const auto expect_unharmed = [&](SpmmCase params) {
        params.preprocesses = preprocesses && params.is_generic();
        expect(with_infinity(params, columns), pattern);
      };
      for_each_call_and_format(expect_unharmed);
      for (const int dimension : {1, 2})
        expect_unharmed(random_bsr_case(SpmmCall::bsrmm, {dimension, dimension}));
      for (const int algorithm : algorithms_of(SpmmCall::spmm)) {
        for (const auto& [format, op] : {std::pair{Format::csr, op_n}, {Format::csc, op_h}}) {
          SpmmCase params = random_case(SpmmCall::spmm, format, op);
          params.algorithm = algorithm;
          expect_unharmed(params);
        }
      }
    }
  }
  for (const Sharing a : {Sharing::nothing, Sharing::by_count, Sharing::offsets})
    expect_batch(*this, with_infinity({SpmmCall::spmm}, 3), a, Sharing::nothing, pattern);
}

TEST_P(DenseProducts, SomeAlgorithmsGiveTheSameBitsOnEveryRun) {
  const auto pattern = random_matrix(40, 3000, [](int row) { return row % 20 == 3 ? 2900 : row; });
  const auto expect_same_bits = [&](SpmmCall call, Format format, int algorithm) {
    for (const bool preprocesses : {false, true}) {
      SpmmCase params = default_case(call);
      params.precision = precision_s;
      params.a.format = format;
      params.algorithm = algorithm;
      params.preprocesses = preprocesses;
      SCOPED_TRACE(name_of(params));
      const SpmmProblem problem(params, pattern);
      SpmmOperands operands(*this, problem);
      operands.prepare();
      check(operands.run());
      EXPECT_TRUE(operands.holds(problem.expected()));
      expect_same_bits_again(operands);
    }
  };
  for (const Format format : {Format::csr, Format::coo}) {
    for (const int algorithm : {HIPSPARSE_SPMV_CSR_ALG2, HIPSPARSE_SPMV_COO_ALG2})
      expect_same_bits(SpmmCall::spmv, format, algorithm);
  }
  expect_same_bits(SpmmCall::spmm, Format::coo, HIPSPARSE_SPMM_COO_ALG2);
}

}  // namespace
}  // namespace clients::products
