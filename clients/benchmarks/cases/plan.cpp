#include "plan.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <charconv>

#include "concurrent.hpp"
#include "generators.hpp"
#include "test_matrix.hpp"

namespace clients::bench {
namespace {

template <class T>
bool contains(const std::vector<T>& list, const std::type_identity_t<T>& item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

std::vector<std::optional<Scalar>> scalars_for(const Function& function, const TestMatrix& matrix,
                                               const Options& options) {
  if (function.has(no_values)) return {std::nullopt};
  if (function.has(arithmetic)) return {function.scalar};
  std::vector<std::optional<Scalar>> scalars;
  for (Scalar scalar :
       options.scalars.empty() ? std::vector{matrix.own_scalar()} : options.scalars) {
    if (function.has(real_values)) {
      scalar = static_cast<Scalar>(static_cast<int>(scalar) % 2);
    }
    if (!contains(scalars, scalar)) scalars.emplace_back(scalar);
  }
  return scalars;
}

std::vector<std::optional<Block>> blocks_for(const Function& function, const Options& options) {
  if (!function.block) return {std::nullopt};
  std::vector<std::optional<Block>> blocks;
  for (const Block size : options.blocks.empty() ? std::vector{*function.block} : options.blocks) {
    for (const std::string& direction : options.directions) {
      blocks.emplace_back(Block{size.rows, size.columns, direction == "row"});
    }
  }
  return blocks;
}

bool exists(const Function& function, std::optional<Scalar> scalar, Interface interface) {
  if (function.routine(interface.api) == nullptr) return false;
  if (interface.api == Api::cpp) {
    return !interface.changes_base && scalar.value_or(Scalar::real64) == Scalar::real64;
  }
  const bool is_legacy = interface.api == Api::legacy;
  if (is_legacy && interface.index_bits != 32) return false;
  return !interface.changes_base || function.has(is_legacy ? legacy_rebases : descriptor_rebases);
}

// Without --api, the first API that has each width and base.
std::vector<Interface> interfaces_for(const Function& function, std::optional<Scalar> scalar,
                                      const Options& options) {
  std::vector<Interface> found;
  for (const int bits : options.index_bits) {
    for (const std::string& base : options.bases) {
      for (const Api api : {Api::legacy, Api::descriptor, Api::cpp}) {
        const Interface interface = {api, bits, base == "changed"};
        if (!exists(function, scalar, interface)) continue;
        if (options.apis.empty() || contains(options.apis, api)) found.push_back(interface);
        if (options.apis.empty()) break;
      }
    }
  }
  return found;
}

void add_tasks(std::vector<Task>& tasks, const TestMatrix& matrix, const Function& function,
               const Options& options) {
  const bool is_for_dense = matrix.recipe().source.starts_with("dense-");
  if (options.matrices.empty() && function.has(dense) != is_for_dense) return;
  for (const auto& block : blocks_for(function, options)) {
    for (const auto& scalar : scalars_for(function, matrix, options)) {
      Task task{&matrix, &function, scalar, block, interfaces_for(function, scalar, options)};
      if (!task.interfaces.empty()) tasks.push_back(std::move(task));
    }
  }
}

bool is_chosen(const std::string& group, const Function& function, const Options& options) {
  const bool is_sparse_conversion = group == "conversions" && !function.has(dense);
  return contains(options.functions, group) || contains(options.functions, function.name) ||
         (is_sparse_conversion && contains(options.functions, sparse_conversions));
}

std::vector<Task> list_tasks(const std::vector<Shared<TestMatrix>>& matrices,
                             const Options& options) {
  std::vector<Task> tasks;
  for (const auto& matrix : matrices) {
    for (const auto& [group, functions] : function_table()) {
      for (const Function& function : functions) {
        if (is_chosen(group, function, options)) add_tasks(tasks, *matrix, function, options);
      }
    }
  }
  return tasks;
}

// Adds up what prepared cases hold, counting once what they share.
class Footprint {
 public:
  void add(const Case& prepared) {
    const std::lock_guard lock(mutex_);
    for (const HostMatrix* matrix : {&prepared.in, &prepared.right, &prepared.out}) {
      for (const HostArray* array : matrix->arrays()) add(*array);
    }
    for (const HostArray& part : prepared.hyb_arrays) add(part);
  }

  // A container may be allowed far less than its machine has, hence the fixed limit.
  [[nodiscard]] bool is_full() const {
    const std::size_t memory = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    return bytes_ > std::min(memory / 3, std::size_t{40} << 30);
  }

 private:
  void add(const HostArray& array) {
    if (seen_.insert(array.storage()).second) bytes_ += array.storage().second;
  }

  std::mutex mutex_;
  std::map<const void*, std::size_t> seen_;
  std::atomic<std::size_t> bytes_ = 0;
};

// From `first` on, until memory is full. Returns the end of those that it prepared.
std::size_t prepare_some(std::vector<Task>& tasks, std::size_t first, const Options& options) {
  std::atomic<std::size_t> next = first;
  Footprint footprint;
  on_workers(most_workers(), [&](std::size_t) {
    for (std::size_t taken = 0; !footprint.is_full() && (taken = next++) < tasks.size();) {
      Task& task = tasks[taken];
      try {
        footprint.add(task.prepared.emplace(
            task.function->make_case({*task.matrix, options, task.scalar.value_or(Scalar::real64),
                                      task.block.value_or(Block{1, 1})})));
      } catch (const Unsuitable& reason) {
        task.skipped = reason.what();
      }
    }
  });
  return std::min<std::size_t>(next, tasks.size());
}

// FAMILY@ENTRIES has a size of its own.
std::optional<Recipe> sized_family(const std::string& source) {
  const std::size_t at = source.find('@');
  if (at == std::string::npos || !matrix_families().contains(source.substr(0, at))) return {};
  int entries = 0;
  const char* const end = source.data() + source.size();
  if (std::from_chars(source.data() + at + 1, end, entries).ptr != end || entries < 1) return {};
  return Recipe{source.substr(0, at), entries};
}

void add_recipes(std::vector<Recipe>& recipes, const std::vector<std::string>& sources,
                 const std::vector<int>& entry_counts, const Options& options) {
  std::vector<std::optional<int>> sizes(entry_counts.begin(), entry_counts.end());
  if (sizes.empty()) sizes.emplace_back();
  for (const std::string& source : sources) {
    const std::optional<Recipe> sized = sized_family(source);
    for (const std::optional<int> entries : sized ? std::vector{sized->entries} : sizes) {
      for (const std::string& order : options.orders) {
        recipes.push_back({sized ? sized->source : source, entries, order == "permuted"});
      }
    }
  }
}

std::vector<Recipe> list_recipes(const Options& options) {
  std::vector<Recipe> recipes;
  if (!options.matrices.empty()) {
    add_recipes(recipes, options.matrices, options.entries, options);
  } else if (options.routes_file.empty()) {
    add_recipes(recipes, {"small", "dense-small"}, options.entries, options);
  } else {
    // Short, blocked, scattered and uneven rows, up to a size that a small GPU still holds.
    const std::vector usual{100'000, 1'000'000, 10'000'000};
    add_recipes(recipes, {"stencil", "fem", "uniform", "rmat"},
                options.entries.empty() ? usual : options.entries, options);
    add_recipes(recipes, {"dense-small", "dense-1", "dense-50"}, {}, options);
  }
  return recipes;
}

}  // namespace

std::vector<Shared<TestMatrix>> load_matrices(const Options& options) {
  const std::vector<Recipe> recipes = list_recipes(options);
  std::vector<Shared<TestMatrix>> matrices(recipes.size());
  for_each_piece(recipes.size(), 1, [&](std::size_t, std::size_t i, std::size_t) {
    matrices[i] = std::make_shared<TestMatrix>(recipes[i]);
    if (!options.save_folder.empty()) matrices[i]->save(options.save_folder);
  });
  return matrices;
}

void for_each_task(const std::vector<Shared<TestMatrix>>& matrices, const Options& options,
                   const std::function<void(const Task&)>& run) {
  std::vector<Task> tasks = list_tasks(matrices, options);
  for (std::size_t next = 0; next < tasks.size();) {
    for (const std::size_t end = prepare_some(tasks, next, options); next < end; ++next) {
      run(tasks[next]);
      tasks[next].prepared.reset();
    }
  }
}

}  // namespace clients::bench
