// The record of a product: where each of its terms goes.
#pragma once

#include <bit>

#include "native/gpu/spgemm/row_bins.hpp"
#include "native/primitives/gpu/int_rows.cuh"

namespace sparsebridge::impl {

using Place = std::uint16_t;

// An entry of A, and those of B that it meets in one item.
struct alignas(16) Meeting {
  Segment of_b;
  int of_a;
  unsigned first_term;
};

// The first four arrays have an element for each item, and the last two of those the end.
struct Record {
  Index* starts;  // In the result.
  int* lengths;
  Index* meetings_before;
  Index* terms_before;
  Meeting* meetings = nullptr;
  Place* places = nullptr;

  [[nodiscard]] Record from(Index item) const {
    return {starts + item,       lengths + item, meetings_before + item,
            terms_before + item, meetings,       places};
  }
};

// The items lie in the order of their kinds: heavy pieces, and then those for 32, 16, 8 and 4
// lanes.
inline constexpr int item_kinds = 5;
constexpr int kind_with(int lanes) {
  return std::bit_width(static_cast<unsigned>(piece_lanes / lanes));
}
using KindStarts = std::array<Index, item_kinds + 1>;

// Writes the product's values, plus `kept` times the old ones.
void replay(const Device& device, const SpGemmNumeric& op, Coefficient kept, const Record& record,
            const KindStarts& first_items);

}  // namespace sparsebridge::impl
