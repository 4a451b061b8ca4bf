// Matrix files as the clients hold them: Matrix Market, and the binary CSR of ROCm's test matrices.
#pragma once

#include <complex>
#include <string>
#include <string_view>
#include <variant>

#include "matrix.hpp"

namespace clients {

using AnyCsr = std::variant<Csr<double>, Csr<std::complex<double>>>;

// The matrix in base 0 with sorted rows: symmetry expanded, duplicates summed, pattern entries 1,
// and the zeros of an array file dropped. A name that ends in .bin or .csr is binary CSR. Throws
// std::runtime_error with one line that names the file, the place and the cause.
AnyCsr read_matrix_market(const std::string& path);
AnyCsr parse_matrix_market(std::string_view text, const std::string& name);

}  // namespace clients
