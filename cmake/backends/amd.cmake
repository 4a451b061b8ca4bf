list(APPEND CMAKE_PREFIX_PATH $ENV{ROCM_PATH} /opt/rocm)
find_package(hip QUIET CONFIG)
find_package(rocsparse QUIET CONFIG)
find_path(SPARSEBRIDGE_ROCPRIM_INCLUDE rocprim/rocprim.hpp)
if(NOT hip_FOUND OR NOT rocsparse_FOUND OR NOT SPARSEBRIDGE_ROCPRIM_INCLUDE)
  message(FATAL_ERROR
    "The amd backend needs HIP, rocSPARSE and rocPRIM. Install hipcc, librocsparse-dev and "
    "librocprim-dev (from AMD's repository: hip-dev, rocsparse-dev and rocprim-dev), set ROCM_PATH "
    "to where ROCm is, or choose -DSPARSEBRIDGE_BACKEND=host.")
endif()

if(hip_DIR MATCHES "^/(usr/)?lib/${CMAKE_LIBRARY_ARCHITECTURE}/")
  include(${CMAKE_CURRENT_LIST_DIR}/amd_debian.cmake)
endif()
if(NOT DEFINED CMAKE_HIP_ARCHITECTURES AND NOT EXISTS /dev/kfd)
  # With a GPU, CMake asks it. Without, take one target of each wavefront size.
  set(CMAKE_HIP_ARCHITECTURES gfx90a gfx1030 CACHE STRING "AMD GPU architectures")
endif()
enable_language(HIP)

set(SPARSEBRIDGE_HIP_INCLUDES "")
set(SPARSEBRIDGE_HIP_LIBRARIES hip::host)
set(SPARSEBRIDGE_RUNTIME_LIBRARY hip::host)
set(SPARSEBRIDGE_VENDOR_LIBRARY roc::rocsparse)
set(SPARSEBRIDGE_KERNEL_LANGUAGE HIP)
