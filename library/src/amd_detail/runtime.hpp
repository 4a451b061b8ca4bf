// The runtime that kernels/ is written against is HIP itself.
#pragma once

#include <hip/hip_runtime_api.h>
