// Reading rocSPARSE's trace.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

namespace amd_trace {

// Without the empty ones.
std::vector<std::string> split(const std::string& text, char separator);

struct Trace {
  // Our calls on a handle, each as "routine argument...;". A descriptor stands as "{ what it was
  // given }", and "on_device" ends a call in that pointer mode.
  std::string spied;
  std::string own;                 // The same from rocSPARSE's own lines, without their names.
  std::set<std::string> streams;   // That those calls were made on.
  std::set<std::string> routines;  // Of all our calls.
};

Trace read_trace(const std::string& log, const std::function<std::string(const void*)>& name_of);

}  // namespace amd_trace
