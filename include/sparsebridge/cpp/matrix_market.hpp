/** @file Matrix Market files on the host, with no Context. docs/files.md is the manual. */
#ifndef SPARSEBRIDGE_CPP_MATRIX_MARKET_HPP
#define SPARSEBRIDGE_CPP_MATRIX_MARKET_HPP

#include <sparsebridge/cpp/detail/matrix_market_entries.hpp>
#include <sparsebridge/cpp/detail/matrix_market_writer.hpp>
#include <sparsebridge/cpp/detail/output_file.hpp>

#include <fstream>

namespace sparsebridge {
namespace detail {

inline std::streambuf& open(std::filebuf& file, const std::filesystem::path& path) {
  if (file.open(path, std::ios::in | std::ios::binary) == nullptr) fail_on_file(path, errno);
  return file;
}

inline std::streambuf& buffer_of(std::istream& stream, const std::string& name) {
  if (!stream) refuse(name + ": the stream has already failed");
  return *stream.rdbuf();
}

// A pipe has none.
inline std::optional<Size> length_of(const std::filesystem::path& path) {
  std::error_code error;
  const auto bytes = static_cast<Size>(std::filesystem::file_size(path, error));
  return error ? std::nullopt : std::optional(bytes);
}

inline void write_text(std::ostream& stream, const std::string& text) {
  if (!stream.write(text.data(), static_cast<std::streamsize>(text.size())).flush()) {
    throw Error(HIPSPARSE_STATUS_EXECUTION_FAILED, "writing to the stream failed");
  }
}

template <class T, class I, class Put>
void write_triplets(const HostCoo<T, I>& matrix, const Put& put) {
  const Layout layout =
      layout_of<T, I>(Format::coo, matrix.rows, matrix.columns, length(matrix.values), matrix.base);
  const HostArray rows = host_array(matrix.row_indices, "row_indices");
  const HostArray columns = host_array(matrix.column_indices, "column_indices");
  validate(layout, rows, columns, {nullptr, layout.size});
  write_entries(layout, rows, columns, matrix.values, put);
}

struct FileAccess;

}  // namespace detail

/** A file whose banner has been read, so that the caller can choose a value type for it. */
class MatrixMarketReader {
 public:
  explicit MatrixMarketReader(const std::filesystem::path& path)
      : text_(detail::open(file_, path), path.string(), detail::length_of(path)),
        header_(detail::read_banner(text_)) {}

  /** From a stream that outlives it. Messages start with `name`. */
  MatrixMarketReader(std::istream& stream, const std::string& name)
      : text_(detail::buffer_of(stream, name), name, std::nullopt),
        header_(detail::read_banner(text_)) {}

  [[nodiscard]] bool is_complex() const { return header_.field == detail::Field::complex; }

  /**
   * The entries in base 0 and in the file's order, with duplicates. A symmetry is expanded, the
   * entries of a pattern are 1, and the zeros of an array file are left out. It can be called once.
   */
  template <class T, class I = std::int32_t>
  [[nodiscard]] HostCoo<T, I> read() {
    return entries<T, I>(/*keeps_array_zeros=*/false);
  }

 private:
  friend struct detail::FileAccess;

  template <class T, class I>
  HostCoo<T, I> entries(bool keeps_array_zeros) {
    static_assert(detail::index_bytes_of<I>() > 0);
    if (std::exchange(was_read_, true)) detail::refuse(text_.name() + ": it was already read");
    return detail::read_entries<T, I>(text_, header_, keeps_array_zeros);
  }

  std::filebuf file_;
  detail::TextReader text_;
  detail::FileHeader header_;
  bool was_read_ = false;
};

/** As MatrixMarketReader::read(). */
template <class T, class I = std::int32_t>
[[nodiscard]] HostCoo<T, I> read_matrix_market(const std::filesystem::path& path) {
  return MatrixMarketReader(path).read<T, I>();
}

/** Validates the triplets, and writes them in their order. If it fails, an older file stays. */
template <class T, class I>
void write_matrix_market(const std::filesystem::path& path, const HostCoo<T, I>& matrix) {
  detail::OutputFile file(path);
  detail::write_triplets(matrix, [&](const std::string& text) { file.write(text); });
  file.commit();
}

template <class T, class I>
void write_matrix_market(std::ostream& stream, const HostCoo<T, I>& matrix) {
  detail::write_triplets(matrix,
                         [&](const std::string& text) { detail::write_text(stream, text); });
}

}  // namespace sparsebridge

#endif
