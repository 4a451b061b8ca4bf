// --save-routes: collects the results of both routes, and saves the choice between them.
#pragma once

#include "choice.hpp"
#include "replaced_file.hpp"
#include "report.hpp"

namespace clients::bench {

class Tuner {
 public:
  // It throws if no routes could be saved, so make it before measuring.
  explicit Tuner(const Options& options);

  void add(const Task& task, const std::vector<Result>& results);
  void save(const std::string& device) const;

 private:
  const Options& options_;
  ReplacedFile file_;
  std::vector<Comparison> comparisons_;
};

}  // namespace clients::bench
