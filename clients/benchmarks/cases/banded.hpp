// Tridiagonal and pentadiagonal systems, with an unknown for every four entries of the test matrix.
#pragma once

#include "case.hpp"

namespace clients::bench::cases {

enum class Systems {
  one_long,
  one_matrix,  // Of 512 rows, with many right-hand sides.
  strided,     // Of 256 rows each, unless `rows` is given.
  interleaved  // Of 64 rows each, unless `rows` is given.
};

// The input's values are the diagonals, from the lowest on. Its columns count the right-hand sides,
// and its nnz the unknowns. The matrices are diagonally dominant, for the solves that do not pivot.
Case banded(const Request& request, Systems systems, int diagonals = 3,
            std::optional<int> rows = std::nullopt);

}  // namespace clients::bench::cases
