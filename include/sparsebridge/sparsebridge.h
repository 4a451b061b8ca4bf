/**
 * @file
 * What sparsebridge adds to the hipSPARSE interface, for C99 and C++.
 */
#ifndef SPARSEBRIDGE_SPARSEBRIDGE_H
#define SPARSEBRIDGE_SPARSEBRIDGE_H

#include <hipsparse/hipsparse.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What the library was built for. */
typedef HIPSPARSE_ENUM{SPARSEBRIDGE_BACKEND_HOST = 0, SPARSEBRIDGE_BACKEND_NVIDIA = 1,
                       SPARSEBRIDGE_BACKEND_AMD = 2} sparsebridgeBackend_t;

/** Whose code does the work. The result is the same on every route. */
typedef HIPSPARSE_ENUM{
    /** A setting only: the route that was measured faster, or the vendor's where none was. */
    SPARSEBRIDGE_ROUTE_AUTO = 0,
    /** cuSPARSE or rocSPARSE, for every case that it gets right; otherwise native. */
    SPARSEBRIDGE_ROUTE_VENDOR = 1,
    /** The library's own GPU kernels, or OpenMP on the host. */
    SPARSEBRIDGE_ROUTE_NATIVE = 2,
    /** An answer only: the call was refused, was a size query, or had nothing to convert. */
    SPARSEBRIDGE_ROUTE_NONE = 3} sparsebridgeRoute_t;

/** The backend of the library that is loaded. */
HIPSPARSE_EXPORT sparsebridgeBackend_t sparsebridgeGetBackend(void);

/** "host", "nvidia" or "amd"; "unknown" for any other value. */
HIPSPARSE_EXPORT const char* sparsebridgeGetBackendName(sparsebridgeBackend_t backend);

/** The library's own version, as "major.minor.patch". */
HIPSPARSE_EXPORT const char* sparsebridgeGetVersionString(void);

/** Chooses AUTO, VENDOR or NATIVE for the handle's later calls, whatever SPARSEBRIDGE_ROUTE says.
 */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeSetRoute(hipsparseHandle_t handle,
                                                        sparsebridgeRoute_t route);

/** The handle's route setting. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeGetRoute(hipsparseHandle_t handle,
                                                        sparsebridgeRoute_t* route);

/** The route that the handle's last operation took: VENDOR, NATIVE or NONE. */
HIPSPARSE_EXPORT hipsparseStatus_t sparsebridgeGetLastRoute(hipsparseHandle_t handle,
                                                            sparsebridgeRoute_t* route);

/** "auto", "vendor", "native" or "none"; "unknown" for any other value. */
HIPSPARSE_EXPORT const char* sparsebridgeGetRouteName(sparsebridgeRoute_t route);

/**
 * Why the calling thread's last failed call failed, such as "hipsparseDcsr2csc: m is -1, but must
 * not be negative". Empty until a call fails, and overwritten by the thread's next failure.
 */
HIPSPARSE_EXPORT const char* sparsebridgeGetLastErrorMessage(void);

#ifdef __cplusplus
}
#endif

#endif
