// Which route to take for each operation, given the times of both.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace clients::bench {

// One case, run on the setting `vendor` or `native`.
struct Attempt {
  double milliseconds = 0;
  bool is_right = true;
  bool is_declined = false;  // Native code ran, although the setting was `vendor`.
};

struct Comparison {
  std::string operation;
  std::string matrix;  // Its family or file, whatever its size.
  std::int64_t size;   // As the library's policy sees it.
  Attempt vendor;
  Attempt native;
};

enum class Winner { vendor, native };

struct Choice {
  std::string operation;
  std::optional<Winner> winner;  // If absent, the built-in policy stays.
  std::int64_t from = 0;         // The other route wins below this size.
  std::string reason{};
  bool has_right_route = true;
};

// In the order in which the operations first come. One that the vendor always declined is left out.
std::vector<Choice> choose_routes(const std::vector<Comparison>& comparisons);

}  // namespace clients::bench
