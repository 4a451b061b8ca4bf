/** @file The release of hipSPARSE whose interface this library follows. */
#ifndef HIPSPARSE_VERSION_H
#define HIPSPARSE_VERSION_H

#define hipsparseVersionMajor 3
#define hipsparseVersionMinor 2
#define hipsparseVersionPatch 0

#endif
