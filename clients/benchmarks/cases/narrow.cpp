#include "narrow.hpp"

#include <sparsebridge/cpp/types.hpp>

#include "concurrent.hpp"
#include "generators.hpp"
#include "reference.hpp"

namespace clients::bench {
namespace {

// visit(a value of that real type).
template <class Visit>
auto with_type(Scalar scalar, const Visit& visit) {
  switch (scalar) {
    case Scalar::half: return visit(sparsebridge::Half{});
    case Scalar::bfloat16: return visit(sparsebridge::BFloat16{});
    case Scalar::int8: return visit(std::int8_t{});
    case Scalar::int32: return visit(std::int32_t{});
    case Scalar::real32: return visit(float{});
    default: return visit(double{});
  }
}

Case typed_times_dense(const Request& request, const SparseOperand& a, Scalar input, int columns,
                       cases::Order order) {
  const Scalar output = input == Scalar::int8 ? Scalar::int32 : input;
  const DenseOperand b{a.csr->columns, columns, order == cases::row_major, nullptr};
  const HostArray values = random_values(request.matrix, input, std::size_t{1} * b.rows * columns);
  Case result{.in = a.given, .out = b.result(a.csr->rows), .right = b.result(b.rows)};
  result.right.values = values;
  result.right.scalar = input;
  result.out.values = unwritten(output, result.out.values.size());
  result.out.scalar = output;
  result.is_close = [=](const Computed& c) {
    return is_product(*a.csr, b, reader(input, values.storage().first), reader(output, c.values),
                      rounding_of(output));
  };
  return result;
}

}  // namespace

HostArray random_values(const TestMatrix& matrix, Scalar scalar, std::size_t size) {
  const bool is_integer = scalar == Scalar::int8;
  const int steps = is_integer || scalar == Scalar::bfloat16 ? 128 : 1024;
  const std::string key = scalar_names.at(static_cast<int>(scalar)) + std::to_string(size);
  return with_type(scalar, [&]<class T>(T) {
    return HostArray(matrix.shared(key, [&] {
      std::vector<T> values(size);
      for_each_index(size, [&](std::size_t i) {
        const double whole = std::trunc(steps * Random(size + i).value());
        values[i] = static_cast<T>(is_integer ? whole : whole / steps);
      });
      return values;
    }));
  });
}

HostArray unwritten(Scalar scalar, std::size_t size) {
  return with_type(scalar, [&]<class T>(T) { return HostArray::unwritten<T>(size); });
}

ReadValues reader(Scalar scalar, const void* values) {
  return with_type(scalar, [=]<class T>(T) { return reader_of<T>(values); });
}

std::vector<double> widened(const ReadValues& read, std::size_t size) {
  std::vector<double> values(size);
  read(0, 1, values);
  return values;
}

Rounding rounding_of(Scalar result) {
  if (result == Scalar::half) return {0x1p-23, 0x1p-10};
  if (result == Scalar::bfloat16) return {0x1p-23, 0x1p-7};
  return result == Scalar::real32 ? Rounding{0x1p-23} : Rounding{};
}

SparseOperand in_narrow_csr(const Request& request) {
  const Pattern& pattern = request.matrix.pattern();
  if (pattern.entries() == 0) throw Unsuitable("there are no entries");
  const HostArray values = random_values(request.matrix, request.scalar, pattern.entries());
  const std::string key =
      std::string("CSR of ") + scalar_names.at(static_cast<int>(request.scalar));
  const auto csr = request.matrix.shared(key, [&] {
    const auto exact = widened(reader(request.scalar, values.storage().first), values.size());
    return with_values(pattern, [&](int origin) { return exact[origin - 1]; });
  });
  HostMatrix given = host_matrix(csr);
  given.values = values;
  return {given, csr};
}

SparseOperand narrow_to_transpose(const Request& request) {
  const SparseOperand a = in_narrow_csr(request);
  return {a.given, share(host_csr_to_csc(*a.csr))};
}

Case cases::narrow_times_dense(const Request& request, MakeOperand* make, int columns,
                               Order order) {
  return typed_times_dense(request, make(request), request.scalar, columns, order);
}

Case cases::float_times_doubles(const Request& request) {
  return typed_times_dense(request, in_narrow_csr(request), Scalar::real64, 1, column_major);
}

}  // namespace clients::bench
