// A row's level is one more than the highest among the rows that its terms name, so the rows of a
// level can be taken at once.
#pragma once

#include "core/workspace.hpp"
#include "native/gpu/solvers/triangle.cuh"

namespace sparsebridge::impl {

struct LevelSummary {
  int count;
  int most_terms;  // In one row.
};

// Writes each row's level, counted from 1. It waits.
LevelSummary find_levels(const Device& device, const TriangleView& triangle, int* levels);

// Writes the rows in the order of their keys, which lie below `key_count`, and where each key
// starts.
void order_by_key(const Device& device, int rows, int* keys, int key_count, int* order,
                  int* starts);

}  // namespace sparsebridge::impl
