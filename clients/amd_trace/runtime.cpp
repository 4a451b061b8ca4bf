#include "runtime.hpp"

#include <execinfo.h>

#include <array>
#include <cstring>
#include <utility>

namespace amd_trace {

Runtime& runtime() {
  static Runtime only;
  return only;
}

void* Runtime::allocate(std::size_t bytes) {
  std::vector<std::uint64_t> words(bytes / sizeof(std::uint64_t) + 1, unwritten);
  void* const start = words.data();
  allocations.emplace(start, std::move(words));
  return start;
}

const void* Runtime::allocation_of(const void* address) const {
  const auto after = allocations.upper_bound(address);
  if (after == allocations.begin()) return nullptr;
  const auto& [start, words] = *std::prev(after);
  return address < words.data() + words.size() ? start : nullptr;
}

}  // namespace amd_trace

using amd_trace::runtime;
using amd_trace::Runtime;

namespace {

constexpr int processors = 104;
constexpr int wavefront = 64;
constexpr int shared_bytes = 64 << 10;

template <class T>
hipError_t answer(T* where, std::type_identity_t<T> value) {
  *where = value;
  return hipSuccess;
}

hipError_t waits_in(const char* function) {
  runtime().waits.insert(function);
  return hipSuccess;
}

void note(const std::string& action) {
  runtime().waits_and_releases.push_back(action + " " + std::to_string(runtime().device));
}

}  // namespace

extern "C" {

hipError_t hipGetDeviceCount(int* count) { return answer(count, 2); }
hipError_t hipGetDevice(int* device) { return answer(device, runtime().device); }
hipError_t hipSetDevice(int device) { return answer(&runtime().device, device); }

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int) {
  switch (attribute) {
    case hipDeviceAttributeMultiprocessorCount: return answer(value, processors);
    case hipDeviceAttributeWarpSize: return answer(value, wavefront);
    case hipDeviceAttributeMaxSharedMemoryPerBlock: return answer(value, shared_bytes);
    default: return Runtime::last_error = hipErrorNotSupported;
  }
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int) {
  *properties = {};
  std::strcpy(properties->gcnArchName, "gfx90a");
  properties->warpSize = wavefront;
  properties->multiProcessorCount = processors;
  properties->maxThreadsPerBlock = 1024;
  properties->sharedMemPerBlock = shared_bytes;
  return hipSuccess;
}

int hipGetStreamDeviceId(hipStream_t) { return runtime().device; }
hipError_t hipFuncSetAttribute(const void*, hipFuncAttribute, int) { return hipSuccess; }

hipError_t hipGetLastError() { return std::exchange(Runtime::last_error, hipSuccess); }
hipError_t hipPeekAtLastError() {
  std::array<void*, 8> stack{};
  runtime().callers.insert(stack.begin(), stack.begin() + backtrace(stack.data(), stack.size()));
  return Runtime::last_error;
}

hipError_t hipDeviceSynchronize() {
  note("wait for device");
  return waits_in(__func__);
}
hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned) {
  return answer(event, static_cast<hipEvent_t>(runtime().allocate(1)));
}
hipError_t hipEventRecord(hipEvent_t, hipStream_t) { return hipSuccess; }
hipError_t hipEventSynchronize(hipEvent_t) {
  runtime().waits_and_releases.emplace_back("wait for event");
  return waits_in(__func__);
}
hipError_t hipEventDestroy(hipEvent_t) { return hipSuccess; }
hipError_t hipStreamCreate(hipStream_t* stream) {
  return answer(stream, static_cast<hipStream_t>(runtime().allocate(1)));
}
hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned) {
  return hipStreamCreate(stream);
}
hipError_t hipStreamDestroy(hipStream_t) { return waits_in(__func__); }
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned) { return hipSuccess; }
hipError_t hipStreamSynchronize(hipStream_t) { return waits_in(__func__); }
hipError_t hipStreamIsCapturing(hipStream_t, hipStreamCaptureStatus* status) {
  return answer(status,
                runtime().is_capturing ? hipStreamCaptureStatusActive : hipStreamCaptureStatusNone);
}

// Nothing is freed before a case ends, so an address in the trace has one meaning.
hipError_t hipMalloc(void** memory, size_t size) {
  *memory = runtime().allocate(size);
  return waits_in(__func__);
}
hipError_t hipFree(void*) {
  note("wait and free on");
  return waits_in(__func__);
}
hipError_t hipFreeAsync(void*, hipStream_t) {
  note("free on");
  return hipSuccess;
}
hipError_t hipMallocAsync(void** memory, size_t size, hipStream_t) {
  runtime().pool_allocations.insert(__func__);
  return answer(memory, runtime().allocate(size));
}
hipError_t hipMallocFromPoolAsync(void** memory, size_t size, hipMemPool_t, hipStream_t) {
  runtime().pool_allocations.insert(__func__);
  return answer(memory, runtime().allocate(size));
}
hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps*) {
  return answer(pool, static_cast<hipMemPool_t>(runtime().allocate(1)));
}
hipError_t hipMemPoolDestroy(hipMemPool_t) { return hipSuccess; }
hipError_t hipMemPoolSetAttribute(hipMemPool_t, hipMemPoolAttr, void*) { return hipSuccess; }
hipError_t hipMemGetInfo(size_t* available, size_t* total) {
  return answer(total, *available = size_t{1} << 30);
}

hipError_t hipMemcpy(void* to, const void* from, size_t size, hipMemcpyKind) {
  std::memmove(to, from, size);
  return waits_in(__func__);
}
hipError_t hipMemcpyWithStream(void* to, const void* from, size_t size, hipMemcpyKind kind,
                               hipStream_t) {
  return hipMemcpy(to, from, size, kind);
}
// Neither library pins host memory, and a copy to or from pageable memory waits.
hipError_t hipMemcpyAsync(void* to, const void* from, size_t size, hipMemcpyKind kind,
                          hipStream_t) {
  std::memmove(to, from, size);
  return kind == hipMemcpyDeviceToDevice ? hipSuccess : waits_in("hipMemcpyAsync with the host");
}
hipError_t hipMemset(void* to, int value, size_t size) {
  std::memset(to, value, size);
  return waits_in(__func__);
}
hipError_t hipMemsetAsync(void* to, int value, size_t size, hipStream_t) {
  std::memset(to, value, size);
  return hipSuccess;
}
// It only ever clears a dense result, which nothing here reads.
hipError_t hipMemset2DAsync(void*, size_t, int, size_t, size_t, hipStream_t) { return hipSuccess; }

hipError_t hipLaunchKernel(const void*, dim3, dim3, void**, size_t, hipStream_t stream) {
  if (runtime().notes_launches) runtime().launch_streams.insert(stream);
  if (runtime().launch_result != hipSuccess) Runtime::last_error = runtime().launch_result;
  return runtime().launch_result;
}

// What the compiler makes of <<<>>>: the stream travels from the first of these to the second.
static hipStream_t configured_stream;
hipError_t __hipPushCallConfiguration(dim3, dim3, size_t, hipStream_t stream) {
  return answer(&configured_stream, stream);
}
hipError_t __hipPopCallConfiguration(dim3*, dim3*, size_t*, hipStream_t* stream) {
  return answer(stream, configured_stream);
}

// No header declares these, and their names are the implementation's.
void* register_code() asm("__hipRegisterFatBinary");
void register_kernel() asm("__hipRegisterFunction");
void unregister_code() asm("__hipUnregisterFatBinary");
void* register_code() { return nullptr; }
void register_kernel() {}
void unregister_code() {}
}
