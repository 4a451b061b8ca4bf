// A GPU's way of running a kernel, on the CPU: a fiber for each thread, one block at a time.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

namespace simt {

inline constexpr int most_lanes = 64;
inline constexpr int most_threads = 1024;

struct Coordinate {
  unsigned x;
};

// Of the thread that is running.
struct Position {
  Coordinate thread;
  Coordinate block;
  Coordinate grid;
};
extern Position position;

enum class Stop { ballot, shuffle, wave_barrier, block_barrier, finished };

// What the lanes of a wavefront brought to the operation at which they met.
struct Meeting {
  std::array<std::uint64_t, most_lanes> values;
  std::uint64_t votes;  // A bit for each value that is not 0.
  bool in_block;        // After a block barrier: whether any thread's value was not 0.
};

// Suspends the thread until its whole wavefront, or for a block barrier its block, has come.
const Meeting& meet(Stop stop, std::uint64_t value = 0);

// Returns when the grid has finished. Aborts if threads that must meet do not.
void run_grid(unsigned blocks, unsigned threads, int wavefront,
              const std::function<void()>& kernel);

}  // namespace simt
