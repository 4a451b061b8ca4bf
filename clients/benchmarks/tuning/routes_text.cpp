#include "routes_text.hpp"

#include <algorithm>
#include <stdexcept>

namespace clients::bench {
namespace {

// A file's name may hold a line break, which would end the comment.
std::string comment(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' '; }, '?');
  return "# " + text + '\n';
}

std::string line_of(const Choice& choice) {
  if (!choice.winner)
    return comment(choice.operation + " keeps its built-in route; " + choice.reason);
  std::string rule = choice.operation + (choice.winner == Winner::vendor ? " vendor" : " native");
  if (choice.from > 0) rule += " from " + std::to_string(choice.from);
  constexpr std::size_t comment_column = 38;
  rule.resize(std::max(rule.size() + 1, comment_column), ' ');
  return rule + comment(choice.reason);
}

}  // namespace

std::string routes_text(const std::string& backend, const std::string& origin,
                        const std::vector<Choice>& choices) {
  if (std::ranges::none_of(choices, &Choice::has_right_route)) {
    throw std::runtime_error("no operation could be compared on both routes, so none was saved");
  }
  std::string text = "sparsebridge-routes 1\nbackend " + backend + '\n' + comment(origin);
  for (const Choice& choice : choices) text += line_of(choice);
  return text;
}

}  // namespace clients::bench
