#include "files/routes_file.hpp"

#include <bitset>
#include <fstream>
#include <sstream>

#include "files/file_error.hpp"
#include "files/text_reader.hpp"

namespace sparsebridge::impl::files {
namespace {

constexpr int routes_version = 1;
constexpr std::size_t largest_routes_file = std::size_t{64} << 10;

std::string text_of_routes(const std::string& path) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (error) fail_on_file(path, error.value());
  if (is_directory(status)) fail_on_file(path, EISDIR);
  // Opening a pipe may block, and only the first handle would find anything in it.
  if (!is_regular_file(status)) refuse(path + ": it is not a regular file");
  std::ifstream file(path, std::ios::binary);
  if (!file) fail_on_file(path, errno);
  std::string text(largest_routes_file + 1, '\0');
  text.resize(file.read(text.data(), std::ssize(text)).gcount());
  if (file.bad()) fail_on_file(path, errno);
  if (text.size() > largest_routes_file) {
    refuse(path + ": it is over 64 KiB, so it is not a file of routes");
  }
  if (text.find('\0') != std::string::npos) {
    refuse(path + ": it has NUL bytes, so it is UTF-16 or not text: save it as UTF-8");
  }
  return text;
}

// The lines keep their numbers.
std::string without_comments(std::string text) {
  for (std::size_t start = 0; (start = text.find('#', start)) != std::string::npos;) {
    const std::size_t length = std::min(text.find_first_of("\r\n", start), text.size()) - start;
    text.replace(start, length, length, ' ');
  }
  return text;
}

// TextReader's own advice about a comma is meant for the values of a matrix.
std::string_view routes_word(TextReader& text, const char* what) {
  if (text.peek_word().find(',') != std::string_view::npos) {
    text.fail("there is a comma: put blanks between words, and only digits in a number");
  }
  return text.word(what);
}

Index positive_number(TextReader& text, const char* what) {
  const std::string_view word = routes_word(text, what);
  Index number = 0;
  if (std::from_chars(word.begin(), word.end(), number).ptr != word.end() || number < 1) {
    text.refuse_word(what, "is not a whole number from 1 to 2^63 - 1");
  }
  return number;
}

void require_line_end(TextReader& text, const char* after) {
  if (!text.peek_word().empty()) text.refuse_rest(after);
}

void read_routes_version(TextReader& text) {
  if (!text.next_line()) refuse(text.name() + ": it is empty, or has only comments");
  if (text.word("format") != "sparsebridge-routes") {
    text.fail("this is not a file of routes, which starts with \"sparsebridge-routes 1\"");
  }
  if (const Index version = positive_number(text, "version"); version > routes_version) {
    text.fail("version " + std::to_string(version) +
              " needs a newer sparsebridge: this one reads " + std::to_string(routes_version));
  }
  require_line_end(text, "the version");
}

// The host has no route to choose, so any file suits it.
void read_routes_backend(TextReader& text) {
  if (!text.next_line() || routes_word(text, "backend") != "backend") {
    text.fail("\"backend amd\" or \"backend nvidia\" must follow the version");
  }
  const std::string name(routes_word(text, "backend"));
  if (name != "amd" && name != "nvidia") text.refuse_word("backend", "is not amd or nvidia");
  const std::string own = sparsebridgeGetBackendName(backend);
  if (backend != SPARSEBRIDGE_BACKEND_HOST && name != own) {
    text.fail("the routes are for the " + name + " backend, but this library's is " + own);
  }
  require_line_end(text, "the backend");
}

RouteRule read_route_rule(TextReader& text) {
  const std::string_view route = routes_word(text, "route");
  if (route != "vendor" && route != "native") text.refuse_word("route", "is not vendor or native");
  RouteRule rule{.is_vendor = route == "vendor"};
  if (text.peek_word() == "from") {
    text.word("from");
    rule.from = positive_number(text, "size");
  }
  require_line_end(text, rule.from == 0 ? "the route" : "the size");
  return rule;
}

}  // namespace

Policy read_routes(const std::string& path) {
  std::stringbuf source(without_comments(text_of_routes(path)));
  TextReader text(source, path, std::nullopt);
  read_routes_version(text);
  read_routes_backend(text);
  Policy policy = built_in_policy;
  std::bitset<operation_names.size()> seen;
  while (text.next_line()) {
    const std::size_t position = position_of_operation(routes_word(text, "operation"));
    if (position == operation_names.size()) {
      text.refuse_word("operation", "is unknown: docs/tuning.md lists the names");
    }
    if (seen[position]) text.refuse_word("operation", "already has a line");
    seen.set(position);
    policy.rules[position] = read_route_rule(text);
  }
  return policy;
}

}  // namespace sparsebridge::impl::files
