// A matrix with its rows and columns in random order.
#pragma once

#include "matrix_market.hpp"

namespace clients::bench {

// P A P^T, or P A Q^T if A is not square, with sorted rows. P and Q depend only on A's shape.
AnyCsr permuted(const AnyCsr& matrix);

}  // namespace clients::bench
