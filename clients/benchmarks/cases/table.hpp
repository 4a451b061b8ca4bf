// The table of everything that the benchmark times.
#pragma once

#include "case.hpp"

namespace clients::bench {

enum Trait : unsigned {
  no_values = 1U << 0,    // --type does not apply.
  real_values = 1U << 1,  // A complex type stands for its real one.
  arithmetic = 1U << 2,   // A product or solver, which has a value type of its own.
  dense = 1U << 3,        // Without --matrix, it runs on `dense-small` and not on `small`.
  // Whose result may have another base than its input.
  legacy_rebases = 1U << 4,
  descriptor_rebases = 1U << 5,
  shows_memory = 1U << 6,  // Arithmetic whose use of memory is observed, as a conversion's is.
};

struct Function {
  const char* name;
  const char* operation;  // In a file of routes: the one that its times decide, if any.
  MakeCase* make_case;
  // The name of its routine in calls/, for each Api that has one. The baseline's is the first.
  std::array<const char*, api_names.size()> routines;
  unsigned traits = 0;
  std::optional<Block> block = std::nullopt;  // Its default, if it has blocks.
  Scalar scalar = Scalar::real64;             // Of the first operand of arithmetic.

  [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
  [[nodiscard]] const char* routine(Api api) const { return routines[static_cast<int>(api)]; }
  [[nodiscard]] Api first_api() const {
    if (routine(Api::legacy) != nullptr) return Api::legacy;
    return routine(Api::descriptor) != nullptr ? Api::descriptor : Api::cpp;
  }
};

struct Group {
  const char* name;
  std::vector<Function> functions;
};

const std::vector<Group>& function_table();

}  // namespace clients::bench
