// To and from the dense form of a matrix, which is column-major without padding.
#include <typeinfo>

#include "reference_dense.hpp"
#include "subject.hpp"

namespace clients::cases {
namespace {

const Subject& dense_enough(const Request& request) {
  const Pattern& pattern = request.subject.pattern();
  const long cells = long{pattern.rows} * pattern.columns;
  if (cells > std::clamp(1000L * pattern.entries(), 1L << 20, 1L << 28)) {
    throw Unsuitable("the dense form would have too many cells");
  }
  return request.subject;
}

template <class T>
Shared<Dense<T>> dense_of(const Subject& subject, const Csr<T>& csr) {
  return subject.shared(std::string("dense") + typeid(T).name(),
                        [&] { return host_csr_to_dense(csr, csr.rows); });
}

template <class T>
HostMatrix dense_matrix(const Shared<Dense<T>>& dense) {
  return {dense->rows, dense->columns,        static_cast<int>(dense->cells()), {},
          {},          {dense, dense->values}};
}

// The two calls share no workspace, so each reads every cell. Counts pass between them.
Case from_dense(const Request& request, bool by_row) {
  return with_matrix(dense_enough(request), request.scalar, [&](const auto& csr) {
    const auto dense = dense_of(request.subject, *csr);
    const auto sparse = share(by_row ? host_dense_to_csr(*dense, 0) : host_dense_to_csc(*dense, 0));
    Case result{dense_matrix(dense), host_matrix(sparse)};
    result.floor_bytes += result.in.values.bytes() + 2 * result.out.major.bytes();
    return result;
  });
}

HostMatrix dense_result(const Request& request) {
  return with_matrix(dense_enough(request), request.scalar, [&](const auto& csr) {
    return dense_matrix(dense_of(request.subject, *csr));
  });
}

// As for a sparse prune, the floor has the values read once to count and once to fill.
template <class Reference>
Case pruning(const Request& request, double bound, const Reference& reference) {
  const auto prepare = [&]<class T>(const Shared<Csr<T>>& csr) {
    const auto dense = dense_of(request.subject, *csr);
    const auto kept = share(reference(*dense, static_cast<T>(bound)));
    Case result{.in = dense_matrix(dense), .out = host_matrix(kept), .bound = bound};
    result.floor_bytes += result.in.values.bytes();
    return result;
  };
  return with_real_matrix(dense_enough(request), request.scalar, prepare);
}

}  // namespace

Case dense2csr(const Request& request) { return from_dense(request, true); }

Case dense2csc(const Request& request) { return from_dense(request, false); }

Case csr2dense(const Request& request) {
  const HostMatrix dense = dense_result(request);
  return {request.subject.csr(request.scalar), dense};
}

Case csc2dense(const Request& request) {
  const HostMatrix dense = dense_result(request);
  return {csr2csc(request).out, dense};
}

Case prune_dense(const Request& request) {
  return pruning(request, request.options.threshold, [](const auto& dense, auto threshold) {
    return host_prune_dense(dense, threshold, 0);
  });
}

Case prune_dense_percentage(const Request& request) {
  return pruning(request, request.options.percentage, [](const auto& dense, auto percentage) {
    return host_prune_dense_by_percentage(dense, percentage, 0);
  });
}

}  // namespace clients::cases
