#include "library.hpp"

std::unique_ptr<clients::Library> clients::make_baseline() { return nullptr; }
