/** @file Matrices and vectors on the device: those that own their arrays, and views. */
#ifndef SPARSEBRIDGE_CPP_MATRIX_HPP
#define SPARSEBRIDGE_CPP_MATRIX_HPP

#include <sparsebridge/cpp/detail/stored.hpp>

#include <utility>

namespace sparsebridge {

template <Format F, class T, class I>
class Operand;

namespace detail {

// The way between the typed classes and what they hold.
struct Access {
  template <Format F, class T, class I>
  static const Stored& stored(const Operand<F, T, I>& operand) {
    return operand.stored();
  }

  template <class Typed>
  static Typed typed(const Stored& matrix) {
    Typed result;
    result.stored_ = std::make_shared<const Stored>(matrix);
    return result;
  }
};

}  // namespace detail

/**
 * What an owning matrix and a view have in common, and what a function that reads one takes. Its
 * pointers are to device memory. Using one that was default-constructed or moved from is an Error.
 */
template <Format F, class T, class I>
class Operand {
  static_assert(detail::value_type_of<T>().bytes > 0 && detail::index_bytes_of<I>() > 0);

 public:
  using value_type = T;
  using index_type = I;
  static constexpr Format format = F;

  [[nodiscard]] Context context() const { return stored().context; }

  [[nodiscard]] Size rows() const { return only<!detail::is_vector(F)>().rows; }
  [[nodiscard]] Size columns() const { return only<!detail::is_vector(F)>().columns; }
  /** The length of a vector. */
  [[nodiscard]] Size size() const { return only<detail::is_vector(F)>().columns; }
  /** The stored values, with any zeros, and with the padding of BSR and ELL. */
  [[nodiscard]] Size nnz() const { return stored().value_count(); }
  [[nodiscard]] Base base() const { return static_cast<Base>(only<!detail::is_dense(F)>().base); }

  [[nodiscard]] Block block() const { return only<F == Format::bsr>().block; }
  /** The number of stored blocks. */
  [[nodiscard]] Size blocks() const { return only<F == Format::bsr>().size; }
  [[nodiscard]] Size width() const { return only<F == Format::ell>().size; }
  [[nodiscard]] Order order() const { return only<F == Format::dense>().block.order; }
  [[nodiscard]] Size leading_dimension() const { return only<F == Format::dense>().leading; }

  [[nodiscard]] const I* row_offsets() const {
    return typed(only<(F == Format::csr || F == Format::bsr)>().major);
  }
  [[nodiscard]] const I* column_offsets() const { return typed(only<F == Format::csc>().major); }
  [[nodiscard]] const I* row_indices() const {
    const detail::Stored& matrix = only<(F == Format::coo || F == Format::csc)>();
    return typed(F == Format::coo ? matrix.major : matrix.indices);
  }
  [[nodiscard]] const I* column_indices() const {
    return typed(only<(F != Format::csc && F != Format::dense && !detail::is_vector(F))>().indices);
  }
  [[nodiscard]] const I* indices() const {
    return typed(only<F == Format::sparse_vector>().indices);
  }
  [[nodiscard]] const T* values() const { return static_cast<const T*>(stored().values.get()); }

 protected:
  Operand() = default;
  Operand(const Operand&) = default;
  Operand(Operand&&) noexcept = default;
  Operand& operator=(const Operand&) = default;
  Operand& operator=(Operand&&) noexcept = default;
  ~Operand() = default;

 private:
  friend struct detail::Access;

  [[nodiscard]] const detail::Stored& stored() const {
    if (!stored_) detail::refuse("the matrix or vector was moved from, or never given a value");
    return *stored_;
  }

  template <bool FormatHasIt>
  [[nodiscard]] const detail::Stored& only() const {
    static_assert(FormatHasIt, "this format has no such member");
    return stored();
  }

  static const I* typed(const detail::Array& array) { return static_cast<const I*>(array.get()); }

  std::shared_ptr<const detail::Stored> stored_;
};

/** Its values can be written, but not its indices, so what is known of their order stays true. */
template <Format F, class T, class I>
class Owning : public Operand<F, T, I> {
 public:
  Owning() = default;
  Owning(Owning&&) noexcept = default;
  Owning& operator=(Owning&&) noexcept = default;
  ~Owning() = default;

  using Operand<F, T, I>::values;
  [[nodiscard]] T* values() { return const_cast<T*>(std::as_const(*this).values()); }
};

/**
 * On arrays that are not its own, and read-only if T is const. A view of an owning matrix keeps
 * that matrix's memory alive.
 */
template <Format F, class T, class I>
class View : public Operand<F, std::remove_const_t<T>, I> {
  using Value = std::remove_const_t<T>;
  using Source =
      std::conditional_t<std::is_const_v<T>, const Operand<F, Value, I>, Owning<F, Value, I>>;

 public:
  View() = default;
  View(Source& source) : Operand<F, Value, I>(source) {}

  [[nodiscard]] T* values() const { return const_cast<T*>(Operand<F, Value, I>::values()); }
};

template <class T, class I = std::int32_t>
using Coo = Owning<Format::coo, T, I>;
template <class T, class I = std::int32_t>
using Csr = Owning<Format::csr, T, I>;
template <class T, class I = std::int32_t>
using Csc = Owning<Format::csc, T, I>;
template <class T, class I = std::int32_t>
using Bsr = Owning<Format::bsr, T, I>;
template <class T, class I = std::int32_t>
using Ell = Owning<Format::ell, T, I>;
template <class T, class I = std::int32_t>
using SparseVector = Owning<Format::sparse_vector, T, I>;
/** The dense types have no indices. Their index type is only what a conversion defaults to. */
template <class T>
using Dense = Owning<Format::dense, T, std::int32_t>;
template <class T>
using Vector = Owning<Format::vector, T, std::int32_t>;

template <class T, class I = std::int32_t>
using CooView = View<Format::coo, T, I>;
template <class T, class I = std::int32_t>
using CsrView = View<Format::csr, T, I>;
template <class T, class I = std::int32_t>
using CscView = View<Format::csc, T, I>;
template <class T, class I = std::int32_t>
using BsrView = View<Format::bsr, T, I>;
template <class T, class I = std::int32_t>
using EllView = View<Format::ell, T, I>;
template <class T, class I = std::int32_t>
using SparseVectorView = View<Format::sparse_vector, T, I>;
template <class T>
using DenseView = View<Format::dense, T, std::int32_t>;
template <class T>
using VectorView = View<Format::vector, T, std::int32_t>;

}  // namespace sparsebridge

#endif
