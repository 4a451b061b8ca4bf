// The AMD backend's scan.
#pragma once

#include "native/primitives/gpu/hip/device_scan.cuh"
