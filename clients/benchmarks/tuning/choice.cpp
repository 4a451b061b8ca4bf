#include "choice.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <span>
#include <sstream>

namespace clients::bench {
namespace {

using Cases = std::span<const Comparison>;

// Short calls differ by this much from run to run, so it is added to the times of both routes.
constexpr double jitter_milliseconds = 0.005;
constexpr double near_tie = 1.05;

// For each route, the sum over the cases of its time divided by the better time. Unlike a geometric
// mean, this does not let a few small gains pay for being ten times slower on one matrix.
struct Slowdowns {
  double vendor = 0;
  double native = 0;

  explicit Slowdowns(Cases cases) {
    for (const Comparison& each : cases) {
      const double ratio = (each.vendor.milliseconds + jitter_milliseconds) /
                           (each.native.milliseconds + jitter_milliseconds);
      vendor += std::max(ratio, 1.0);
      native += std::max(1 / ratio, 1.0);
    }
  }

  [[nodiscard]] double least() const { return std::min(vendor, native); }
  [[nodiscard]] std::optional<Winner> winner() const {
    if (std::max(vendor, native) <= near_tie * least()) return std::nullopt;
    return vendor < native ? Winner::vendor : Winner::native;
  }
};

std::string speed_ups(Cases cases) {
  std::vector<double> ratios;
  for (const Comparison& each : cases) {
    // A call with nothing to do can take less than the clock resolves.
    ratios.push_back(std::max(each.vendor.milliseconds, 1e-6) /
                     std::max(each.native.milliseconds, 1e-6));
  }
  const auto [least, most] = std::ranges::minmax(ratios);
  std::ostringstream text;
  text << std::fixed << std::setprecision(2) << "native is " << least;
  if (cases.size() > 1) text << " to " << most;
  text << " times as fast in " << cases.size() << (cases.size() > 1 ? " cases" : " case");
  return text.str();
}

// Otherwise a difference between matrices could pass for one between sizes.
bool differ_in_size_alone(Cases smaller, Cases larger) {
  return larger.front().size >= 2 * std::max<std::int64_t>(smaller.back().size, 1) &&
         std::ranges::all_of(larger, [&](const Comparison& large) {
           return std::ranges::count(smaller, large.matrix, &Comparison::matrix) > 0;
         });
}

// The cases are in the order of their sizes, and right on both routes.
Choice choose_by_time(Cases cases) {
  const Slowdowns all(cases);
  Choice choice{cases.front().operation, all.winner()};
  double least = all.least();
  for (std::size_t split = 1; split < cases.size(); ++split) {
    if (!differ_in_size_alone(cases.first(split), cases.subspan(split))) continue;
    const Slowdowns below(cases.first(split));
    const Slowdowns above(cases.subspan(split));
    if (!below.winner() || !above.winner() || below.winner() == above.winner() ||
        below.least() + above.least() >= least) {
      continue;
    }
    least = below.least() + above.least();
    choice.winner = above.winner();
    choice.from = std::llround(std::sqrt(std::max<double>(cases[split - 1].size, 1) *
                                         static_cast<double>(cases[split].size)));
    choice.from = std::max(choice.from, cases[split - 1].size + 1);
  }
  choice.reason = (choice.winner ? "" : "a near tie: ") + speed_ups(cases);
  return choice;
}

std::optional<Choice> choose_route(std::vector<Comparison> cases) {
  const auto wrong_native =
      std::ranges::find_if(cases, [](const Comparison& each) { return !each.native.is_right; });
  const bool is_native_right = wrong_native == cases.end();
  const std::string native_fault =
      is_native_right ? "" : "native failed or was wrong on " + wrong_native->matrix;
  // A result that is wrong only on the setting `vendor` is the vendor's fault, whichever code ran
  // the last step.
  std::erase_if(cases, [](const Comparison& each) {
    return each.vendor.is_declined && (each.vendor.is_right || !each.native.is_right);
  });
  if (cases.empty()) return std::nullopt;
  const std::string operation = cases.front().operation;
  const auto wrong_vendor =
      std::ranges::find_if(cases, [](const Comparison& each) { return !each.vendor.is_right; });
  if (wrong_vendor != cases.end()) {
    const std::string fault = "the vendor failed or was wrong on " + wrong_vendor->matrix;
    if (is_native_right) return Choice{operation, Winner::native, 0, fault};
    return Choice{operation, std::nullopt, 0, fault + ", and " + native_fault, false};
  }
  if (!is_native_right) return Choice{operation, Winner::vendor, 0, native_fault};
  std::ranges::sort(cases, {}, &Comparison::size);
  return choose_by_time(cases);
}

}  // namespace

std::vector<Choice> choose_routes(const std::vector<Comparison>& comparisons) {
  std::vector<Choice> choices;
  for (std::vector<Comparison> rest = comparisons; !rest.empty();) {
    const auto others = std::stable_partition(
        rest.begin(), rest.end(),
        [name = rest[0].operation](const auto& each) { return each.operation == name; });
    if (const auto choice = choose_route({rest.begin(), others})) choices.push_back(*choice);
    rest.erase(rest.begin(), others);
  }
  return choices;
}

}  // namespace clients::bench
