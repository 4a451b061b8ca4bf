// hipSPARSE, cuSPARSE and rocSPARSE agree on the order of nearly every argument, so the calls that
// they share are written once, in this folder's headers. The includer defines:
//   API(name, roc_name), CONSTANT(name, roc_name)   a routine or type, and an enumerator
//   LIBRARY                                         a namespace with a check() that throws
// The second name is left out where rocSPARSE is not timed.
#pragma once

#include <optional>

#include "call.hpp"

#define ANY_REAL(name, roc) ByScalar<API(S##name, s##roc), API(D##name, d##roc)>()
#define ANY_SCALAR(name, roc) \
  ByScalar<API(S##name, s##roc), API(D##name, d##roc), API(C##name, c##roc), API(Z##name, z##roc)>()
#define ROUTINE(name) \
  { #name, name }

namespace clients::bench::LIBRARY {

inline constexpr auto base = CONSTANT(INDEX_BASE_ZERO, index_base_zero);
inline constexpr auto numeric = CONSTANT(ACTION_NUMERIC, action_numeric);
inline constexpr auto by_row = CONSTANT(DIRECTION_ROW, direction_row);
inline constexpr auto by_column = CONSTANT(DIRECTION_COLUMN, direction_column);
inline constexpr auto lower = CONSTANT(FILL_MODE_LOWER, fill_mode_lower);
inline constexpr auto non_unit = CONSTANT(DIAG_TYPE_NON_UNIT, diag_type_non_unit);

inline auto direction(const DeviceMatrix& bsr) { return bsr.block.row_major ? by_row : by_column; }

// An object of the library that several lambdas can hold.
template <class Raw, auto destroy>
auto create(auto* constructor, auto... arguments) {
  return std::make_shared<Owned<Raw, destroy>>(constructor, arguments...);
}

// A routine's variants, in the order S, D, C, Z.
template <auto... variants>
struct ByScalar {};

// Some size queries write an int.
struct EitherSize {
  mutable std::size_t wide = 0;
  mutable int narrow = 0;

  operator std::size_t*() const { return &wide; }
  operator int*() const { return &narrow; }
  [[nodiscard]] std::size_t bytes() const { return wide + static_cast<unsigned>(narrow); }
};

// Calls a library's routines with its handle, and holds the descriptors of the legacy calls.
class Library {
 public:
  using Handle = API(Handle_t, handle);

  // Without a handle, it makes its own.
  explicit Library(Handle handle = nullptr) : handle_(handle) {
    if (handle == nullptr) handle_ = own_handle_.emplace(API(Create, create_handle));
    check(API(SetMatFillMode, set_mat_fill_mode)(zero_based_, lower));
    check(API(SetMatDiagType, set_mat_diag_type)(zero_based_, non_unit));
    check(API(SetMatIndexBase, set_mat_index_base)(one_based_,
                                                   CONSTANT(INDEX_BASE_ONE, index_base_one)));
  }

  // These supply the handle. They return true, for a call that has no count to get wrong.
  bool operator()(auto* routine, const auto&... arguments) const {
    check(routine(handle_, arguments...));
    return true;
  }
  template <auto... variants>
  bool operator()(const Job& job, ByScalar<variants...>, const auto&... arguments) const {
    int index = 0;
    return ((index++ == static_cast<int>(job.scalar) && (*this)(variants, arguments...)) || ...);
  }

  // A size query, whose last argument is its answer.
  [[nodiscard]] std::size_t bytes(const auto&... call) const {
    EitherSize answer;
    (*this)(call..., answer);
    return answer.bytes();
  }

  [[nodiscard]] auto descr(const DeviceMatrix& matrix) const {
    return (matrix.base == 0 ? zero_based_ : one_based_).get();
  }

 private:
  using MatDescr = Owned<API(MatDescr_t, mat_descr), API(DestroyMatDescr, destroy_mat_descr)>;

  std::optional<Owned<Handle, API(Destroy, destroy_handle)>> own_handle_;
  Handle handle_;
  MatDescr zero_based_{API(CreateMatDescr, create_mat_descr)};
  MatDescr one_based_{API(CreateMatDescr, create_mat_descr)};
};

using RoutineList = std::vector<std::pair<const char*, Call (*)(const Library&, const Job&)>>;

// The routines of all the lists, on one handle. Of two with one name, the later counts.
inline Routines on_handle(Library::Handle handle, std::initializer_list<RoutineList> lists) {
  const auto library = std::make_shared<Library>(handle);
  Routines routines;
  for (const RoutineList& list : lists) {
    for (const auto& named : list) {
      routines[named.first] = [library, routine = named.second](const Job& job) {
        return routine(*library, job);
      };
    }
  }
  return routines;
}

}  // namespace clients::bench::LIBRARY
