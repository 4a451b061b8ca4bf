#include "matrix_market.hpp"

#include <sparsebridge/cpp/matrix_market.hpp>

#include <numeric>
#include <sstream>

namespace clients {
namespace {

namespace detail = sparsebridge::detail;

// On the host, since the clients check the library's own assembly against what they read.
template <class T>
Csr<T> assemble(const sparsebridge::HostCoo<T>& coo) {
  std::vector<int> order(coo.values.size());
  std::iota(order.begin(), order.end(), 0);
  const auto precedes = [&](int a, int b) {
    return std::pair(coo.row_indices[a], coo.column_indices[a]) <
           std::pair(coo.row_indices[b], coo.column_indices[b]);
  };
  std::stable_sort(order.begin(), order.end(), precedes);
  Csr<T> matrix{static_cast<int>(coo.rows), static_cast<int>(coo.columns), 0, {}, {}, {}};
  for (std::size_t i = 0; i < order.size(); ++i) {
    const int entry = order[i];
    if (i == 0 || precedes(order[i - 1], entry)) {
      matrix.offsets.resize(coo.row_indices[entry] + 1, matrix.entries());
      matrix.indices.push_back(coo.column_indices[entry]);
      matrix.values.push_back(coo.values[entry]);
    } else {
      matrix.values.back() += coo.values[entry];
    }
  }
  matrix.offsets.resize(coo.rows + 1, matrix.entries());
  return matrix;
}

AnyCsr read_text(sparsebridge::MatrixMarketReader&& reader) {
  if (reader.is_complex()) return assemble(reader.read<std::complex<double>>());
  return assemble(reader.read<double>());
}

template <class T>
std::vector<T> read_array(std::istream& file, std::int64_t count) {
  std::vector<T> array(count);
  if (!file.read(reinterpret_cast<char*>(array.data()), count * std::streamsize{sizeof(T)})) {
    detail::refuse("the file is too short to be binary CSR");
  }
  return array;
}

// Some of these files start with a line and a version number.
void skip_preamble(std::istream& file) {
  constexpr std::string_view preamble = "#rocALUTION binary csr file\n";
  std::string start(preamble.size(), ' ');
  file.read(start.data(), std::ssize(start));
  file.clear();
  file.seekg(start == preamble ? std::ssize(start) + 4 : 0);
}

sparsebridge::HostCoo<double> read_binary(std::istream& file, std::int64_t file_bytes) {
  skip_preamble(file);
  const std::vector<int> sizes = read_array<int>(file, 3);
  const detail::Layout layout = detail::layout_of<double, int>(
      sparsebridge::Format::csr, sizes[0], sizes[1], sizes[2], sparsebridge::Base::zero);
  detail::check_layout(layout);
  const std::int64_t needed = file.tellg() + (4 * layout.major_count() + 12 * layout.size);
  if (needed != file_bytes) {
    detail::refuse("binary CSR of " + std::to_string(layout.rows) + " rows and " +
                   std::to_string(layout.size) + " doubles takes " + std::to_string(needed) +
                   " bytes, but the file has " + std::to_string(file_bytes));
  }
  const std::vector<int> offsets = read_array<int>(file, layout.major_count());
  sparsebridge::HostCoo<double> coo{layout.rows,
                                    layout.columns,
                                    {},
                                    read_array<int>(file, layout.size),
                                    read_array<double>(file, layout.size)};
  detail::validate(layout, detail::host_array(offsets, "offsets"),
                   detail::host_array(coo.column_indices, "columns"),
                   detail::host_array(coo.values, "values"));
  coo.row_indices.reserve(layout.size);
  for (int row = 0; row < layout.rows; ++row) coo.row_indices.resize(offsets[row + 1], row);
  return coo;
}

AnyCsr read_binary(const std::string& path) {
  std::error_code error;
  const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(path, error));
  if (error) detail::fail_on_file(path, error.value());
  std::ifstream file(path, std::ios::binary);
  if (!file) detail::fail_on_file(path, errno);
  try {
    return assemble(read_binary(file, bytes));
  } catch (const sparsebridge::Error& failure) {
    detail::refuse(path + ": " + failure.what());
  }
}

}  // namespace

AnyCsr parse_matrix_market(std::string_view text, const std::string& name) {
  std::istringstream stream{std::string(text)};
  return read_text({stream, name});
}

AnyCsr read_matrix_market(const std::string& path) {
  const std::string name = detail::lower_case(path);
  if (name.ends_with(".bin") || name.ends_with(".csr")) return read_binary(path);
  return read_text(sparsebridge::MatrixMarketReader(path));
}

}  // namespace clients
