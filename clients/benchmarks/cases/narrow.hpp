// Operands of types other than double, and the cases that multiply them.
#pragma once

#include "residuals.hpp"

namespace clients::bench {

// Integers for int8, and otherwise multiples of 2^-10 in (-1, 1), or 2^-7 for bfloat16, which the
// type holds exactly.
HostArray random_values(const TestMatrix& matrix, Scalar scalar, std::size_t size);

// Room for a result of that type.
HostArray unwritten(Scalar scalar, std::size_t size);

// Values of that type, where they lie. Copies as doubles would take many gigabytes.
ReadValues reader(Scalar scalar, const void* values);
std::vector<double> widened(const ReadValues& read, std::size_t size);

// Of a result of that type. 16-bit floats are added in float.
Rounding rounding_of(Scalar result);

// The test matrix's pattern, with random values of the request's type.
MakeOperand in_narrow_csr;
// The same, checked as its transpose.
MakeOperand narrow_to_transpose;

namespace cases {
// A and B have the request's type. The result of int8 is int32.
Case narrow_times_dense(const Request& request, MakeOperand* make, int columns = 1,
                        Order order = column_major);
MakeCase float_times_doubles;
// In sampled.cpp.
Case sddmm(const Request& request, int depth);
MakeCase sddmm_bsr;
}  // namespace cases

}  // namespace clients::bench
