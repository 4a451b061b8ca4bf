// A case whose arrays are on the device, in one index width and base, and the check of its result.
#pragma once

#include "cases/plan.hpp"
#include "transfer.hpp"

namespace clients::bench {

class Trial {
 public:
  // Results of arithmetic are brought into `scratch`, which trials share since fresh pages are
  // slow.
  Trial(const sparsebridge::Context& context, const Transfer& transfer,
        std::vector<double>& scratch, const Case& prepared, Scalar scalar, Interface interface)
      : transfer_(transfer),
        scratch_(scratch),
        case_(with_indices(prepared, interface)),
        job_{context,
             scalar,
             place(case_.in, true),
             place(case_.right, true),
             place(case_.out, false),
             {case_.parameter}} {}

  [[nodiscard]] const Job& job() const { return job_; }

  [[nodiscard]] std::size_t floor_bytes() const {
    const auto moved = [](const HostMatrix& a, Passes passes) {
      return passes.major * a.major.bytes() + passes.indices * a.indices.bytes() +
             passes.values * a.values.bytes();
    };
    const auto& [in, out, right, other_bytes] = case_.floor;
    return other_bytes + moved(case_.in, in) + moved(case_.right, right) + moved(case_.out, out);
  }

  // For a call that works in place.
  void restore_outputs() const {
    if (!case_.in_place) return;
    const DeviceMatrix& start = job_.right.values.bytes > 0 ? job_.right : job_.in;
    for (int i = 0; i < 3; ++i) copy(*job_.out.arrays()[i], *start.arrays()[i]);
  }

  // What is wrong with the result that the call has left, in a few words. Empty if nothing is.
  [[nodiscard]] std::string difference(const Call& call) const {
    call.collect();
    if (case_.is_close) return is_close() ? "" : case_.fault;
    const std::vector<void*> hyb = call.hyb_arrays ? call.hyb_arrays() : std::vector<void*>{};
    for (std::size_t i = 0; i < hyb.size(); ++i) {
      if (!transfer_.holds(hyb[i], case_.hyb_arrays[i])) return "the HYB arrays differ";
    }
    const Format format = job_.out.format;
    const std::array names{format == Format::coo ? "row indices" : "offsets", "indices", "values"};
    for (int i = 0; i < 3; ++i) {
      const DeviceSpan found = *job_.out.arrays()[i];
      const HostArray& wanted = *case_.out.arrays()[i];
      if (transfer_.holds(found, wanted)) continue;
      if (transfer_.has_poison(found, wanted.width())) {
        return std::string("some ") + names[i] + " are not written";
      }
      if (i == 1 && has_unsorted_lines()) {
        return format == Format::csc ? "columns are not sorted" : "rows are not sorted";
      }
      return std::string("the ") + names[i] + " differ";
    }
    return "";
  }

 private:
  static Case with_indices(Case result, Interface interface) {
    result.out.base = interface.changes_base ? 1 : 0;
    for (HostMatrix* matrix : {&result.in, &result.right, &result.out}) {
      matrix->index_bytes = interface.index_bits / 8;
      matrix->major = matrix->major.as_indices(matrix->index_bytes, matrix->base);
      matrix->indices = matrix->indices.as_indices(matrix->index_bytes, matrix->base);
    }
    return result;
  }

  DeviceMatrix place(const HostMatrix& matrix, bool with_contents) {
    const auto span = [&](const HostArray& array) {
      const DeviceSpan device{memory_.emplace_back(array.bytes()).address(), array.bytes()};
      if (with_contents) transfer_.upload(array, device);
      return device;
    };
    return {matrix.rows,          matrix.columns,      matrix.nnz,    span(matrix.major),
            span(matrix.indices), span(matrix.values), matrix.format, matrix.block,
            matrix.index_bytes,   matrix.base,         matrix.scalar, matrix.sliced_entries};
  }

  [[nodiscard]] bool is_close() const {
    const HostMatrix& out = case_.out;
    const std::size_t doubles = out.values.bytes() / sizeof(double) + 1;
    const std::size_t size = doubles + (out.indices.size() + out.major.size()) / 2 + 1;
    if (scratch_.size() < size) {
      scratch_.clear();
      scratch_.resize(size);
    }
    double* const values = scratch_.data();
    int* const indices = reinterpret_cast<int*>(values + doubles);
    int* const offsets = indices + out.indices.size();
    transfer_.download_indices(job_.out.major, out.index_bytes, offsets);
    transfer_.download_indices(job_.out.indices, out.index_bytes, indices);
    transfer_.download(job_.out.values, values);
    return case_.is_close({offsets, indices, values});
  }

  // Only for a result whose offsets are right.
  [[nodiscard]] bool has_unsorted_lines() const {
    const DeviceMatrix& out = job_.out;
    if (out.format == Format::coo || out.format == Format::sliced_ell || out.major.bytes == 0) {
      return false;
    }
    std::vector<int> offsets(case_.out.major.size());
    std::vector<int> indices(case_.out.indices.size());
    transfer_.download_indices(out.major, out.index_bytes, offsets.data());
    transfer_.download_indices(out.indices, out.index_bytes, indices.data());
    return !holds_for_each(out.rows, [&](std::size_t row) {
      return std::is_sorted(indices.begin() + (offsets[row] - out.base),
                            indices.begin() + (offsets[row + 1] - out.base));
    });
  }

  const Transfer& transfer_;
  std::vector<double>& scratch_;
  Case case_;
  std::vector<DeviceArray<char>> memory_;
  Job job_;
};

}  // namespace clients::bench
