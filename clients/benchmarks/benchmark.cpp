// One member for each function: its reference result, its floor, and its calls.
#include "benchmark.hpp"

#include <memory>

#include "baseline.hpp"
#include "generators.hpp"
#include "reference.hpp"
#include "routines.hpp"

namespace clients {
namespace {

constexpr Block square_block{3, 3};
constexpr Block oblong_block{2, 4};

template <class T>
double bytes_in(const std::vector<T>& array) {
  return static_cast<double>(array.size() * sizeof(T));
}

template <class T>
double bytes_in(const Csr<T>& csr) {
  return bytes_in(csr.offsets) + bytes_in(csr.indices) + bytes_in(csr.values);
}

// Device arrays for a result, and the matrix that they must come to hold.
template <class T>
struct Target : DeviceCsr<T> {
  explicit Target(const Csr<T>& wanted)
      : DeviceCsr<T>(wanted, /*upload=*/false),
        expectations{{this->offset_array, wanted.offsets},
                     {this->index_array, wanted.indices},
                     {this->value_array, wanted.values}} {}

  std::vector<Expectation> expectations;
};

// Calls query(&bytes), and allocates that much.
template <class Query>
std::shared_ptr<DeviceArray<char>> workspace(const Query& query) {
  std::size_t bytes = 0;
  check(query(&bytes));
  return std::make_shared<DeviceArray<char>>(bytes);
}

// For a conversion that is one call with no count.
template <class Run>
Call single(const Run& run) {
  return {[run] {
    check(run());
    return true;
  }};
}

template <class T>
class Benchmarks {
 public:
  Benchmarks(const Csr<T>& csr, const Settings& settings)
      : csr_(csr), in_(csr), settings_(settings) {
    if (settings.route) check(sparsebridgeSetRoute(ours_.handle, *settings.route));
  }

  using Table = std::vector<std::pair<std::string, std::function<Result(Benchmarks&)>>>;

  static const Table& table() {
    static const Table functions{
        {"csr2csc", &Benchmarks::transpose},
        {"csr2bsr", [](Benchmarks& self) { return self.to_blocks(square_block); }},
        {"bsr2csr", [](Benchmarks& self) { return self.from_blocks(square_block); }},
        {"csr2gebsr", [](Benchmarks& self) { return self.to_blocks(oblong_block); }},
        {"gebsr2csr", [](Benchmarks& self) { return self.from_blocks(oblong_block); }},
        {"coosort", &Benchmarks::sort},
        {"prune", &Benchmarks::prune},
        {"prune-percentage", &Benchmarks::prune_by_percentage},
        {"csr2coo", &Benchmarks::expand_rows},
        {"coo2csr", &Benchmarks::compress_rows},
        {"identity", &Benchmarks::identity},
        {"gthr", &Benchmarks::gather}};
    return functions;
  }

 private:
  // prepare(routines) does what is not timed, and returns the call.
  template <class Prepare>
  Result compare(double floor_bytes, const std::vector<Expectation>& outputs,
                 const Prepare& prepare) {
    const Timing ours = measure(prepare(ours_), outputs, settings_.runs);
    Result result{{}, ours_.handle.last_route(), floor_bytes, ours, std::nullopt};
    if constexpr (!std::is_empty_v<Baseline<T>>) {
      // The vendors refuse, or crash on, the null arrays of an empty input or result.
      const auto is_empty = [](const Expectation& output) { return output.bytes == 0; };
      if (csr_.entries() > 0 && std::none_of(outputs.begin(), outputs.end(), is_empty)) {
        try {
          result.baseline = measure(prepare(baseline_), outputs, settings_.runs);
        } catch (const VendorRefusal&) {
          result.baseline
              .reset();  // Such as a block larger than the matrix: nothing to compare with.
        }
      }
    }
    return result;
  }

  Result transpose() {
    const Csr<T> wanted = host_csr_to_csc(csr_);
    const Target<T> out(wanted);
    return compare(bytes_in(csr_) + bytes_in(wanted), out.expectations, [&](const auto& api) {
      const auto buffer =
          workspace([&](std::size_t* bytes) { return api.csr2csc(in_, out, nullptr, bytes); });
      return single([&, buffer] { return api.csr2csc(in_, out, buffer->data(), nullptr); });
    });
  }

  // Kept from one function to the next, since the way back starts from it.
  const Gebsr<T>& blocked(Block block) {
    if (!blocked_ || blocked_->block.size() != block.size()) {
      blocked_.reset();
      blocked_ = host_csr_to_gebsr(csr_, block, 0);
    }
    return *blocked_;
  }

  Result to_blocks(Block block) {
    const Gebsr<T>& wanted = blocked(block);
    const Target<T> out(wanted);
    const double floor_bytes = bytes_in(csr_) + bytes_in(csr_.indices) + bytes_in(wanted.offsets) +
                               bytes_in(wanted.values);
    return compare(floor_bytes, out.expectations, [&](const auto& api) {
      const auto buffer = workspace([&](std::size_t* bytes) {
        return api.csr2gebsr_size(api.handle, api.by_row, in_.rows, in_.columns, api.descriptor,
                                  in_.values, in_.offsets, in_.indices, block.rows, block.columns,
                                  bytes);
      });
      return Call{[&, buffer] {
        int count = -1;
        if (block.rows == block.columns) {
          check(api.csr2bsr_count(api.handle, api.by_row, in_.rows, in_.columns, api.descriptor,
                                  in_.offsets, in_.indices, block.rows, api.descriptor, out.offsets,
                                  &count));
          check(api.csr2bsr(api.handle, api.by_row, in_.rows, in_.columns, api.descriptor,
                            in_.values, in_.offsets, in_.indices, block.rows, api.descriptor,
                            out.values, out.offsets, out.indices));
        } else {
          check(api.csr2gebsr_count(api.handle, api.by_row, in_.rows, in_.columns, api.descriptor,
                                    in_.offsets, in_.indices, api.descriptor, out.offsets,
                                    block.rows, block.columns, &count, buffer->data()));
          check(api.csr2gebsr(api.handle, api.by_row, in_.rows, in_.columns, api.descriptor,
                              in_.values, in_.offsets, in_.indices, api.descriptor, out.values,
                              out.offsets, out.indices, block.rows, block.columns, buffer->data()));
        }
        return count == out.entries;
      }};
    });
  }

  Result from_blocks(Block block) {
    const Gebsr<T>& source = blocked(block);
    const Csr<T> wanted = host_gebsr_to_csr(source, 0);
    const DeviceCsr<T> in(source);
    const Target<T> out(wanted);
    return compare(
        bytes_in(source.offsets) + bytes_in(source.values) + bytes_in(wanted), out.expectations,
        [&](const auto& api) {
          return single([&] {
            return block.rows == block.columns
                       ? api.bsr2csr(api.handle, api.by_row, in.rows, in.columns, api.descriptor,
                                     in.values, in.offsets, in.indices, block.rows, api.descriptor,
                                     out.values, out.offsets, out.indices)
                       : api.gebsr2csr(api.handle, api.by_row, in.rows, in.columns, api.descriptor,
                                       in.values, in.offsets, in.indices, block.rows, block.columns,
                                       api.descriptor, out.values, out.offsets, out.indices);
          });
        });
  }

  // No two entries share a place, so sorting the shuffled ones must give back the matrix. Each
  // carries its original position, which must come out as the identity.
  Result sort() {
    const std::vector<int> order = random_permutation(csr_.entries());
    const std::array wanted{host_csr_to_coo(csr_.offsets, 0), csr_.indices,
                            host_identity(csr_.entries())};
    std::vector<DeviceArray<int>> shuffled;
    std::vector<DeviceArray<int>> arrays;
    std::vector<Expectation> outputs;
    for (const std::vector<int>& array : wanted) {
      shuffled.emplace_back(host_gather(array, order));
      outputs.emplace_back(arrays.emplace_back(array.size()), array);
    }
    return compare(6 * bytes_in(order), outputs, [&](const auto& api) {
      const auto buffer = workspace([&](std::size_t* bytes) {
        return api.coosort_size(api.handle, in_.rows, in_.columns, in_.entries, shuffled[0].data(),
                                shuffled[1].data(), bytes);
      });
      Call call = single([&, buffer] {
        return api.coosort(api.handle, in_.rows, in_.columns, in_.entries, arrays[0].data(),
                           arrays[1].data(), arrays[2].data(), buffer->data());
      });
      call.restore = [&] {
        for (std::size_t i = 0; i < arrays.size() && in_.entries > 0; ++i) {
          check(hipMemcpy(arrays[i].data(), shuffled[i].data(), arrays[i].bytes(),
                          hipMemcpyDeviceToDevice));
        }
      };
      return call;
    });
  }

  // There is no complex prune, so a complex matrix is pruned by its moduli.
  [[nodiscard]] Csr<Real<T>> prunable() const {
    if constexpr (is_complex<T>) {
      return with_values(csr_, [](T value) { return std::abs(value); });
    } else {
      return csr_;
    }
  }

  // steps(api) gives the three routines, and then what they take between the result and the
  // workspace.
  template <class Rule, class Steps>
  Result prune_with(const Csr<Real<T>>& source, const Csr<Real<T>>& wanted, Rule rule,
                    const Steps& steps) {
    const DeviceCsr<Real<T>> in(source);
    const Target<Real<T>> out(wanted);
    return compare(
        bytes_in(source) + bytes_in(source.values) + bytes_in(wanted), out.expectations,
        [&](const auto& api) {
          const auto call = [&](auto routine, auto... rest) {
            return routine(api.handle, in.rows, in.columns, in.entries, api.descriptor, in.values,
                           in.offsets, in.indices, rule, api.descriptor, rest...);
          };
          const auto prepare = [&](auto size, auto count_kept, auto copy, auto... info) {
            const auto buffer = workspace([&](std::size_t* bytes) {
              return call(size, out.values, out.offsets, out.indices, info..., bytes);
            });
            return Call{[=, &out] {
              int count = -1;
              check(call(count_kept, out.offsets, &count, info..., buffer->data()));
              check(call(copy, out.values, out.offsets, out.indices, info..., buffer->data()));
              return count == out.entries;
            }};
          };
          return std::apply(prepare, steps(api));
        });
  }

  Result prune() {
    const auto source = prunable();
    const auto threshold = static_cast<Real<T>>(settings_.threshold);
    return prune_with(source, host_prune(source, threshold, 0), &threshold, [](const auto& api) {
      return std::make_tuple(api.prune_size, api.prune_count, api.prune);
    });
  }

  Result prune_by_percentage() {
    const auto source = prunable();
    const auto percentage = static_cast<Real<T>>(settings_.percentage);
    return prune_with(source, host_prune_by_percentage(source, percentage, 0), percentage,
                      [](const auto& api) {
                        return std::make_tuple(api.percentage_size, api.percentage_count,
                                               api.percentage, api.info.get());
                      });
  }

  Result expand_rows() {
    const std::vector<int> wanted = host_csr_to_coo(csr_.offsets, 0);
    const DeviceArray<int> out(wanted.size());
    return compare(bytes_in(csr_.offsets) + bytes_in(wanted), {{out, wanted}},
                   [&](const auto& api) {
                     return single([&] {
                       return api.csr2coo(api.handle, in_.offsets, in_.entries, in_.rows,
                                          out.data(), api.base);
                     });
                   });
  }

  Result compress_rows() {
    const DeviceArray<int> rows(host_csr_to_coo(csr_.offsets, 0));
    const DeviceArray<int> out(csr_.offsets.size());
    return compare(bytes_in(csr_.offsets) + bytes_in(csr_.indices), {{out, csr_.offsets}},
                   [&](const auto& api) {
                     return single([&] {
                       return api.coo2csr(api.handle, rows.data(), in_.entries, in_.rows,
                                          out.data(), api.base);
                     });
                   });
  }

  Result identity() {
    const std::vector<int> wanted = host_identity(csr_.entries());
    const DeviceArray<int> out(wanted.size());
    return compare(bytes_in(wanted), {{out, wanted}}, [&](const auto& api) {
      return single([&] { return api.identity(api.handle, in_.entries, out.data()); });
    });
  }

  Result gather() {
    const std::vector<int> order = random_permutation(csr_.entries());
    const std::vector<T> wanted = host_gather(csr_.values, order);
    const DeviceArray<int> indices(order);
    const DeviceArray<T> out(wanted.size());
    return compare(bytes_in(order) + 2 * bytes_in(wanted), {{out, wanted}}, [&](const auto& api) {
      return single([&] {
        return api.gthr(api.handle, in_.entries, in_.values, out.address(), indices.data(),
                        api.base);
      });
    });
  }

  const Csr<T>& csr_;
  DeviceCsr<T> in_;
  const Settings& settings_;
  Routines<T> ours_;
  Baseline<T> baseline_;
  std::optional<Gebsr<T>> blocked_;
};

}  // namespace

std::vector<std::string> function_names() {
  std::vector<std::string> names;
  for (const auto& function : Benchmarks<double>::table()) names.push_back(function.first);
  return names;
}

std::string name_of_baseline() { return baseline_name; }

void run_benchmarks(const AnyCsr& matrix, const std::vector<std::string>& functions,
                    const Settings& settings, const std::function<void(const Result&)>& report) {
  const auto run_all = [&]<class T>(const Csr<T>& csr) {
    Benchmarks<T> benchmarks(csr, settings);
    for (const auto& [name, run] : Benchmarks<T>::table()) {
      if (std::find(functions.begin(), functions.end(), name) == functions.end()) continue;
      Result result = run(benchmarks);
      result.function = name;
      report(result);
    }
  };
  std::visit(run_all, matrix);
}

}  // namespace clients
