#include <malloc.h>

#include <atomic>
#include <barrier>
#include <thread>

#include "host/work.hpp"

namespace clients::host {
namespace {

TEST(HostThreads, ASmallTransposeStartsFewUnderALimit) {
  in_new_process(64, [] {
    leave_room(400 * megabyte);
    expect_transpose(30'000);
    EXPECT_EQ(thread_ids().size(), 1U);
    expect_transpose(100'000);
    EXPECT_EQ(thread_ids().size(), 3U);
  });
}

TEST(HostThreads, ASmallCopyStartsFew) {
  in_new_process(64, [] {
    expect_copy(6 * megabyte);
    EXPECT_EQ(thread_ids().size(), 2U);
  });
}

TEST(HostThreads, ASmallSolveStartsFew) {
  in_new_process(64, [] {
    expect_solve(3, 10'001);
    EXPECT_LE(thread_ids().size(), 3U);
  });
}

TEST(HostThreads, ALargeCallStartsAll) {
  in_new_process(16, [] {
    expect_transpose(600'000);
    EXPECT_EQ(thread_ids().size(), 16U);
  });
}

// Threads skip the bands of a stencil, but share each band of the scattered matrix.
TEST(HostThreads, ATransposedProductHasTheSameBitsOnAnyNumber) {
  in_new_process(7, [] {
    const sparsebridge::Context context;
    for (const Csr<double>& csr : {stencil_matrix(45, false, 1),
                                   random_matrix(9000, 7000, [](int row) { return row % 80; })}) {
      const std::vector<double> x(csr.values.begin(), csr.values.begin() + csr.rows);
      std::vector<double> expected(csr.columns);
      std::vector<double> found(csr.columns, 7);
      for (int row = 0; row < csr.rows; ++row) {
        for (int k = csr.start(row); k < csr.end(row); ++k)
          expected[csr.indices[k]] += csr.values[k] * x[row];
      }
      const double one = 1;
      const double zero = 0;
      check(hipsparseDcsrmv(context.handle(), op_t, csr.rows, csr.columns, csr.entries(), &one,
                            Descriptor(0), csr.values.data(), csr.offsets.data(),
                            csr.indices.data(), x.data(), &zero, found.data()));
      EXPECT_TRUE(same(found, expected));
    }
    EXPECT_EQ(thread_ids().size(), 7U);
  });
}

// It has work for 64 threads.
void expect_threads_under_a_limit(const char* stack_size, std::size_t least, std::size_t most) {
  const auto body = [&] {
    mallopt(M_ARENA_MAX, 1);  // Or each thread of LLVM's runtime would reserve 64 MB.
    constexpr int count = 2'200'000;
    const sparsebridge::Context context;
    const std::vector<std::int8_t> sevens(count, 7);
    const std::vector<int> columns = host_identity(count);
    leave_room(400 * megabyte);
    const auto lower = transpose(from_diagonal(context, sevens, 1));
    EXPECT_GE(thread_ids().size(), least);
    EXPECT_LE(thread_ids().size(), most);
    EXPECT_TRUE(std::equal(columns.begin(), columns.end(), lower.column_indices()));
    EXPECT_TRUE(std::equal(sevens.begin(), sevens.end(), lower.values()));
  };
  in_new_process(64, body, stack_size);
}

// Their stacks take at most half of the room.
TEST(HostThreads, ALargeCallStartsThoseThatFitALimit) {
  expect_threads_under_a_limit("256K", 64, 64);
  expect_threads_under_a_limit("8M", 12, 25);
  expect_threads_under_a_limit("32768", 3, 7);
  expect_threads_under_a_limit(" 1 g", 1, 1);
}

// Each copy has work for 8 threads, and there is room for the stacks of two such teams.
void copy_on_many_threads_at_once() {
  const std::vector<char> from(32 * megabyte, 7);
  std::vector targets(8, std::vector<char>(from.size()));
  leave_room(600 * megabyte);
  std::barrier together(std::ssize(targets));
  std::vector<std::jthread> threads;
  threads.reserve(targets.size());
  for (std::vector<char>& to : targets) {
    threads.emplace_back([&] {
      together.arrive_and_wait();
      check(hipMemcpy(to.data(), from.data(), from.size(), hipMemcpyHostToHost));
      together.arrive_and_wait();
    });
  }
  threads.clear();
  for (const std::vector<char>& to : targets) EXPECT_TRUE(to == from);
}

TEST(HostThreads, TeamsThatGrowAtOnceShareTheRoom) {
  const auto body = [] {
    mallopt(M_ARENA_MAX, 1);
    for (int round = 0; round < 4; ++round) in_fork(copy_on_many_threads_at_once);
  };
  in_new_process(64, body, "32M");
}

TEST(HostThreads, AreKeptThroughCallsOfAnySize) {
  in_new_process(64, [] {
    expect_transpose(600'000);
    const std::set<int> before = thread_ids();
    for (const int entries : {100'000, 600'000, 30'000, 300'000}) expect_transpose(entries);
    expect_copy(6 * megabyte);
    expect_solve(3, 10'001);
    expect_transpose(600'000);
    EXPECT_EQ(thread_ids(), before);
  });
}

TEST(HostThreads, TheProgramsOwnAreKept) {
  in_new_process(16, [] {
    in_own_region([] {});
    const std::set<int> before = thread_ids();
    expect_transpose(100'000);
    in_own_region([] {});
    EXPECT_EQ(thread_ids(), before);
  });
}

// The calls have different numbers of levels, so no barrier of theirs may be the program's.
TEST(HostThreads, CallsWorkInsideTheProgramsRegion) {
  in_new_process(4, [] {
    std::atomic<int> levels = 3;
    in_own_region([&] { expect_solve(levels++, 10'001); });
    EXPECT_EQ(thread_ids().size(), 4U);
  });
}

TEST(HostThreads, TheirNumberChangesNoBit) {
  in_new_process(64, [] {
    const Csr<double> csr = random_matrix(40'000, 40'000, [](int row) { return row % 16; });
    const auto results = [&] {
      const sparsebridge::Context context;
      const auto a =
          to_device(context, sparsebridge::HostCsr<double>{csr.rows, csr.columns, csr.offsets,
                                                           csr.indices, csr.values});
      const auto x = a * sparsebridge::make_vector(context, csr.columns, 0.1);
      const auto y = transposed_view(a) * x;
      sparsebridge::TriangularSolver solver(a, sparsebridge::Triangle::lower,
                                            sparsebridge::Diagonal::unit);
      return std::vector{to_host(y), to_host(solver.solve(y)), std::vector{dot(x, y)},
                         to_host(a * a).values};
    };
    set_threads(1);
    const auto expected = results();
    const auto expect_same_on = [&](int threads) {
      set_threads(threads);
      const auto found = results();
      for (std::size_t i = 0; i < found.size(); ++i) EXPECT_TRUE(same(found[i], expected[i])) << i;
    };
    for (const int threads : {2, 5, 64, 3}) expect_same_on(threads);
  });
}

}  // namespace
}  // namespace clients::host
