/** @file Everything in the HIP subset. Kernels are the platform's business, not this header's. */
#ifndef SPARSEBRIDGE_COMPAT_HIP_RUNTIME_H
#define SPARSEBRIDGE_COMPAT_HIP_RUNTIME_H

#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

/* HIP's header brings these in, and programs lean on that. */
#include <assert.h>
#include <math.h>
#include <stdlib.h>

#endif
