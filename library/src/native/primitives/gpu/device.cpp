// Device on a GPU, in HIP's words, which the backend's runtime.hpp makes valid on both vendors.
#include "core/device.hpp"

#include <string>

#include "core/error.hpp"
#include "core/trace.hpp"
#include "native/primitives/gpu/status.hpp"

namespace sparsebridge::impl {
namespace {

hipsparseStatus_t status_of(hipError_t error) {
  switch (error) {
    case hipErrorOutOfMemory: return HIPSPARSE_STATUS_ALLOC_FAILED;
    case hipErrorNoBinaryForGpu: return HIPSPARSE_STATUS_ARCH_MISMATCH;
    default: return HIPSPARSE_STATUS_EXECUTION_FAILED;
  }
}

int current_device() {
  int devices = 0;
  const hipError_t error = hipGetDeviceCount(&devices);
  if (error != hipSuccess || devices == 0) {
    throw Error(HIPSPARSE_STATUS_NOT_INITIALIZED,
                std::string("no usable GPU was found (") + hipGetErrorString(error) + ")");
  }
  int device = 0;
  check(hipGetDevice(&device), "finding the current device");
  return device;
}

std::shared_ptr<void> make_pool(int device) {
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.location.type = hipMemLocationTypeDevice;
  properties.location.id = device;
  hipMemPool_t created = nullptr;
  check(hipMemPoolCreate(&created, &properties), "creating a memory pool");
  std::shared_ptr<void> pool(created, [](hipMemPool_t used) { (void)hipMemPoolDestroy(used); });
  // By default a pool empties at every wait, and refilling it costs more than a conversion.
  std::size_t available = 0;
  std::size_t total = 0;
  check(hipMemGetInfo(&available, &total), "querying the device");
  std::uint64_t keep = total / Device::memory_per_kept_byte;
  check(hipMemPoolSetAttribute(created, hipMemPoolAttrReleaseThreshold, &keep),
        "configuring a memory pool");
  return pool;
}

void* allocate_from_pool(void* pool, std::size_t bytes, hipStream_t stream) {
  void* memory = nullptr;
  const hipError_t error =
      hipMallocFromPoolAsync(&memory, bytes, static_cast<hipMemPool_t>(pool), stream);
  check(error, "allocating scratch memory");
  return memory;
}

}  // namespace

void check(hipError_t error, const char* action) {
  if (error == hipSuccess) return;
  // Cleared, or the next launch that looks for an error would report this one.
  (void)hipGetLastError();
  throw Error(status_of(error), std::string(action) + " failed: " + hipGetErrorString(error));
}

Device::Device() : number_(current_device()) {
  check(hipDeviceGetAttribute(&processors_, hipDeviceAttributeMultiprocessorCount, number_),
        "querying the device");
  pool_ = make_pool(number_);  // Now, because a capture would not allow it.
}

bool Device::is_capturing() const {
  hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
  if (stream_ != nullptr) check(hipStreamIsCapturing(stream_, &capture), "querying the stream");
  return capture != hipStreamCaptureStatusNone;
}

sparsebridgeAllocator_t Device::pool() const {
  return {allocate_from_pool,
          [](void*, void* memory, hipStream_t stream) { (void)hipFreeAsync(memory, stream); },
          pool_.get()};
}

void Device::zero(void* array, std::size_t bytes) const {
  check(hipMemsetAsync(array, 0, bytes, stream_), "clearing device memory");
}

void Device::copy(void* to, const void* from, std::size_t bytes) const {
  check(hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, stream_), "a copy on the device");
}

void Device::wait() const {
  trace_wait();
  check(hipStreamSynchronize(stream_), "waiting for the stream");
}

void Device::upload(void* to, const void* from, std::size_t bytes) const {
  check(hipMemcpyAsync(to, from, bytes, hipMemcpyHostToDevice, stream_), "a copy to the device");
  wait();
}

void Device::download(void* to, const void* from, std::size_t bytes) const {
  check(hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToHost, stream_), "a copy to the host");
  wait();
}

// A copy on this stream does not queue behind the work that follows the mark.
struct Device::SideStream {
  template <class Handle>
  using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, hipError_t (*)(Handle)>;

  Owned<hipStream_t> stream{nullptr, hipStreamDestroy};
  Owned<hipEvent_t> mark{nullptr, hipEventDestroy};

  SideStream() {
    hipStream_t new_stream = nullptr;
    check(hipStreamCreateWithFlags(&new_stream, hipStreamNonBlocking), "creating a stream");
    stream.reset(new_stream);
    hipEvent_t event = nullptr;
    check(hipEventCreateWithFlags(&event, hipEventDisableTiming), "creating an event");
    mark.reset(event);
  }
};

void Device::mark() const {
  if (!side_) side_ = std::make_shared<SideStream>();
  check(hipEventRecord(side_->mark.get(), stream_), "recording an event");
}

void Device::download_at_mark(void* to, const void* from, std::size_t bytes) const {
  trace_wait();
  check(hipEventSynchronize(side_->mark.get()), "waiting for the stream");
  check(hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToHost, side_->stream.get()),
        "a copy to the host");
  check(hipStreamSynchronize(side_->stream.get()), "a copy to the host");
}

}  // namespace sparsebridge::impl
