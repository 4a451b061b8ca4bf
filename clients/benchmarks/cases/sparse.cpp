// Transposing, sorting, assembling and pruning, and the helpers round them.
#include <limits>

#include "generators.hpp"
#include "reference_compressed.hpp"
#include "subject.hpp"

namespace clients::cases {
namespace {

HostMatrix triplets(const Subject& subject, const HostArray& values) {
  HostMatrix coo = subject.csr(subject.own_scalar());
  coo.major = subject.row_indices();
  coo.values = values;
  return coo;
}

HostMatrix reordered(HostMatrix coo, const HostArray& order) {
  coo.entries = static_cast<int>(order.size());
  for (HostArray* array : {&coo.major, &coo.indices, &coo.values}) {
    *array = array->gathered(order, 0);
  }
  return coo;
}

// Each entry carries its position. No two share a place, so a sort must give this back.
HostMatrix numbered(const Subject& subject) {
  HostMatrix csr = subject.csr(subject.own_scalar());
  csr.values = subject.shared("identity", [&] { return host_identity(csr.entries); });
  return csr;
}

Case sort(const HostMatrix& in, const HostMatrix& out, std::size_t floor_bytes) {
  return {.in = in, .out = out, .floor_bytes = floor_bytes, .in_place = true};
}

// The counting call reads the places too.
Case assembly(const HostMatrix& in, const HostMatrix& out) {
  return {in, out, in.major.bytes() + in.indices.bytes() + bytes_in(in) + bytes_in(out)};
}

template <class T>
T doubled(T value) {
  if constexpr (is_complex<T>) {
    return {doubled(value.real()), doubled(value.imag())};
  } else {
    return std::isnan(value) ? std::numeric_limits<T>::quiet_NaN() : value + value;
  }
}

// The counting call reads the values too.
template <class T>
Case pruning(const Shared<Csr<T>>& csr, Csr<T> kept, double bound) {
  Case result{.in = host_matrix(csr), .out = host_matrix(share(std::move(kept))), .bound = bound};
  result.floor_bytes += result.in.values.bytes();
  return result;
}

}  // namespace

Case csr2csc(const Request& request) {
  const Subject& subject = request.subject;
  const auto csc = subject.shared("csc", [&] { return host_csr_to_csc(subject.pattern()); });
  return {subject.csr(request.scalar), subject.filled(csc, request.scalar)};
}

Case coosort(const Request& request) {
  const HostMatrix coo = triplets(request.subject, numbered(request.subject).values);
  return sort(reordered(coo, request.subject.shuffled_order()), coo, 2 * bytes_in(coo));
}

// Sorted input need only be read, and its permutation not even that.
Case coosort_sorted(const Request& request) {
  const HostMatrix coo = triplets(request.subject, numbered(request.subject).values);
  return sort(coo, coo, coo.major.bytes() + coo.indices.bytes());
}

Case csrsort(const Request& request) {
  const Pattern& pattern = request.subject.pattern();
  std::vector<int> order = host_identity(pattern.entries());
  Random random(6);
  for (int row = 0; row < pattern.rows; ++row) {
    for (int first = pattern.start(row), last = pattern.end(row) - 1; last > first; --last) {
      std::swap(order[last], order[first + random.below(last - first + 1)]);
    }
  }
  const HostMatrix csr = numbered(request.subject);
  HostMatrix shuffled = csr;
  shuffled.values = share(std::move(order));
  shuffled.indices = csr.indices.gathered(shuffled.values, 0);
  return sort(shuffled, csr, csr.major.bytes() + 4 * csr.indices.bytes());
}

Case csrsort_sorted(const Request& request) {
  const HostMatrix csr = numbered(request.subject);
  return sort(csr, csr, csr.major.bytes() + csr.indices.bytes());
}

Case assemble(const Request& request) {
  const HostMatrix csr = request.subject.csr(request.scalar);
  return assembly(
      reordered(triplets(request.subject, csr.values), request.subject.shuffled_order()), csr);
}

// Every fourth entry is given twice.
Case assemble_duplicates(const Request& request) {
  HostMatrix csr = request.subject.csr(request.scalar);
  const long count = csr.entries + (csr.entries + 3L) / 4;
  if (count > std::numeric_limits<int>::max()) throw Unsuitable("too many triplets for an int");
  std::vector<int> order = random_permutation(static_cast<int>(count));
  for (int& entry : order) {
    if (entry >= csr.entries) entry = 4 * (entry - csr.entries);
  }
  const HostMatrix in = reordered(triplets(request.subject, csr.values), share(std::move(order)));
  csr.values = with_matrix(request.subject, request.scalar, [](const auto& typed) {
    auto sums = typed->values;
    for (std::size_t entry = 0; entry < sums.size(); entry += 4) sums[entry] = doubled(sums[entry]);
    return HostArray(share(std::move(sums)));
  });
  return assembly(in, csr);
}

Case prune(const Request& request) {
  const double threshold = request.options.threshold;
  return with_real_matrix(request.subject, request.scalar, [&]<class T>(const Shared<Csr<T>>& csr) {
    return pruning(csr, host_prune<T>(*csr, threshold, 0), threshold);
  });
}

Case prune_percentage(const Request& request) {
  const double percentage = request.options.percentage;
  return with_real_matrix(request.subject, request.scalar, [&]<class T>(const Shared<Csr<T>>& csr) {
    return pruning(csr, host_prune_by_percentage<T>(*csr, percentage, 0), percentage);
  });
}

Case compress(const Request& request) {
  const double tolerance = request.options.threshold;
  Case result = with_matrix(request.subject, request.scalar, [&](const auto& csr) {
    return pruning(csr, host_compress(*csr, tolerance), tolerance);
  });
  result.floor_bytes += 2 * result.in.major.bytes();  // The first call's offsets and counts.
  return result;
}

Case csr2coo(const Request& request) {
  HostMatrix csr = request.subject.csr(request.subject.own_scalar());
  csr.indices = csr.values = {};
  HostMatrix coo = csr;
  coo.major = request.subject.row_indices();
  return {csr, coo};
}

Case coo2csr(const Request& request) {
  const Case forth = csr2coo(request);
  return {forth.out, forth.in};
}

Case identity(const Request& request) {
  const HostMatrix csr = numbered(request.subject);
  return {{.entries = csr.entries}, {.entries = csr.entries, .values = csr.values}};
}

Case gthr(const Request& request) {
  const HostArray order = request.subject.shuffled_order();
  const HostArray values = request.subject.values(request.scalar);
  const int entries = request.subject.pattern().entries();
  return {{.entries = entries, .indices = order, .values = values},
          {.entries = entries, .values = values.gathered(order, 0)}};
}

}  // namespace clients::cases
