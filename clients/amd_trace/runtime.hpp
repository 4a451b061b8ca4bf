// A stand-in for the HIP runtime: two made-up gfx90a whose memory is the host's, and on which no
// kernel runs.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace amd_trace {

struct Runtime {
  // What new memory is filled with, and so what is read back in place of a kernel's result.
  std::uint64_t unwritten = 0;
  std::map<const void*, std::vector<std::uint64_t>> allocations;
  bool notes_launches = true;
  std::set<hipStream_t> launch_streams;
  // The return addresses on the stack at each look for an error, which every adapter takes.
  std::set<const void*> callers;
  int device = 0;
  // Such as "free on 1", with the device that was current.
  std::vector<std::string> waits_and_releases;
  // The calls that would make the host wait, and those that take memory in the order of a stream.
  std::set<std::string> waits;
  std::set<std::string> pool_allocations;
  bool is_capturing = false;
  // As in ROCm 7, an error stays until it is read.
  static inline thread_local hipError_t last_error = hipSuccess;
  hipError_t launch_result = hipSuccess;
  // What rocSPARSE is made to give as its version, unless it is 0.
  int rocsparse_version = 0;

  void* allocate(std::size_t bytes);
  // The start of the allocation that holds `address`, or null.
  [[nodiscard]] const void* allocation_of(const void* address) const;
};

Runtime& runtime();

}  // namespace amd_trace
