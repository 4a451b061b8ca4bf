# Each backend's file finds its toolkit and sets:
#   SPARSEBRIDGE_HIP_INCLUDES, SPARSEBRIDGE_HIP_LIBRARIES  what a program needs to call the HIP runtime
#   SPARSEBRIDGE_RUNTIME_LIBRARY                           the runtime as the library itself links it
#   SPARSEBRIDGE_VENDOR_LIBRARY                            the vendor's sparse library, if any
#   SPARSEBRIDGE_KERNEL_LANGUAGE                           what compiles the .cu files
#   SPARSEBRIDGE_VENDOR_DEFINITIONS                        macros that say what the vendor's library has
find_package(OpenMP QUIET COMPONENTS CXX)
if(NOT OpenMP_CXX_FOUND)
  message(FATAL_ERROR "The host backend needs OpenMP. Install g++, or libomp-dev for clang.")
endif()

set(SPARSEBRIDGE_HIP_INCLUDES ${PROJECT_SOURCE_DIR}/include/compat ${PROJECT_SOURCE_DIR}/include/compat/host)
set(SPARSEBRIDGE_HIP_LIBRARIES "")
set(SPARSEBRIDGE_RUNTIME_LIBRARY OpenMP::OpenMP_CXX)
set(SPARSEBRIDGE_VENDOR_LIBRARY "")
set(SPARSEBRIDGE_KERNEL_LANGUAGE CXX)
