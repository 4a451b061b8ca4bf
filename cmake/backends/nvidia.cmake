find_package(CUDAToolkit 12 QUIET)
if(NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE OR NOT TARGET CUDA::cusparse)
  message(FATAL_ERROR
    "The nvidia backend needs the CUDA toolkit 12 or later, with nvcc and cuSPARSE. Install NVIDIA's "
    "cuda-toolkit package (or nvidia-cuda-toolkit, where the distribution's is new enough), set "
    "CUDAToolkit_ROOT to where it is, or choose -DSPARSEBRIDGE_BACKEND=host.")
endif()

if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE} CACHE FILEPATH "CUDA compiler")
endif()
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  # Machine code for Ampere, Ada and Hopper; the driver compiles the PTX for Turing and newer cards.
  set(CMAKE_CUDA_ARCHITECTURES 75-virtual 80-real 90 CACHE STRING "CUDA architectures")
endif()
set(CMAKE_CUDA_RUNTIME_LIBRARY None)
enable_language(CUDA)
# By hand, because CMake before 3.25.2 does not know that nvcc has C++20.
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20;--expt-relaxed-constexpr;--extended-lambda>")

set(SPARSEBRIDGE_HIP_INCLUDES ${PROJECT_SOURCE_DIR}/include/compat ${PROJECT_SOURCE_DIR}/include/compat/nvidia)
set(SPARSEBRIDGE_HIP_LIBRARIES CUDA::cudart)
# With a runtime of its own, the library neither sees nor clears an error that its caller has left.
set(SPARSEBRIDGE_RUNTIME_LIBRARY CUDA::cudart_static)
set(SPARSEBRIDGE_VENDOR_LIBRARY CUDA::cusparse)
set(SPARSEBRIDGE_KERNEL_LANGUAGE CUDA)

# cuSPARSE drops deprecated routines from one major release to the next.
option(SPARSEBRIDGE_USE_DEPRECATED_CUSPARSE "Use the deprecated routines that cuSPARSE still has" ON)
# With the option off, cuSPARSE's own warnings show any use of one that is left.
if(SPARSEBRIDGE_USE_DEPRECATED_CUSPARSE)
  set(SPARSEBRIDGE_VENDOR_DEFINITIONS DISABLE_CUSPARSE_DEPRECATED)
endif()
include(CheckCXXSymbolExists)
set(SPARSEBRIDGE_HAS_ALL_DEPRECATED ON)
function(sparsebridge_look_for macro)
  set(CMAKE_REQUIRED_LIBRARIES CUDA::cusparse)
  set(CMAKE_REQUIRED_DEFINITIONS -DDISABLE_CUSPARSE_DEPRECATED)
  set(CMAKE_REQUIRED_QUIET ON)
  set(found 1)
  foreach(routine ${ARGN})
    check_cxx_symbol_exists(${routine} cusparse.h SPARSEBRIDGE_FOUND_${routine})
    if(NOT SPARSEBRIDGE_FOUND_${routine} OR NOT SPARSEBRIDGE_USE_DEPRECATED_CUSPARSE)
      set(found 0)
      set(SPARSEBRIDGE_HAS_ALL_DEPRECATED OFF PARENT_SCOPE)
    endif()
  endforeach()
  if(NOT found)
    message(STATUS "sparsebridge: using native code in place of ${ARGN}")
  endif()
  set(SPARSEBRIDGE_VENDOR_DEFINITIONS ${SPARSEBRIDGE_VENDOR_DEFINITIONS} CUSPARSE_HAS_${macro}=${found} PARENT_SCOPE)
endfunction()
sparsebridge_look_for(CSR2BSR cusparseDcsr2bsr)
sparsebridge_look_for(GEBSR2CSR cusparseDbsr2csr cusparseDgebsr2csr)
sparsebridge_look_for(GEBSR2GEBSR cusparseDgebsr2gebsr)
sparsebridge_look_for(IDENTITY cusparseCreateIdentityPermutation)
sparsebridge_look_for(PRUNE_CSR cusparseDpruneCsr2csr)
sparsebridge_look_for(PRUNE_DENSE cusparseDpruneDense2csr)
sparsebridge_look_for(COMPRESS cusparseDnnz_compress)
