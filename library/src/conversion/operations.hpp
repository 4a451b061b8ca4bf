// Every operation that a backend may overload.
#pragma once

#include "conversion/coordinates.hpp"
#include "conversion/from_blocks.hpp"
#include "conversion/prune.hpp"
#include "conversion/sort.hpp"
#include "conversion/to_blocks.hpp"
#include "conversion/transpose.hpp"
