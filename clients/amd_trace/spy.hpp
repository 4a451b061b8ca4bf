// rocSPARSE's trace writes X for both complex precisions, misnames some routines, leaves out some
// arguments, and shows a descriptor as an address. So a spy stands before each routine that the
// library imports: it adds a line that starts with '>' to the trace, and passes the call on.
#pragma once

#include <dlfcn.h>
#include <rocsparse/rocsparse.h>

#include <cstddef>
#include <iostream>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "runtime.hpp"

namespace amd_trace {

struct Route {
  const char* name;
  std::size_t offset;  // Of its code in the library.
  std::size_t size;
};

// The build writes these and the spies from the library's symbols.
extern const std::vector<std::string> imported_routines;
extern const std::vector<std::string> imported_runtime_functions;
extern const std::vector<Route> vendor_routes;

// rocSPARSE calls its own routines too, and those calls are passed on unseen.
inline bool is_in_rocsparse = false;

template <class T>
void show_int([[maybe_unused]] T address) {
  if constexpr (std::is_same_v<T, const void*>)
    std::cerr << ',' << *static_cast<const int*>(address);
}

template <class First, class... Rest>
rocsparse_status spy(const char* routine, First first, Rest... rest) {
  const auto real =
      reinterpret_cast<rocsparse_status (*)(First, Rest...)>(dlsym(RTLD_NEXT, routine));
  if (is_in_rocsparse) return real(first, rest...);
  std::cerr << "\n>" << routine << ',' << first;
  ((std::cerr << ',' << rest), ...);
  // This one takes the address of an enumerator.
  if constexpr (sizeof...(Rest) == 5) {
    if (routine == std::string_view("rocsparse_spmv_set_input"))
      show_int(std::get<2>(std::tie(rest...)));
  }
  is_in_rocsparse = true;
  // Making a handle launches a kernel, before the handle can have been given a stream.
  runtime().notes_launches = !std::is_same_v<First, rocsparse_handle*>;
  const rocsparse_status status = real(first, rest...);
  runtime().notes_launches = true;
  is_in_rocsparse = false;
  if constexpr (std::is_same_v<std::tuple<Rest...>, std::tuple<int*>>) {
    if (routine == std::string_view("rocsparse_get_version") && runtime().rocsparse_version != 0)
      ((*rest = runtime().rocsparse_version), ...);
  }
  if constexpr (std::is_pointer_v<std::remove_pointer_t<First>>) std::cerr << "\n>made," << *first;
  return status;
}

}  // namespace amd_trace
