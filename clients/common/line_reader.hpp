// Lines, words and numbers of a text, with errors that say where.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace clients {

class LineReader {
 public:
  LineReader(std::string_view text, std::string name) : text_(text), name_(std::move(name)) {}

  // Moves to the next line that is not blank. Lines end in LF, CRLF or CR.
  bool next_line() {
    while (!text_.empty()) {
      const auto* const end =
          std::find_if(text_.begin(), text_.end(), [](char c) { return c == '\n' || c == '\r'; });
      line_ = {text_.begin(), end};
      text_.remove_prefix(line_.size());
      text_.remove_prefix(text_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text_.size()));
      ++line_number_;
      if (!rest_of_line().empty()) return true;
    }
    return false;
  }

  std::string_view rest_of_line() {
    line_ = {std::find_if_not(line_.begin(), line_.end(), is_space), line_.end()};
    return line_;
  }

  [[nodiscard]] std::size_t bytes_left() const { return text_.size(); }

  // `what` names the word in a message.
  std::string_view word(const char* what) {
    if (rest_of_line().empty()) fail(std::string("the ") + what + " is missing");
    const std::string_view found(line_.begin(), std::find_if(line_.begin(), line_.end(), is_space));
    line_.remove_prefix(found.size());
    return found;
  }

  template <class Number>
  Number number(const char* what) {
    const std::string_view found = word(what);
    const std::string_view digits =
        found.substr(found.starts_with('+') && !found.starts_with("+-") ? 1 : 0);
    Number value{};
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (error == std::errc() && end == digits.end()) return value;
    std::string problem = std::is_integral_v<Number> ? "is not a whole number" : "is not a number";
    if (error == std::errc::result_out_of_range) problem = "is out of range";
    if (found.find(',') != std::string_view::npos) {
      problem = "has a comma: write a decimal point, and spaces between numbers";
    }
    fail(std::string("the ") + what + " " + quote(found) + " " + problem);
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw std::runtime_error(name_ + ":" + std::to_string(line_number_) + ": " + cause);
  }

  // Short and printable, whatever the file holds.
  static std::string quote(std::string_view found) {
    constexpr std::size_t longest = 40;
    std::string shown(found.substr(0, longest));
    std::replace_if(
        shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
    return '"' + shown + (found.size() > longest ? "...\"" : "\"");
  }

 private:
  static bool is_space(char c) { return c == ' ' || c == '\t'; }

  std::string_view text_;
  std::string_view line_;
  std::string name_;
  std::int64_t line_number_ = 0;
};

}  // namespace clients
