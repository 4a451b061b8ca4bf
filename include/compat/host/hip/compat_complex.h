/** @file Complex types of the host backend, laid out and aligned like std::complex. */
#ifndef SPARSEBRIDGE_COMPAT_COMPLEX_H
#define SPARSEBRIDGE_COMPAT_COMPLEX_H

typedef struct hipFloatComplex {
  float x, y;
} hipFloatComplex;

typedef struct hipDoubleComplex {
  double x, y;
} hipDoubleComplex;

#define HIP_COMPAT_INLINE static inline

#endif
