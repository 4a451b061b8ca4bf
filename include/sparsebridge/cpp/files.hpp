/** @file Matrix Market files to and from the device. docs/files.md is the manual. */
#ifndef SPARSEBRIDGE_CPP_FILES_HPP
#define SPARSEBRIDGE_CPP_FILES_HPP

#include <sparsebridge/cpp/build.hpp>
#include <sparsebridge/cpp/detail/matrix_market_sums.hpp>
#include <sparsebridge/cpp/matrix_market.hpp>
#include <sparsebridge/cpp/operations.hpp>

namespace sparsebridge {
namespace detail {

struct FileAccess {
  template <Format F, class T, class I>
  static Owning<F, T, I> read(const Context& context, const std::filesystem::path& path) {
    MatrixMarketReader reader(path);
    // A dense result has a place for -0.
    const HostCoo<T, I> host = reader.entries<T, I>(/*keeps_array_zeros=*/F == Format::dense);
    Stored triplets = Access::stored(to_device(context, host));
    triplets.is_tidy = triplets.is_tidy || reader.header_.is_array;
    const Layout target = F == Format::dense
                              ? dense_layout_of<T>(host.rows, host.columns, Order::column_major)
                              : reformatted(triplets, F);
    const Stored matrix = assemble(triplets, target, Combine::sum);
    if constexpr (!std::is_same_v<T, bool>) {
      if (!triplets.is_tidy && matrix.size != triplets.size) require_sums_fit(path.string(), host);
    }
    return Access::typed<Owning<F, T, I>>(matrix);
  }
};

template <Format F, class T, class I, class Put>
void write_operand(const Operand<F, T, I>& operand, const Put& put) {
  Stored matrix = Access::stored(operand);
  if (matrix.format != Format::dense && matrix.format != Format::coo) {
    matrix = convert(matrix, reformatted(matrix, Format::coo));
  }
  if (is_vector(F)) matrix = transposed_view(matrix);
  if (is_dense(F) && (!matrix.is_by_column() || matrix.leading != matrix.rows)) {
    matrix = convert(matrix, dense_layout_of<T>(matrix.rows, matrix.columns, Order::column_major));
  }
  const Downloaded<T, I> arrays(matrix);
  const HostArray rows = host_array(arrays.major, "row_indices");
  const HostArray columns = host_array(arrays.indices, "column_indices");
  validate(matrix, rows, columns, {nullptr, length(arrays.values)});
  write_entries(matrix, rows, columns, arrays.values, put);
}

}  // namespace detail

/** Sorted CSR in base 0, with duplicates summed. Otherwise as MatrixMarketReader::read(). */
template <class T, class I = std::int32_t>
[[nodiscard]] Csr<T, I> read_matrix_market(const Context& context,
                                           const std::filesystem::path& path) {
  return detail::FileAccess::read<Format::csr, T, I>(context, path);
}

/** Any file as a column-major dense matrix, in which the -0 of an array file keeps its sign. */
template <class T>
[[nodiscard]] Dense<T> read_dense_matrix_market(const Context& context,
                                                const std::filesystem::path& path) {
  return detail::FileAccess::read<Format::dense, T, std::int32_t>(context, path);
}

/**
 * Writes what is dense as an array file, and what is sparse as coordinates, with its stored zeros
 * and duplicates. A vector is one column. If it fails, an older file stays.
 */
template <Format F, class T, class I>
void write_matrix_market(const std::filesystem::path& path, const Operand<F, T, I>& operand) {
  detail::OutputFile file(path);
  detail::write_operand(operand, [&](const std::string& text) { file.write(text); });
  file.commit();
}

template <Format F, class T, class I>
void write_matrix_market(std::ostream& stream, const Operand<F, T, I>& operand) {
  detail::write_operand(operand,
                        [&](const std::string& text) { detail::write_text(stream, text); });
}

}  // namespace sparsebridge

#endif
