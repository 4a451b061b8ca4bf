// On the host, code that unified/ shares with the GPUs needs no annotation.
#pragma once

#include <hip/hip_runtime_api.h>

#define ON_DEVICE
#define EVERYWHERE
