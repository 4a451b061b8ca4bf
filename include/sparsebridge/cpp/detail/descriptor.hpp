// The C descriptor of a matrix, for the length of one call.
#ifndef SPARSEBRIDGE_CPP_DETAIL_DESCRIPTOR_HPP
#define SPARSEBRIDGE_CPP_DETAIL_DESCRIPTOR_HPP

#include <sparsebridge/cpp/detail/stored.hpp>

namespace sparsebridge::detail {

class Descriptor {
 public:
  explicit Descriptor(const Stored& matrix)
      : raw_(create(matrix),
             matrix.format == Format::dense ? hipsparseDestroyDnMat : hipsparseDestroySpMat) {
    check(sparsebridgeSetValueType(raw_.get(), matrix.type.id));
  }

  operator void*() const { return raw_.get(); }

 private:
  static void* create(const Stored& matrix) {
    void* raw = nullptr;
    check(create(&raw, matrix));
    return raw;
  }

  static hipsparseStatus_t create(void** raw, const Stored& matrix) {
    // Not every HIP can name the real type, so it is set afterwards.
    constexpr hipDataType type = HIP_R_32F;
    const hipsparseIndexType_t index = index_type(matrix);
    const auto base = static_cast<hipsparseIndexBase_t>(matrix.base);
    const bool by_row = matrix.block.order == Order::row_major;
    void* const major = matrix.major.get();
    void* const indices = matrix.indices.get();
    void* const values = matrix.values.get();
    const Size rows = matrix.rows;
    const Size columns = matrix.columns;
    const Size size = matrix.size;
    switch (matrix.format) {
      case Format::coo:
        return hipsparseCreateCoo(raw, rows, columns, size, major, indices, values, index, base,
                                  type);
      case Format::csr:
        return hipsparseCreateCsr(raw, rows, columns, size, major, indices, values, index, index,
                                  base, type);
      case Format::csc:
        return hipsparseCreateCsc(raw, rows, columns, size, major, indices, values, index, index,
                                  base, type);
      case Format::bsr:
        return sparsebridgeCreateBsr(raw, rows, columns, size, matrix.block.rows,
                                     matrix.block.columns,
                                     by_row ? HIPSPARSE_DIRECTION_ROW : HIPSPARSE_DIRECTION_COLUMN,
                                     major, indices, values, index, index, base, type);
      case Format::ell:
        return sparsebridgeCreateEll(raw, rows, columns, size, indices, values, index, base, type);
      default:
        return hipsparseCreateDnMat(raw, rows, columns, matrix.leading, values, type,
                                    by_row ? HIPSPARSE_ORDER_ROW : HIPSPARSE_ORDER_COL);
    }
  }

  std::unique_ptr<void, hipsparseStatus_t (*)(const void*)> raw_;
};

}  // namespace sparsebridge::detail

#endif
