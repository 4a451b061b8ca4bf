#pragma once
#include <cstdlib>
inline int knob(const char* name, int usual) {
  const char* v = std::getenv(name);
  return v ? std::atoi(v) : usual;
}
