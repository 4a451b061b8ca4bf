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
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20;--expt-relaxed-constexpr>")

set(SPARSEBRIDGE_HIP_INCLUDES ${PROJECT_SOURCE_DIR}/include/compat ${PROJECT_SOURCE_DIR}/include/compat/nvidia)
set(SPARSEBRIDGE_HIP_LIBRARIES CUDA::cudart)
# With a runtime of its own, the library neither sees nor clears an error that its caller has left.
set(SPARSEBRIDGE_RUNTIME_LIBRARY CUDA::cudart_static)
set(SPARSEBRIDGE_VENDOR_LIBRARY CUDA::cusparse)
set(SPARSEBRIDGE_KERNEL_LANGUAGE CUDA)
