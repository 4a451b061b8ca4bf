// Splitting work among OpenMP threads. No result depends on how many there are.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>

#include "core/matrix.hpp"
#include "hip_host/team.hpp"

namespace sparsebridge::impl {

// A value as bytes, which any array may be read as, at any alignment.
template <int Width>
using Word = std::array<std::byte, Width>;

template <class T>
struct RangeOf {
  T first;
  T last;
};
using Range = RangeOf<int>;

// Starts array[index] on its way to the cache. The index may be past the end. GCC drops the call of
// a function that only prefetches, so each such function has to be inlined first.
[[gnu::always_inline]] inline void prefetch(const void* array, Index index, std::size_t width) {
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(array) + index * width;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not leave its array.
  __builtin_prefetch(reinterpret_cast<const void*>(address));
}

template <class T>
[[gnu::always_inline]] inline void prefetch(const T* array, Index index) {
  prefetch(array, index, sizeof(T));
}

inline constexpr int most_parts = 256;

// Parts are big enough to be worth a thread, and numerous enough to even out.
inline int part_count(std::int64_t work) {
  constexpr std::int64_t smallest_part = 1 << 15;
  return static_cast<int>(std::clamp<std::int64_t>(work / smallest_part, 1, most_parts));
}

template <class T>
RangeOf<T> part_of(T count, int part, int parts) {
  return {static_cast<T>(Index{count} * part / parts),
          static_cast<T>(Index{count} * (part + 1) / parts)};
}

// Calls body(part) for each part, and carries an exception out of the parallel region. The parts
// are together worth starting `busy_threads` for.
template <class Body>
void for_each_part(int parts, int busy_threads, const Body& body) {
  if (parts == 1) return body(0);
  std::atomic<int> next = 0;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
  on_team(std::min(parts, busy_threads), [&](Member) {
    for (int part = next++; part < parts; part = next++) {
      try {
        body(part);
      } catch (...) {
        if (!has_failed.exchange(true)) failure = std::current_exception();
      }
    }
  });
  if (failure) std::rethrow_exception(failure);
}

// For parts that are each worth a thread.
template <class Body>
void for_each_part(int parts, const Body& body) {
  for_each_part(parts, parts, body);
}

// Calls body(range) on ranges that cover [0, count). Each index costs about `cost` elements of
// work.
template <class T, class Body>
void for_each_range(T count, const Body& body, Index cost = 1) {
  const int parts = part_count(count * cost);
  for_each_part(parts, [&](int part) { body(part_of(count, part, parts)); });
}

// Calls body(range) on ranges of [0, rows) with about equal work. work_before(row) never falls.
template <class T, class Work, class Body>
void for_each_balanced_range(T rows, const Work& work_before, const Body& body) {
  const std::int64_t work = work_before(rows);
  const int parts = part_count(work);
  const auto first_row = [&](int part) {
    if (part == parts) return rows;
    return static_cast<T>(first_where(
        rows, [&](Index row) { return work_before(static_cast<T>(row)) >= work / parts * part; }));
  };
  for_each_part(parts, [&](int part) { body(RangeOf<T>{first_row(part), first_row(part + 1)}); });
}

// The same for the rows of a compressed matrix, each of whose entries costs `entry_cost`.
template <class Offsets, class Body>
void for_each_row_range(Offsets offsets, int rows, std::int64_t entry_cost, const Body& body) {
  for_each_balanced_range(
      rows, [&](int row) { return row + (offsets[row] - offsets[0]) * entry_cost; }, body);
}

}  // namespace sparsebridge::impl
