// Matrices of about a given number of entries.
#pragma once

#include <optional>
#include <string>

#include "matrix_market.hpp"

namespace clients::bench {

// Both throw std::overflow_error, before they allocate, if the result would outgrow an int.

// One of the seven large families, with rows like those at its own size. Absent for any other name.
std::optional<Csr<double>> family_of_size(const std::string& name, int entries);

// Copies along the diagonal: as many as fit in that many entries, and at least one.
AnyCsr repeated(const AnyCsr& matrix, int entries);

}  // namespace clients::bench
