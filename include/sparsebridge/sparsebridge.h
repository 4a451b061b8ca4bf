/**
 * @file
 * What sparsebridge adds to the hipSPARSE interface, for C99 and C++.
 */
#ifndef SPARSEBRIDGE_SPARSEBRIDGE_H
#define SPARSEBRIDGE_SPARSEBRIDGE_H

#include <hipsparse/hipsparse.h>
#include <sparsebridge/arrays.h>
#include <sparsebridge/convert.h>
#include <sparsebridge/ell.h>
#include <sparsebridge/formats.h>
#include <sparsebridge/matrices.h>
#include <sparsebridge/plans.h>
#include <sparsebridge/select.h>
#include <sparsebridge/solves.h>
#include <sparsebridge/vectors.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What the library was built for. */
typedef HIPSPARSE_ENUM{SPARSEBRIDGE_BACKEND_HOST = 0, SPARSEBRIDGE_BACKEND_NVIDIA = 1,
                       SPARSEBRIDGE_BACKEND_AMD = 2} sparsebridgeBackend_t;

/** Whose code does the work. Conversions are the same on every route; arithmetic up to rounding. */
typedef HIPSPARSE_ENUM{
    /** A setting only: the route that was measured faster, or the vendor's where none was. */
    SPARSEBRIDGE_ROUTE_AUTO = 0,
    /** cuSPARSE or rocSPARSE, for every case that it gets right and, in a graph, can capture. */
    SPARSEBRIDGE_ROUTE_VENDOR = 1,
    /** The library's own GPU kernels, or OpenMP on the host. */
    SPARSEBRIDGE_ROUTE_NATIVE = 2,
    /** An answer only: the call was refused, was a size query, or had no work for a route. */
    SPARSEBRIDGE_ROUTE_NONE = 3} sparsebridgeRoute_t;

/** The backend of the library that is loaded. */
HIPSPARSE_EXPORT sparsebridgeBackend_t sparsebridgeGetBackend(void);

/** "host", "nvidia" or "amd"; "unknown" for any other value. */
HIPSPARSE_EXPORT const char* sparsebridgeGetBackendName(sparsebridgeBackend_t backend);

/** The library's own version, as "major.minor.patch". */
HIPSPARSE_EXPORT const char* sparsebridgeGetVersionString(void);

/** What hipsparseGetVersion() is in a program that defines SPARSEBRIDGE_HIPSPARSE_4. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeGetHipsparse4Version(hipsparseHandle_t handle,
                                                                    int* version);

/** Chooses AUTO, VENDOR or NATIVE for the handle's later calls, whatever SPARSEBRIDGE_ROUTE says.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeSetRoute(hipsparseHandle_t handle,
                                                        sparsebridgeRoute_t route);

/** The handle's route setting. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeGetRoute(hipsparseHandle_t handle,
                                                        sparsebridgeRoute_t* route);

/** The route that the handle's last operation took: VENDOR if any step of it did, NATIVE or NONE.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeGetLastRoute(hipsparseHandle_t handle,
                                                            sparsebridgeRoute_t* route);

/** "auto", "vendor", "native" or "none"; "unknown" for any other value. */
HIPSPARSE_EXPORT const char* sparsebridgeGetRouteName(sparsebridgeRoute_t route);

/**
 * Turns checked mode on (1) or off (0), whatever SPARSEBRIDGE_CHECK says.
 *
 * In checked mode a call first verifies what its input arrays hold, which makes it wait: offsets
 * start at the base, never fall and end at the count; indices are in range; and order and
 * uniqueness hold where the routine needs them. It answers INVALID_VALUE, and names the first
 * offending position as "position N". Nothing is verified while a graph is being captured.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeSetCheckedMode(hipsparseHandle_t handle,
                                                              int enabled);

/** Whether checked mode is on. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeGetCheckedMode(hipsparseHandle_t handle,
                                                              int* enabled);

/**
 * Turns reproducible mode on (1) or off (0), whatever SPARSEBRIDGE_REPRODUCIBLE says.
 *
 * In that mode every product gives the same bits whenever a program repeats the same calls on the
 * same kind of GPU, whatever the format, the order of the entries and the algorithm. Products then
 * take the native route. One with COO or a transpose first sorts a copy of the matrix, in scratch
 * memory that the handle keeps. For SpGEMMreuse, the mode at hipsparseSpGEMMreuse_nnz() counts.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeSetReproducibleMode(hipsparseHandle_t handle,
                                                                   int enabled);

/** Whether reproducible mode is on. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeGetReproducibleMode(hipsparseHandle_t handle,
                                                                   int* enabled);

/** A source of device memory, such as a framework's caching allocator. */
typedef struct sparsebridgeAllocator_t {
  /** Memory, aligned to 16 bytes, for work on `stream`; or null, which becomes ALLOC_FAILED. */
  void* (*allocate)(void* user, size_t bytes, hipStream_t stream);
  /**
   * Work that is queued on `stream` may still use the memory. What outlives a call, such as a HYB
   * matrix, an analysis, a plan or scratch that the handle keeps, is released on the null stream
   * once the work that uses it has finished. An object may release it after the handle is gone.
   */
  void (*release)(void* user, void* memory, hipStream_t stream);
  void* user;
} sparsebridgeAllocator_t;

/**
 * Takes the device memory of the handle's later calls from a copy of `allocator`, or with null
 * from the handle's own pool again. A null function in it is INVALID_VALUE. What the vendor's
 * library allocates for itself does not go through it. Scratch that the handle has kept for the
 * legacy products and the operations on values is released first, which waits for the device. So is
 * a count that it has kept (see convert.h).
 */
HIPSPARSE_EXPORT hipsparseStatus_t
sparsebridgeSetAllocator(hipsparseHandle_t handle, const sparsebridgeAllocator_t* allocator);

/** Device memory that sparsebridgeAllocate() has handed out. */
typedef struct sparsebridgeAllocation* sparsebridgeAllocation_t;

/**
 * Takes `bytes` from the handle's pool or allocator, in the order of its stream, without waiting.
 *
 * @param memory Set to the address, which is aligned to 16 bytes, or to null for 0 bytes.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeAllocate(hipsparseHandle_t handle, size_t bytes,
                                                        sparsebridgeAllocation_t* allocation,
                                                        void** memory);

/**
 * Gives memory back to where it came from, in the order of the stream that it was taken on. That
 * stream and the handle must still exist. Null is left alone.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeRelease(sparsebridgeAllocation_t allocation);

/**
 * Why the calling thread's last failed call failed, such as "hipsparseDcsr2csc: m is -1, but must
 * not be negative". Empty until a call fails, and overwritten by the thread's next failure.
 */
HIPSPARSE_EXPORT const char* sparsebridgeGetLastErrorMessage(void);

#ifdef __cplusplus
}
#endif

#endif
