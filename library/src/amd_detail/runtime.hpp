// The runtime that kernels/ is written against is HIP itself.
#pragma once

#include <hip/hip_runtime_api.h>

// For code that unified/ shares with the host backend.
#define ON_DEVICE __device__
#define EVERYWHERE __host__ __device__
