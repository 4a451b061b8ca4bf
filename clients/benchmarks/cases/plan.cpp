#include "plan.hpp"

#include <unistd.h>

#include <atomic>

#include "concurrent.hpp"
#include "subject.hpp"

namespace clients {
namespace {

enum class Takes { no_values, real_values, any_values };

struct Function {
  const char* name;
  Case (*prepare)(const Request&);
  Library::Routine routine;
  Takes takes = Takes::any_values;
  std::optional<Block> block = std::nullopt;  // Its default, if it has blocks.
};

constexpr auto functions = std::to_array<Function>({
    {"csr2csc", cases::csr2csc, &Library::csr2csc},
    {"csr2bsr", cases::csr2bsr, &Library::csr2bsr, Takes::any_values, Block{3, 3}},
    {"bsr2csr", cases::bsr2csr, &Library::bsr2csr, Takes::any_values, Block{3, 3}},
    {"csr2gebsr", cases::csr2gebsr, &Library::csr2gebsr, Takes::any_values, Block{2, 4}},
    {"gebsr2csr", cases::gebsr2csr, &Library::gebsr2csr, Takes::any_values, Block{2, 4}},
    {"gebsr2gebsc", cases::gebsr2gebsc, &Library::gebsr2gebsc, Takes::any_values, Block{2, 2}},
    {"gebsr2gebsr", cases::gebsr2gebsr, &Library::gebsr2gebsr, Takes::any_values, Block{4, 4}},
    {"coosort", cases::coosort, &Library::coosort, Takes::no_values},
    {"coosort-sorted", cases::coosort_sorted, &Library::coosort, Takes::no_values},
    {"csrsort", cases::csrsort, &Library::csrsort, Takes::no_values},
    {"csrsort-sorted", cases::csrsort_sorted, &Library::csrsort, Takes::no_values},
    {"assemble", cases::assemble, &Library::assemble},
    {"assemble-duplicates", cases::assemble_duplicates, &Library::assemble},
    {"prune", cases::prune, &Library::prune, Takes::real_values},
    {"prune-percentage", cases::prune_percentage, &Library::prune_percentage, Takes::real_values},
    {"compress", cases::compress, &Library::compress},
    {"csr2coo", cases::csr2coo, &Library::csr2coo, Takes::no_values},
    {"coo2csr", cases::coo2csr, &Library::coo2csr, Takes::no_values},
    {"identity", cases::identity, &Library::identity, Takes::no_values},
    {"gthr", cases::gthr, &Library::gthr},
    {"csr2ell", cases::csr2ell, &Library::csr2ell},
    {"ell2csr", cases::ell2csr, &Library::ell2csr},
    {"csr2hyb", cases::csr2hyb, &Library::csr2hyb},
    {"hyb2csr", cases::hyb2csr, &Library::hyb2csr},
    {"dense2csr", cases::dense2csr, &Library::dense2csr},
    {"dense2csc", cases::dense2csc, &Library::dense2csc},
    {"csr2dense", cases::csr2dense, &Library::csr2dense},
    {"csc2dense", cases::csc2dense, &Library::csc2dense},
    {"prune-dense", cases::prune_dense, &Library::prune_dense, Takes::real_values},
    {"prune-dense-percentage", cases::prune_dense_percentage, &Library::prune_dense_percentage,
     Takes::real_values},
});

template <class T>
bool contains(const std::vector<T>& list, const std::type_identity_t<T>& item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

std::vector<std::optional<Scalar>> scalars_for(const Function& function, const Subject& subject,
                                               const Options& options) {
  if (function.takes == Takes::no_values) return {std::nullopt};
  std::vector<std::optional<Scalar>> scalars;
  for (Scalar scalar :
       options.scalars.empty() ? std::vector{subject.own_scalar()} : options.scalars) {
    if (function.takes == Takes::real_values) {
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

std::vector<Task> list_tasks(const std::vector<Shared<Subject>>& subjects, const Options& options) {
  std::vector<Task> tasks;
  for (const auto& subject : subjects) {
    for (const Function& function : functions) {
      if (!contains(options.functions, function.name)) continue;
      for (const auto& block : blocks_for(function, options)) {
        for (const auto& scalar : scalars_for(function, *subject, options)) {
          tasks.push_back(
              {subject.get(), {function.name, scalar, block}, function.routine, function.prepare});
        }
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
    for (const HostMatrix* matrix : {&prepared.in, &prepared.out}) {
      for (const HostArray* array : {&matrix->major, &matrix->indices, &matrix->values})
        add(*array);
    }
    for (const HostArray& part : prepared.parts) add(part);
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
            task.prepare({*task.subject, options, task.variant.scalar.value_or(Scalar::real64),
                          task.variant.block.value_or(Block{1, 1})})));
      } catch (const Unsuitable& reason) {
        task.skipped = reason.what();
      }
    }
  });
  return std::min<std::size_t>(next, tasks.size());
}

}  // namespace

std::vector<std::string> function_names() {
  std::vector<std::string> names;
  names.reserve(functions.size());
  for (const Function& function : functions) names.emplace_back(function.name);
  return names;
}

std::vector<Shared<Subject>> load_subjects(const Options& options) {
  std::vector<Shared<Subject>> subjects(options.matrices.size());
  std::atomic<std::size_t> next = 0;
  on_workers(std::min(most_workers(), subjects.size()), [&](std::size_t) {
    for (std::size_t taken = 0; (taken = next++) < subjects.size();) {
      subjects[taken] = std::make_shared<Subject>(options.matrices[taken]);
      if (!options.save_folder.empty()) subjects[taken]->save(options.save_folder);
    }
  });
  return subjects;
}

void for_each_task(const std::vector<Shared<Subject>>& subjects, const Options& options,
                   const std::function<void(const Task&)>& run) {
  std::vector<Task> tasks = list_tasks(subjects, options);
  for (std::size_t next = 0; next < tasks.size();) {
    for (const std::size_t end = prepare_some(tasks, next, options); next < end; ++next) {
      run(tasks[next]);
      tasks[next].prepared.reset();
    }
  }
}

}  // namespace clients
