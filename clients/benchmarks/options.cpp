#include "options.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <limits>

#include "cases/table.hpp"
#include "generators.hpp"

namespace clients::bench {
namespace {

using Words = std::vector<std::string>;

Block parse_block(const std::string& text) {
  const std::size_t cross = text.find('x');
  // Without a cross, both are the whole text.
  const std::array sides{text.substr(0, cross), text.substr(cross + 1)};
  for (const std::string& side : sides) {
    if (side.empty() || side.size() > 4 ||
        side.find_first_not_of("0123456789") != std::string::npos || std::stoi(side) < 1) {
      throw CLI::ValidationError("--block", text + " is not N or ROWSxCOLUMNS, from 1 to 9999");
    }
  }
  return {std::stoi(sides[0]), std::stoi(sides[1])};
}

// A list with commas, of which each item is one of the choices.
template <class T>
CLI::Option* add_list(CLI::App& app, const char* flag, std::vector<T>& list,
                      const std::vector<T>& choices, const char* help) {
  return app.add_option(flag, list, help)->delimiter(',')->check(CLI::IsMember(choices));
}

// The same, for enumerators by their names.
template <class Enum>
void add_enums(CLI::App& app, const char* flag, std::vector<Enum>& list, const Words& names,
               const char* help) {
  const auto add = [&list, names](const Words& given) {
    for (const std::string& name : given) {
      list.push_back(
          static_cast<Enum>(std::find(names.begin(), names.end(), name) - names.begin()));
    }
  };
  app.add_option_function<Words>(flag, add, help)->delimiter(',')->check(CLI::IsMember(names));
}

void describe_variants(CLI::App& app, Options& options) {
  Words names{sparse_conversions};
  for (const Group& group : function_table()) {
    names.emplace_back(group.name);
    for (const Function& function : group.functions) names.emplace_back(function.name);
  }
  add_list(app, "--function", options.functions, names, "Functions or groups")
      ->capture_default_str();
  add_list(app, "--route", options.routes, {"auto", "vendor", "native"},
           "Default: SPARSEBRIDGE_ROUTE, else auto");
  add_enums(app, "--api", options.apis, {api_names.begin(), api_names.end()},
            "Default: the first of these that has the case");
  add_list(app, "--index", options.index_bits, {32, 64}, "Bits of the offsets and indices")
      ->capture_default_str();
  add_list(app, "--base", options.bases, {"same", "changed"},
           "Whether the result has the input's base 0, or base 1")
      ->capture_default_str();
  add_enums(app, "--type", options.scalars,
            {scalar_names.begin(), scalar_names.begin() + static_cast<int>(Scalar::half)},
            "Of a conversion's values (default: the matrix's own)");
  const auto add_blocks = [&options](const Words& sizes) {
    for (const std::string& size : sizes) options.blocks.push_back(parse_block(size));
  };
  app.add_option_function<Words>("--block", add_blocks, "Default: each function's own")
      ->delimiter(',')
      ->type_name("N|ROWSxCOLUMNS");
  add_list(app, "--direction", options.directions, {"row", "column"}, "Of the values in a block")
      ->capture_default_str();
}

void describe(CLI::App& app, Options& options) {
  std::string families;
  for (const auto& family : matrix_families()) families += ' ' + family.first;
  app.add_option("--matrix", options.matrices,
                 "Matrix Market files, or the families" + families +
                     " (default: small, and dense-small for dense functions)")
      ->type_name("FILE|FAMILY[@ENTRIES]");
  app.add_option("--entries", options.entries,
                 "Run each matrix at about these sizes: the seven large families are generated so, "
                 "and any other is repeated along the diagonal (default: its own size)")
      ->delimiter(',')
      ->check(CLI::Range(1, std::numeric_limits<int>::max() - 1));
  add_list(app, "--order", options.orders, {"given", "permuted"},
           "Of the rows and columns: as they are, or under a fixed random permutation")
      ->capture_default_str();
  describe_variants(app, options);
  app.add_option("--runs", options.runs,
                 "Timed runs, of which the median counts (default: 5 to 101 by their length, and "
                 "fewer past a second in all)")
      ->check(CLI::Range(1, 100000));
  app.add_option("--threshold", options.threshold, "For pruning and compressing")
      ->check(CLI::NonNegativeNumber)
      ->capture_default_str();
  app.add_option("--percentage", options.percentage, "For pruning by percentage")
      ->check(CLI::Range(0.0, 100.0))
      ->capture_default_str();
  app.add_flag("--no-baseline", options.no_baseline, "Time only sparsebridge");
  app.add_flag("--json", options.json, "Print one JSON document instead of tables");
  app.add_option("--json-file", options.json_file, "Keep that document in a file, as results come")
      ->type_name("FILE");
  app.add_option("--save", options.save_folder, "Time nothing, but save the matrices for peers.py")
      ->check(CLI::ExistingDirectory);
  app.add_option("--save-routes", options.routes_file,
                 "Time both routes, and save the faster for SPARSEBRIDGE_ROUTES_FILE (default: the "
                 "groups that decide a route, on four families at three sizes)")
      ->type_name("FILE")
      ->check([](const std::string& name) { return name.empty() ? "the name is empty" : ""; })
      ->excludes("--save");
}

void compare_both_routes(const CLI::App& app, Options& options) {
  if (app.count("--function") == 0) {
    options.functions = {"conversions", "products",       "solvers",
                         "ell-formats", "other-products", "banded"};
  }
  for (const char* const route : {"vendor", "native"}) {
    if (std::ranges::count(options.routes, route) == 0) options.routes.emplace_back(route);
  }
}

}  // namespace

std::optional<int> parse(int argc, char** argv, Options& options) {
  CLI::App app("Converts, multiplies and solves with matrices, checks each result, and times it.",
               "sparsebridge-bench");
  describe(app, options);
  CLI11_PARSE(app, argc, argv);
  if (!options.routes_file.empty()) compare_both_routes(app, options);
  return std::nullopt;
}

}  // namespace clients::bench
