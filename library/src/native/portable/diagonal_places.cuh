// Where the diagonal's values lie, for the passes that check it and then write to it.
#pragma once

#include <string>

#include "core/error.hpp"
#include "core/workspace.hpp"
#include "counters.cuh"
#include "native/primitives/lines.hpp"
#include "ops/entries.hpp"

namespace sparsebridge::impl {

// What a pass has found wrong. The first two count from a fault to the end of its list, so the
// first fault gives the largest number, and 0 stands for none.
struct Findings {
  Index rows_from_missing;     // From a row that does not store its diagonal.
  Index choices_from_outside;  // From a chosen row that does not exist.
  Index duplicates;

  [[nodiscard]] ON_DEVICE bool are_fine() const {
    return rows_from_missing + choices_from_outside == 0;
  }

  void require_no_missing_diagonal(const Matrix& matrix) const {
    if (rows_from_missing == 0) return;
    refuse("the matrix does not store the diagonal of row " +
           std::to_string(diagonal_length(matrix) - rows_from_missing + matrix.base) +
           ", and its pattern cannot change");
  }
};

ON_DEVICE inline Index raise_to(Index& place, Index number) {
  return static_cast<Index>(fetch_and_raise(reinterpret_cast<unsigned long long*>(&place),
                                            static_cast<unsigned long long>(number)));
}

// For each row, where its diagonal's value lies, counted from 1. It is 0 before that is found.
struct DiagonalPlaces {
  Indices places;

  DiagonalPlaces(Carver& carver, const Matrix& matrix)
      : places(carver.take_indices(diagonal_length(matrix), value_span(matrix) >= int_max)) {}

  // The last of duplicates stays. It answers other than 0 if the row had one already.
  [[nodiscard]] ON_DEVICE Index offer(Entry entry) const {
    if (places.is_int64) return raise_to(places.as<Index>()[entry.row], entry.place + 1);
    return fetch_and_raise(places.as<unsigned>() + entry.row,
                           static_cast<unsigned>(entry.place + 1));
  }
  ON_DEVICE Index operator[](Index row) const { return places[row] - 1; }
};

}  // namespace sparsebridge::impl
