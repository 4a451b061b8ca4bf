// Passes over index arrays of either width.
#include <array>

#include "for_each.cuh"
#include "native/primitives/views.hpp"
#include "ops/arrays.hpp"
#include "ops/sort.hpp"

namespace sparsebridge::impl {
namespace {

// Each step is a bijection of the running hash, so a change to any one word changes the result.
ON_DEVICE Index hash_of(Index position, const std::array<std::uint32_t, 4>& words) {
  const auto stir = [](std::uint64_t hash, std::uint64_t multiplier) {
    hash *= multiplier;
    return hash ^ hash >> 32;
  };
  const auto pair = [&](int k) { return std::uint64_t{words[k + 1]} << 32 | words[k]; };
  const std::uint64_t hash =
      stir(pair(0) + static_cast<std::uint64_t>(position) * 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9);
  return static_cast<Index>(stir(stir(hash + pair(2), 0x94D049BB133111EB), 0xD6E8FEB86659FD93));
}

// `salt` tells the arrays of one matrix apart.
void add_hash(const Device& device, Indices array, Index count, Index salt, Index* hash) {
  if (array.data == nullptr || count == 0) return;
  const auto* const words = array.as<const std::uint32_t>();
  const Index length = ((count - 1) * array.stride + 1) * (array.width() / 4);
  reduce_into<Reduction::sum>(device, hash, divide_up(length, 4), [=] ON_DEVICE(Index i) {
    const std::uint32_t* const own = words + 4 * i;
    const Index left = length - 4 * i;
    if (left >= 4) return hash_of(4 * i + salt, {own[0], own[1], own[2], own[3]});
    return hash_of(4 * i + salt, {own[0], left > 1 ? own[1] : 0, left > 2 ? own[2] : 0, 0});
  });
}

// With the type known and no stride, a CPU copies a vector at a time.
template <class I>
void copy_plain(const Device& device, const I* from, Indices to, Index count, Index shift) {
  write_indices(device, to, count, [=] ON_DEVICE(Index i) { return from[i] + shift; });
}

}  // namespace

Index read_index(const Device& device, Indices array, Index position) {
  const Indices at = array.from(position);
  return array.is_int64 ? device.read(at.as<Index>()) : device.read(at.as<int>());
}

void write_total(const Device& device, Indices count, Total total) {
  if (total.address == nullptr) return;
  if (total.on_device) return copy_indices(device, count, Indices::of(total.address), 1, 0);
  *total.address = static_cast<int>(read_index(device, count, 0));
}

void fill_sequence(const Device& device, Indices to, Index count, Index first, Index step) {
  // A CPU vectorises this case only without the multiplication.
  if (step == 1)
    return write_indices(device, to, count, [=] ON_DEVICE(Index i) { return first + i; });
  write_indices(device, to, count, [=] ON_DEVICE(Index i) { return first + i * step; });
}

void run(const Device& device, const Identity& op) {
  fill_sequence(device, op.input.indices, op.input.nnz, 0, 1);
}

void copy_indices(const Device& device, Indices from, Indices to, Index count, Index shift) {
  if (from == to && shift == 0) return;
  if (from.stride == 1) {
    return with_index_type(
        from, [&]<class I>(I) { copy_plain(device, from.as<const I>(), to, count, shift); });
  }
  write_indices(device, to, count, [=] ON_DEVICE(Index i) { return from[i] + shift; });
}

void copy_values(const Device& device, const Matrix& from, const Matrix& to) {
  if (to.values.data != nullptr && to.values.data != from.values.data) {
    device.copy(to.values.data, from.values.data, from.nnz * from.values.type.width);
  }
}

void copy_entries(const Device& device, const Matrix& from, const Matrix& to) {
  copy_indices(device, from.indices, to.indices, from.nnz, to.base - from.base);
  copy_values(device, from, to);
}

void write_empty(const Device& device, const Matrix& matrix) {
  if (matrix.offsets.data != nullptr)
    fill_sequence(device, matrix.offsets, matrix.lines() + 1, matrix.base, 0);
}

void write_empty_count(const Device& device, const Matrix& matrix, Total total) {
  write_empty(device, matrix);
  if (total.address == nullptr) return;
  if (total.on_device) return device.zero(total.address, sizeof(int));
  *total.address = 0;
}

void hash_pattern(const Device& device, const Matrix& sparse, Index* hash) {
  device.zero(hash, sizeof(Index));
  add_hash(device, sparse.offsets, sparse.lines() + 1, 0, hash);
  add_hash(device, sparse.row_indices, sparse.nnz, 1, hash);
  add_hash(device, sparse.indices, sparse.nnz, 2, hash);
}

}  // namespace sparsebridge::impl
