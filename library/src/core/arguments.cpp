#include "core/arguments.hpp"

#include <array>
#include <cstdio>

#include "core/descriptors.hpp"

namespace sparsebridge::impl {

void refuse(Arg<double> argument, const char* problem) {
  std::array<char, 32> value{};
  std::snprintf(value.data(), value.size(), "%.10g", argument.value);
  refuse(std::string(argument.name) + " is " + value.data() + ", " + problem);
}

void require_if(bool needed, std::initializer_list<Pointer> pointers) {
  if (!needed) return;
  for (const Pointer& pointer : pointers) required(pointer);
}

int size(Arg<int> argument) {
  if (argument.value < 0) refuse(argument, "but must not be negative");
  return argument.value;
}

int index_base(Arg<hipsparseIndexBase_t> base) {
  return enumerator(base, HIPSPARSE_INDEX_BASE_ONE) == HIPSPARSE_INDEX_BASE_ONE ? 1 : 0;
}

int index_base(Arg<hipsparseMatDescr_t> descriptor) {
  return index_base({object<MatrixDescriptor>(descriptor).base, descriptor.name});
}

ValueType value_type(Arg<int> data_type) {
  switch (data_type.value) {
    case HIP_R_32F: return value_type_of<float>;
    case HIP_R_64F: return value_type_of<double>;
    case HIP_C_32F: return value_type_of<hipComplex>;
    case HIP_C_64F: return value_type_of<hipDoubleComplex>;
    default: break;
  }
  // By number, because older HIP headers lack most of the names. The 4-bit types have no width.
  constexpr std::array widths{4, 8, 2, 1, 8, 16, 4, 2, 1, 2, 4, 8,  4, 8,
                              2, 4, 0, 0, 0, 0,  2, 4, 2, 4, 8, 16, 8, 16};
  const auto number = static_cast<std::size_t>(data_type.value);
  if (number >= widths.size() || widths[number] == 0) {
    refuse(data_type, "which is not a type of 1, 2, 4, 8 or 16 bytes");
  }
  return {Scalar::other, widths[number]};
}

BlockShape block_shape(Arg<hipsparseDirection_t> direction, Arg<int> rows, Arg<int> columns) {
  for (const Arg<int>& dimension : {rows, columns}) {
    if (dimension.value < 1) refuse(dimension, "but must be at least 1");
  }
  return {rows.value, columns.value,
          enumerator(direction, HIPSPARSE_DIRECTION_COLUMN) == HIPSPARSE_DIRECTION_ROW};
}

int entry_count(Arg<int> entries, bool has_cells) {
  if (size(entries) > 0 && !has_cells) refuse(entries, "but the matrix has no rows or no columns");
  return entries.value;
}

void too_many(const char* what) {
  throw Error(HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES,
              std::string("the result has more ") + what + " than 32-bit indices can count");
}

}  // namespace sparsebridge::impl
