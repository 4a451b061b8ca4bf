#include "matrix_market.hpp"

#include <cctype>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <limits>
#include <sstream>
#include <system_error>
#include <tuple>

#include "line_reader.hpp"

namespace clients {
namespace {

// One less than an int holds, so that base 1 fits too.
constexpr std::int64_t largest_size = std::numeric_limits<int>::max() - 1;

enum class Layout { coordinate, array };
enum class Field { real, complex, pattern };
enum class Symmetry { general, symmetric, skew, hermitian };

struct Header {
  Layout layout;
  Field field;
  Symmetry symmetry;
  int rows = 0;
  int columns = 0;
  std::int64_t lines = 0;
};

std::string lower_case(std::string_view word) {
  std::string lower(word);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

template <class Choice>
Choice keyword(LineReader& reader, const char* what,
               std::initializer_list<std::pair<const char*, Choice>> choices) {
  const std::string found = lower_case(reader.word(what));
  std::string known;
  for (const auto& [name, choice] : choices) {
    if (found == name) return choice;
    known += (known.empty() ? "" : ", ") + std::string(name);
  }
  reader.fail(std::string("the ") + what + " " + LineReader::quote(found) +
              " is not one of: " + known);
}

bool next_data_line(LineReader& reader) {
  while (reader.next_line()) {
    if (!reader.rest_of_line().starts_with('%')) return true;
  }
  return false;
}

void end_line(LineReader& reader, const char* after) {
  const std::string_view rest = reader.rest_of_line();
  if (!rest.empty() && !rest.starts_with('%')) {
    reader.fail("unexpected " + LineReader::quote(rest) + " after " + after);
  }
}

int bounded(LineReader& reader, const char* what, std::int64_t lowest, std::int64_t highest) {
  const auto value = reader.number<std::int64_t>(what);
  if (value < lowest || value > highest) {
    reader.fail(std::string("the ") + what + " " + std::to_string(value) + " is not from " +
                std::to_string(lowest) + " to " + std::to_string(highest));
  }
  return static_cast<int>(value);
}

Header read_banner(LineReader& reader) {
  const std::string first = lower_case(reader.word("banner"));
  if (first != "%%matrixmarket" && first != "%matrixmarket") {
    reader.fail(
        "not a Matrix Market file: it must start with %%MatrixMarket, as ASCII or UTF-8 text that "
        "is not compressed");
  }
  keyword<bool>(reader, "object", {{"matrix", true}});
  const Header header{
      keyword<Layout>(reader, "format",
                      {{"coordinate", Layout::coordinate}, {"array", Layout::array}}),
      keyword<Field>(reader, "field",
                     {{"real", Field::real},
                      {"double", Field::real},
                      {"integer", Field::real},
                      {"complex", Field::complex},
                      {"pattern", Field::pattern}}),
      keyword<Symmetry>(reader, "symmetry",
                        {{"general", Symmetry::general},
                         {"symmetric", Symmetry::symmetric},
                         {"skew-symmetric", Symmetry::skew},
                         {"hermitian", Symmetry::hermitian}})};
  end_line(reader, "the banner");
  if (header.layout == Layout::array && header.field == Field::pattern) {
    reader.fail("an array file cannot be a pattern");
  }
  return header;
}

std::int64_t values_in_array(const Header& header) {
  const std::int64_t rows = header.rows;
  if (header.symmetry == Symmetry::general) return rows * header.columns;
  return rows * (header.symmetry == Symmetry::skew ? rows - 1 : rows + 1) / 2;
}

Header read_header(LineReader& reader) {
  Header header = read_banner(reader);
  if (!next_data_line(reader)) reader.fail("the file ends before the line that gives the size");
  header.rows = bounded(reader, "number of rows", 0, largest_size);
  header.columns = bounded(reader, "number of columns", 0, largest_size);
  header.lines = header.layout == Layout::array
                     ? values_in_array(header)
                     : bounded(reader, "number of entries", 0, largest_size);
  end_line(reader, "the size");
  if (header.symmetry != Symmetry::general && header.rows != header.columns) {
    reader.fail("a matrix with a symmetry must be square");
  }
  // A line takes at least a digit and a line end. Checked before anything is allocated.
  if (header.lines > static_cast<std::int64_t>(reader.bytes_left() + 1) / 2) {
    reader.fail("the size line promises " + std::to_string(header.lines) +
                " entries, but the file is too short to hold them");
  }
  return header;
}

template <class T>
struct Entry {
  int row;
  int column;
  T value;
  bool is_mirrored;
};

template <class T>
T read_value(LineReader& reader, Field field) {
  if constexpr (is_complex<T>) {
    return {reader.number<double>("real part"), reader.number<double>("imaginary part")};
  } else {
    return field == Field::pattern ? 1 : reader.number<double>("value");
  }
}

template <class T>
T mirror(T value, Symmetry symmetry) {
  if constexpr (is_complex<T>) {
    if (symmetry == Symmetry::hermitian) return std::conj(value);
  }
  return symmetry == Symmetry::skew ? -value : value;
}

// An array file goes down each column, from the top or from the diagonal.
int first_array_row(Symmetry symmetry, int column) {
  if (symmetry == Symmetry::general) return 0;
  return symmetry == Symmetry::skew ? column + 1 : column;
}

template <class T>
std::vector<Entry<T>> read_entries(LineReader& reader, const Header& header) {
  std::vector<Entry<T>> entries;
  int row = first_array_row(header.symmetry, 0) - 1;
  int column = 0;
  for (std::int64_t line = 0; line < header.lines; ++line) {
    if (!next_data_line(reader)) {
      reader.fail("the file ends after " + std::to_string(line) + " of its " +
                  std::to_string(header.lines) + " entries");
    }
    if (header.layout == Layout::coordinate) {
      row = bounded(reader, "row", 1, header.rows) - 1;
      column = bounded(reader, "column", 1, header.columns) - 1;
    } else if (++row == header.rows) {
      row = first_array_row(header.symmetry, ++column);
    }
    const T value = read_value<T>(reader, header.field);
    end_line(reader, "the entry");
    if (header.layout == Layout::array && value == T{}) continue;
    entries.push_back({row, column, value, false});
    if (header.symmetry != Symmetry::general && row != column) {
      entries.push_back({column, row, mirror(value, header.symmetry), true});
    }
  }
  if (next_data_line(reader)) {
    reader.fail("there are more entries than the " + std::to_string(header.lines) +
                " of the size line");
  }
  if (std::ssize(entries) > largest_size) {
    reader.fail("the matrix has more entries than 32-bit indices can count");
  }
  return entries;
}

template <class T>
Csr<T> assemble(const Header& header, std::vector<Entry<T>> entries, const std::string& name) {
  const auto precedes = [](const Entry<T>& a, const Entry<T>& b) {
    return std::tie(a.row, a.column) < std::tie(b.row, b.column);
  };
  std::stable_sort(entries.begin(), entries.end(), precedes);
  Csr<T> matrix{header.rows, header.columns, 0, {}, {}, {}};
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry<T>& entry = entries[i];
    if (i == 0 || precedes(entries[i - 1], entry)) {
      matrix.offsets.resize(entry.row + 1, matrix.entries());
      matrix.indices.push_back(entry.column);
      matrix.values.push_back(entry.value);
    } else if (entries[i - 1].is_mirrored == entry.is_mirrored) {
      matrix.values.back() += entry.value;
    } else {
      // Summing would double every value of a file that was written whole.
      throw std::runtime_error(
          name + ": entry (" + std::to_string(entry.row + 1) + ", " +
          std::to_string(entry.column + 1) +
          ") is stored in both triangles: keep one, or make the symmetry general");
    }
  }
  matrix.offsets.resize(header.rows + 1, matrix.entries());
  return matrix;
}

}  // namespace

AnyCsr parse_matrix_market(std::string_view text, const std::string& name) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  LineReader reader(text, name);
  if (!reader.next_line()) throw std::runtime_error(name + ": the file is empty");
  const Header header = read_header(reader);
  if (header.field == Field::complex) {
    return assemble(header, read_entries<std::complex<double>>(reader, header), name);
  }
  return assemble(header, read_entries<double>(reader, header), name);
}

AnyCsr read_matrix_market(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), path);
  if (std::filesystem::is_directory(path)) {
    throw std::system_error(EISDIR, std::generic_category(), path);
  }
  std::ostringstream text;
  text << file.rdbuf();
  return parse_matrix_market(text.view(), path);
}

}  // namespace clients
