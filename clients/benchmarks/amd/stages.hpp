// One generic routine of rocSPARSE does every stage of its operation. Here, step(...) calls such a
// routine, and is given its last arguments.
#pragma once

#include "rocsparse.hpp"

#include "calls/arithmetic.hpp"

#define STAGES(name)                                                         \
  rocsparse_##name##_stage_buffer_size, rocsparse_##name##_stage_preprocess, \
      rocsparse_##name##_stage_compute

namespace clients::bench::vendor {

// It is never 0, since some versions take a call with a null buffer for a size query.
std::size_t buffer_size(const auto& step, auto... stage) {
  std::size_t bytes = 0;
  step(stage..., &bytes, nullptr);
  return std::max<std::size_t>(bytes, 1);
}

auto with_buffer(const auto& step, std::size_t bytes, auto... stage) {
  return [=](void* buffer) {
    std::size_t size = bytes;
    return step(stage..., &size, buffer);
  };
}

// For a routine that has no argument for the stage.
Call sized_by_null_buffer(const auto& step) {
  const std::size_t bytes = buffer_size(step);
  return {with_buffer(step, bytes), bytes};
}

Call in_stages(const auto& step, auto size, auto preprocess, auto compute) {
  const std::size_t bytes = buffer_size(step, size);
  return {with_buffer(step, bytes, compute), bytes, with_buffer(step, bytes, preprocess)};
}

}  // namespace clients::bench::vendor
