// The CUDA runtime under HIP's names: the public subset, and what the library needs beyond it.
#pragma once

#include <hip/hip_runtime_api.h>

using hipMemPool_t = cudaMemPool_t;
using hipMemPoolProps = cudaMemPoolProps;
using hipStreamCaptureStatus = cudaStreamCaptureStatus;

#define hipLaunchKernel cudaLaunchKernel
#define hipMallocFromPoolAsync cudaMallocFromPoolAsync
#define hipMemAllocationTypePinned cudaMemAllocationTypePinned
#define hipMemLocationTypeDevice cudaMemLocationTypeDevice
#define hipMemPoolAttrReleaseThreshold cudaMemPoolAttrReleaseThreshold
#define hipMemPoolCreate cudaMemPoolCreate
#define hipMemPoolDestroy cudaMemPoolDestroy
#define hipMemPoolSetAttribute cudaMemPoolSetAttribute
#define hipStreamCaptureStatusNone cudaStreamCaptureStatusNone
#define hipStreamIsCapturing cudaStreamIsCapturing

// For code that unified/ shares with the host backend.
#define ON_DEVICE __device__
#define EVERYWHERE __host__ __device__
