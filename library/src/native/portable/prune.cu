// Pruning CSR of any size and value type, and pruning BSR.
#include "native/portable/fallbacks.hpp"
#include "native/primitives/lines.hpp"
#include "native/primitives/marks.cuh"
#include "native/primitives/values.cuh"

namespace sparsebridge::impl {
namespace {

// With the type as a constant, the general test folds down to a few instructions.
template <class T>
struct Exceeds {
  Values values;
  double threshold;

  ON_DEVICE bool operator()(Index place) const {
    if constexpr (std::is_floating_point_v<T>) {
      return fabs(static_cast<double>(static_cast<const T*>(values.data)[place])) > threshold;
    } else {
      constexpr ValueType type = value_type_of<T>;
      return exceeds({values.data, std::is_void_v<T> ? values.type : type}, place, threshold);
    }
  }
};

template <class Body>
void with_test(Values values, double threshold, const Body& body) {
#define TRY_TYPE(P, T) \
  if (values.type == value_type_of<T>) return body(Exceeds<T>{values, threshold});
  FOR_EACH_SCALAR(TRY_TYPE)
#undef TRY_TYPE
  body(Exceeds<void>{values, threshold});
}

void write_kept_offsets(const Device& device, Ranks kept, const Matrix& input,
                        const Matrix& output) {
  for_each(device, input.lines() + 1, [=] ON_DEVICE(Index line) {
    output.offsets.set(line, kept.before(input.start(line)) + output.base);
  });
}

// The values of a block that a thread loads at once, so that the loads overlap.
constexpr Index together = 4;

template <class Test>
struct BlockTest {
  Matrix bsr;
  EdgeBlocks edges;
  Test test;

  // Whether it keeps any value of the block.
  ON_DEVICE bool operator()(Index block) const {
    const Index size = bsr.block.size();
    if (edges.has(block)) return keeps_any_but_padding(block);
    for (Index first = 0;; first += together) {
      int found = 0;
      for (Index k = 0; k < together; ++k)
        found += test(block * size + std::min(first + k, size - 1)) ? 1 : 0;
      if (first + together >= size) return found > 0;
      if (found > 0) return true;
    }
  }

  [[nodiscard]] ON_DEVICE bool keeps_any_but_padding(Index block) const {
    for (Index inner = 0; inner < bsr.block.size(); ++inner) {
      if (test(block * bsr.block.size() + inner) && !is_padding(bsr, block, inner)) return true;
    }
    return false;
  }
};

// It masks the bits, since a CPU would mispredict a branch that half of the values take.
template <class Value>
ON_DEVICE Value zero_unless(bool keeps, Value value) {
  std::array<std::uint64_t, 2> halves{};
  memcpy(halves.data(), &value, sizeof value);
  for (std::uint64_t& half : halves) half &= 0 - static_cast<std::uint64_t>(keeps);
  memcpy(&value, halves.data(), sizeof value);
  return value;
}

template <class Value, class Test>
void copy_blocks(const Device& device, Ranks kept, const BlockTest<Test>& test,
                 const Matrix& output) {
  const auto* const from = static_cast<const Value*>(test.bsr.values.data);
  auto* const to = static_cast<Value*>(output.values.data);
  const Test passes = test.test;
  const Index size = test.bsr.block.size();
  const Indices from_indices = test.bsr.indices;
  const Indices to_indices = output.indices;
  const int shift = output.base - test.bsr.base;
  for_each_2d(device, test.bsr.nnz, divide_up(size, together),
              [=] ON_DEVICE(Index block, Index run) {
                if (!kept.is_marked(block)) return;
                const Index place = kept.before(block);
                const Index first = run * together;
                std::array<Value, together> values{};
                for (Index k = 0; k < together; ++k) {
                  const Index position = block * size + std::min(first + k, size - 1);
                  values[k] = zero_unless(passes(position), from[position]);
                }
                if (run == 0) to_indices.set(place, from_indices[block] + shift);
                for (Index k = 0; k < together; ++k) {
                  if (first + k < size) to[place * size + first + k] = values[k];
                }
              });
}

template <class Body>
void with_block_test(const PruneBsr& op, const Body& body) {
  with_test(op.input.values, op.threshold, [&]<class Test>(Test test) {
    body(BlockTest<Test>{op.input, EdgeBlocks(op.input), test});
  });
}

void write_blocks(const Device& device, Ranks kept, const PruneBsr& op) {
  write_kept_offsets(device, kept, op.input, op.output);
  with_block_test(op, [&]<class T>(const BlockTest<Exceeds<T>>& test) {
    const auto copy_as = [&]<class Value>(Value) {
      copy_blocks<Value>(device, kept, test, op.output);
    };
    if constexpr (std::is_void_v<T>) {
      with_word<Word>(op.input.values.type, copy_as);
    } else {
      copy_as(Word<sizeof(T)>{});
    }
  });
  clear_padding(device, op.output);
}

}  // namespace

void run_portable(const Device& device, const PruneCount& op) {
  const auto kept = carve<Marks>(op.workspace, MarkGrid{1, op.input.nnz});
  const bool is_float = op.input.values.type == value_type_of<float>;
  const double threshold =
      to_complex(op.threshold.address, is_float ? value_type_of<float> : value_type_of<double>)
          .real();
  with_test(op.input.values, threshold, [&](auto test) { kept.mark<4>(device, test); });
  write_kept_offsets(device, kept.ranks(), op.input, op.output);
  write_total(device, kept.total(), op.total);
}

// No vendor takes these matrices, so the count has left its marks.
void run_portable(const Device& device, const PruneFill& op) {
  const Ranks kept = carve<Marks>(op.workspace, MarkGrid{1, op.input.nnz}).ranks();
  for_each(device, op.input.nnz, [=] ON_DEVICE(Index entry) {
    if (!kept.is_marked(entry)) return;
    const Index place = kept.before(entry);
    op.output.indices.set(place, op.input.indices[entry] - op.input.base + op.output.base);
    copy_value(op.output.values, place, op.input.values, entry);
  });
}

PlanFor<PruneBsr> analyse_portable(const Device& device, const PruneBsr& op) {
  Borrowed<Marks> marks(device, MarkGrid{1, op.input.nnz});
  with_block_test(op, [&](const auto& test) { marks.mark(device, test); });
  const Index blocks = marks.read_total(device);
  return make_plan<PruneBsr>(blocks,
                             [kept = std::move(marks)](Context& context, const PruneBsr& now) {
                               write_blocks(context.device, kept.ranks(), now);
                             });
}

}  // namespace sparsebridge::impl
