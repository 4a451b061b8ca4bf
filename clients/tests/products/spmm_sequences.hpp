// SpMV and SpMM of several problems through one descriptor: as a batch, or one after another.
#pragma once

#include "products/calls_spmm.hpp"

namespace clients::products {

// As many entries, in other places: each row takes the columns of the row `shift` further on.
inline Csr<double> with_rows_rotated(const Csr<double>& pattern, int shift) {
  Csr<double> result{pattern.rows, pattern.columns, 0, {0}, {}, pattern.values};
  for (int row = 0; row < pattern.rows; ++row) {
    const int from = (row + shift) % pattern.rows;
    result.indices.insert(result.indices.end(), pattern.indices.begin() + pattern.start(from),
                          pattern.indices.begin() + pattern.end(from));
    result.offsets.push_back(result.entries());
  }
  return result;
}

// What the members of a batch have in common, and how the descriptor says so.
enum class Sharing { nothing, by_count, by_stride, offsets };

// Appends `member` after a gap, and returns the stride.
template <class T>
Index append_member(std::vector<T>& batch, const std::vector<T>& member, const T& filler) {
  constexpr int gap = 3;
  batch.insert(batch.end(), gap, filler);
  batch.insert(batch.end(), member.begin(), member.end());
  return std::ssize(member) + gap;
}

inline void expect_batch(const TestContext& context, SpmmCase params, Sharing a, Sharing b,
                         const Csr<double>& pattern = ragged_matrix(13, 11)) {
  constexpr int count = 3;
  constexpr std::array names{"nothing", "by count", "by stride", "offsets"};
  params.uses_const_and_null = false;
  const std::string name = name_of(params) + ", batch sharing A " + names[static_cast<int>(a)] +
                           " and B " + names[static_cast<int>(b)];
  run_case(context, name, [&] {
    const SpmmProblem first(params, pattern);
    SpmmProblem all = first;
    ReferenceSums expected = first.expected();
    Index major_stride = 0;
    Index entry_stride = 0;
    Index b_stride = 0;
    Index c_stride = 0;
    for (int k = 1; k < count; ++k) {
      Csr<double> other = with_rows_rotated(pattern, k);
      if (a == Sharing::offsets) {
        other = pattern;
        for (int& index : other.indices) index = (index + k) % other.columns;
      }
      SpmmProblem member(params, other, k);
      if (a == Sharing::nothing) {
        major_stride = append_member<Index>(all.a.major, member.a.major, -9);
      }
      if (a == Sharing::nothing || a == Sharing::offsets) {
        entry_stride = append_member<Index>(all.a.indices, member.a.indices, -9);
        append_member(all.a.values, member.a.values, generic::poison(all.a.type));
      } else {
        member.a = first.a;
      }
      if (b != Sharing::nothing) member.b = first.b;
      if (b == Sharing::nothing)
        b_stride = append_member(all.b.values, member.b.values, not_a_number);
      c_stride = append_member<Number>(all.c.values, member.c.values, 7);
      append_member<ReferenceSum>(expected, member.expected(), {7});
    }
    SpmmOperands operands(context, all);
    if (a != Sharing::by_count) {
      check(params.a.format == Format::coo
                ? hipsparseCooSetStridedBatch(operands.mat_a, count, entry_stride)
                : hipsparseCsrSetStridedBatch(operands.mat_a, count, major_stride, entry_stride));
    }
    if (b != Sharing::by_count)
      check(hipsparseDnMatSetStridedBatch(operands.mat_b, count, b_stride));
    check(hipsparseDnMatSetStridedBatch(operands.mat_c, count, c_stride));
    operands.prepare();
    check(operands.run());
    return operands.holds(expected);
  });
}

inline void expect_changes_after_preprocessing(const TestContext& context, SpmmCase params) {
  params.preprocesses = true;
  const auto pattern = random_matrix(90, 90, [](int row) { return row < 20 ? 70 : row % 3; });
  SpmmProblem problem(params, pattern);
  SpmmOperands operands(context, problem);
  const generic::OutputMatrix arrays(context.queue, problem.a);
  const generic::OutputMatrix other_arrays(context.queue, problem.a);
  const auto expect_after = [&](const char* change, const std::function<void()>& make_change) {
    run_case(context, name_of(params) + ", after " + change, [&] {
      make_change();
      operands.restore_result();
      check(operands.run());
      return operands.holds(problem.expected());
    });
  };
  int seed = 0;
  const auto rewrite = [&](const generic::OutputMatrix& target, int shift) {
    const SpmmProblem other(params, with_rows_rotated(pattern, shift), ++seed);
    problem.a = other.a;
    target.write(other.a);
  };

  operands.mat_a.set_pointers(arrays.pointers());
  operands.prepare();
  const std::size_t bytes = operands.workspace->contents().size();
  auto spare = std::make_unique<GuardedMemory>(context.queue, bytes);
  expect_after("no change", [] {});
  expect_after("new values", [&] { rewrite(arrays, 0); });
  expect_after("overwriting the workspace", [&] { operands.workspace->write(Bytes(bytes, 0x7F)); });
  expect_after("another workspace", [&] { std::swap(operands.workspace, spare); });
  expect_after("the first workspace again", [&] { std::swap(operands.workspace, spare); });
  expect_after("a new pattern, preprocessed", [&] {
    rewrite(arrays, 31);
    operands.preprocess();
  });
  expect_after("a new pattern, and setting the same pointers", [&] {
    rewrite(arrays, 50);
    operands.mat_a.set_pointers(arrays.pointers());
  });
  expect_after("new pointers", [&] {
    operands.preprocess();
    rewrite(other_arrays, 77);
    operands.mat_a.set_pointers(other_arrays.pointers());
  });
  expect_after("another operation", [&] {
    operands.preprocess();
    problem.params.op_a = params.op_a == op_n ? op_t : op_n;
    problem.params.preprocesses = false;
    operands.prepare();
  });
}

// The product has run once. Further runs must give the same bits.
inline void expect_same_bits_again(SpmmOperands& operands) {
  const Numbers first = operands.result();
  for (int run = 0; run < 3; ++run) {
    operands.restore_result();
    check(operands.run());
    EXPECT_TRUE(same(operands.result(), first));
  }
}

}  // namespace clients::products
