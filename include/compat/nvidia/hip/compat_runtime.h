/** @file The HIP subset on CUDA. Streams, events and errors are CUDA's own, so the two mix freely.
 */
#ifndef SPARSEBRIDGE_COMPAT_RUNTIME_H
#define SPARSEBRIDGE_COMPAT_RUNTIME_H

#include <cuda_runtime.h>

typedef cudaError_t hipError_t;
typedef cudaStream_t hipStream_t;
typedef cudaEvent_t hipEvent_t;
typedef cudaStreamCallback_t hipStreamCallback_t;
typedef enum cudaMemcpyKind hipMemcpyKind;
typedef enum cudaDeviceAttr hipDeviceAttribute_t;

#define hipSuccess cudaSuccess
#define hipErrorInvalidValue cudaErrorInvalidValue
#define hipErrorOutOfMemory cudaErrorMemoryAllocation
#define hipErrorMemoryAllocation cudaErrorMemoryAllocation
#define hipErrorNotInitialized cudaErrorInitializationError
#define hipErrorInvalidDevicePointer cudaErrorInvalidDevicePointer
#define hipErrorInvalidMemcpyDirection cudaErrorInvalidMemcpyDirection
#define hipErrorInsufficientDriver cudaErrorInsufficientDriver
#define hipErrorNoDevice cudaErrorNoDevice
#define hipErrorInvalidDevice cudaErrorInvalidDevice
#define hipErrorNoBinaryForGpu cudaErrorNoKernelImageForDevice
#define hipErrorInvalidHandle cudaErrorInvalidResourceHandle
#define hipErrorInvalidResourceHandle cudaErrorInvalidResourceHandle
#define hipErrorNotReady cudaErrorNotReady
#define hipErrorIllegalAddress cudaErrorIllegalAddress
#define hipErrorLaunchFailure cudaErrorLaunchFailure
#define hipErrorNotSupported cudaErrorNotSupported
#define hipErrorUnknown cudaErrorUnknown
#define hipGetLastError cudaGetLastError
#define hipPeekAtLastError cudaPeekAtLastError
#define hipGetErrorName cudaGetErrorName
#define hipGetErrorString cudaGetErrorString

#define hipMemcpyHostToHost cudaMemcpyHostToHost
#define hipMemcpyHostToDevice cudaMemcpyHostToDevice
#define hipMemcpyDeviceToHost cudaMemcpyDeviceToHost
#define hipMemcpyDeviceToDevice cudaMemcpyDeviceToDevice
#define hipMemcpyDefault cudaMemcpyDefault
#define hipMalloc cudaMalloc
#define hipMallocAsync cudaMallocAsync
#define hipMallocManaged cudaMallocManaged
#define hipFree cudaFree
#define hipFreeAsync cudaFreeAsync
#define hipHostFree cudaFreeHost
#define hipMemcpy cudaMemcpy
#define hipMemcpyAsync cudaMemcpyAsync
#define hipMemcpy2D cudaMemcpy2D
#define hipMemcpy2DAsync cudaMemcpy2DAsync
#define hipMemset cudaMemset
#define hipMemsetAsync cudaMemsetAsync
#define hipMemset2D cudaMemset2D
#define hipMemset2DAsync cudaMemset2DAsync
#define hipMemGetInfo cudaMemGetInfo

#define hipStreamPerThread cudaStreamPerThread
#define hipStreamCreate cudaStreamCreate
#define hipStreamCreateWithFlags cudaStreamCreateWithFlags
#define hipStreamDestroy cudaStreamDestroy
#define hipStreamQuery cudaStreamQuery
#define hipStreamSynchronize cudaStreamSynchronize
#define hipStreamWaitEvent cudaStreamWaitEvent
#define hipStreamAddCallback cudaStreamAddCallback
#define hipEventCreate cudaEventCreate
#define hipEventCreateWithFlags cudaEventCreateWithFlags
#define hipEventDestroy cudaEventDestroy
#define hipEventRecord cudaEventRecord
#define hipEventQuery cudaEventQuery
#define hipEventSynchronize cudaEventSynchronize
#define hipEventElapsedTime cudaEventElapsedTime

#define hipDeviceAttributeMaxThreadsPerBlock cudaDevAttrMaxThreadsPerBlock
#define hipDeviceAttributeMultiprocessorCount cudaDevAttrMultiProcessorCount
#define hipDeviceAttributeWarpSize cudaDevAttrWarpSize
#define hipGetDeviceCount cudaGetDeviceCount
#define hipGetDevice cudaGetDevice
#define hipSetDevice cudaSetDevice
#define hipDeviceGetAttribute cudaDeviceGetAttribute
#define hipDeviceSynchronize cudaDeviceSynchronize
#define hipDeviceReset cudaDeviceReset

static inline hipError_t hipHostMalloc(
    void** pointer, size_t bytes, unsigned int flags HIP_COMPAT_DEFAULT(hipHostMallocDefault)) {
  return cudaHostAlloc(pointer, bytes, flags);
}

static inline hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  struct cudaDeviceProp cuda;
  hipError_t error = properties ? cudaGetDeviceProperties(&cuda, device) : hipErrorInvalidValue;
  if (error != hipSuccess) return error;
  memcpy(properties->name, cuda.name, sizeof properties->name);
  snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "sm_%d%d", cuda.major,
           cuda.minor);
  memcpy(properties->maxThreadsDim, cuda.maxThreadsDim, sizeof properties->maxThreadsDim);
  memcpy(properties->maxGridSize, cuda.maxGridSize, sizeof properties->maxGridSize);
  properties->totalGlobalMem = cuda.totalGlobalMem;
  properties->sharedMemPerBlock = cuda.sharedMemPerBlock;
  properties->warpSize = cuda.warpSize;
  properties->maxThreadsPerBlock = cuda.maxThreadsPerBlock;
  properties->memoryBusWidth = cuda.memoryBusWidth;
  properties->major = cuda.major;
  properties->minor = cuda.minor;
  properties->multiProcessorCount = cuda.multiProcessorCount;
  properties->l2CacheSize = cuda.l2CacheSize;
  /* CUDA 13 has the clock rates only as attributes. */
  error = cudaDeviceGetAttribute(&properties->clockRate, cudaDevAttrClockRate, device);
  if (error != hipSuccess) return error;
  return cudaDeviceGetAttribute(&properties->memoryClockRate, cudaDevAttrMemoryClockRate, device);
}

#endif
