# ROCm's variables for architectures are read first, because HIP's package gives them defaults.
foreach(value "${GPU_TARGETS}" "${AMDGPU_TARGETS}" "$ENV{GPU_TARGETS}" "$ENV{AMDGPU_TARGETS}")
  set(requested_targets "${value}")
  if(requested_targets)
    break()
  endif()
endforeach()
get_cmake_property(cached_before CACHE_VARIABLES)

list(APPEND CMAKE_PREFIX_PATH $ENV{ROCM_PATH} /opt/rocm)
find_package(hip QUIET CONFIG)
find_package(rocsparse QUIET CONFIG)
if(NOT hip_FOUND OR NOT rocsparse_FOUND)
  message(FATAL_ERROR
    "The amd backend needs HIP and rocSPARSE. Install hipcc and librocsparse-dev (from AMD's "
    "repository: hip-dev and rocsparse-dev), set ROCM_PATH to where ROCm is, or choose "
    "-DSPARSEBRIDGE_BACKEND=host.")
endif()

# The next run would take those defaults for a request.
foreach(variable GPU_TARGETS AMDGPU_TARGETS)
  if(NOT variable IN_LIST cached_before)
    unset(${variable} CACHE)
  endif()
endforeach()

if(hip_DIR MATCHES "^/(usr/)?lib/${CMAKE_LIBRARY_ARCHITECTURE}/")
  include(${CMAKE_CURRENT_LIST_DIR}/amd_debian.cmake)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/amd_architectures.cmake)

# Before ROCm 7, HIP defines __noinline__ away for g++, which breaks a <format> that follows it.
if(hip_VERSION VERSION_LESS 7 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:--include=format>)
endif()

set(SPARSEBRIDGE_HIP_INCLUDES "")
set(SPARSEBRIDGE_HIP_LIBRARIES hip::host)
find_package(Threads REQUIRED)
set(SPARSEBRIDGE_RUNTIME_LIBRARY hip::host Threads::Threads)
set(SPARSEBRIDGE_VENDOR_LIBRARY roc::rocsparse)
set(SPARSEBRIDGE_KERNEL_LANGUAGE HIP)
