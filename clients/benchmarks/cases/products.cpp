// Products and sums with dense matrices and vectors.
#include <algorithm>

#include "concurrent.hpp"
#include "residuals.hpp"

namespace clients::bench::cases {
namespace {

// The matrix's values serve as the dense y, and x has an entry among each 8 of them.
struct Vectors {
  static constexpr int spacing = 8;

  explicit Vectors(const Request& request) : source(in_csr(request).csr) {
    places = request.matrix.shared("places", [&] {
      std::vector<int> chosen((source->entries() - 1) / spacing + 1);
      for (int i = 0; i < std::ssize(chosen); ++i) {
        chosen[i] = std::min(i * spacing + source->indices[i] % spacing, source->entries() - 1);
      }
      return chosen;
    });
    x = random_dense(request.matrix, places->size(), 1).values;
  }

  // It lacks only the check.
  [[nodiscard]] Case with_result_of(int length) const {
    const DenseOperand y{source->entries(), 1, false, {source, &source->values}};
    return {.in = {y.rows, 1, static_cast<int>(places->size()), {}, places, x},
            .out = y.result(length),
            .right = y.given()};
  }

  Shared<Csr<double>> source;
  Shared<std::vector<int>> places;
  Shared<std::vector<double>> x;
};

// y = x + beta y.
Case update(const Request& request, double beta) {
  const Vectors v(request);
  Case result = v.with_result_of(v.source->entries());
  result.is_close = [v, beta](const Computed& y) {
    return holds_for_each(v.source->entries(), [&](int i) {
      const int entry = i / Vectors::spacing;
      Sum wanted = Sum::of(beta * v.source->values[i]);
      if ((*v.places)[entry] == i) wanted.add(1, Sum::of((*v.x)[entry]));
      return agree(wanted, Sum::of(y.values[i]), 2);
    });
  };
  result.parameter = beta;
  result.in_place = true;
  return result;
}

}  // namespace

Case times_dense(const Request& request, MakeOperand* make, int columns, Order order) {
  const SparseOperand a = make(request);
  const DenseOperand b = random_dense(request.matrix, a.csr->columns, columns, order == row_major);
  return {.in = a.given,
          .out = b.result(a.csr->rows),
          .right = b.given(),
          .is_close = [a, b](const Computed& c) { return is_product(*a.csr, b, c.values); }};
}

Case spvv(const Request& request) {
  const Vectors v(request);
  Sum wanted{};
  for (std::size_t i = 0; i < v.x->size(); ++i) {
    wanted.add((*v.x)[i], Sum::of(v.source->values[(*v.places)[i]]));
  }
  Case result = v.with_result_of(1);
  result.is_close = [wanted, terms = v.x->size()](const Computed& sum) {
    return agree(wanted, Sum::of(*sum.values), terms);
  };
  result.floor = {{1, 1, 2}, untouched, untouched};  // Of y, only as many values as x has.
  return result;
}

Case axpby(const Request& request) { return update(request, 0.5); }

Case axpyi(const Request& request) {
  Case result = update(request, 1);
  result.floor = {{1, 1, 3}, untouched, untouched};
  return result;
}

}  // namespace clients::bench::cases
