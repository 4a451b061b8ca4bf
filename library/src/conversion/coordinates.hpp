#pragma once

#include "core/device.hpp"

namespace sparsebridge::impl {

// From sorted row indices to offsets.
struct CompressRows {
  int rows;
  int entries;
  int base;
  const int* row_indices;
  int* offsets;
};

// From offsets to row indices.
struct ExpandRows {
  int rows;
  int entries;
  int base;
  const int* offsets;
  int* row_indices;
};

void run(const Device& device, const CompressRows& op);
void run(const Device& device, const ExpandRows& op);

}  // namespace sparsebridge::impl
