# Each backend's file finds its toolkit and sets:
#   SPARSEBRIDGE_HIP_INCLUDES, SPARSEBRIDGE_HIP_LIBRARIES  what a program needs to call the HIP runtime
#   SPARSEBRIDGE_PRIVATE_LIBRARIES                         what the library alone links
#   SPARSEBRIDGE_KERNEL_LANGUAGE                           what compiles kernels/, if anything
find_package(OpenMP QUIET COMPONENTS CXX)
if(NOT OpenMP_CXX_FOUND)
  message(FATAL_ERROR "The host backend needs OpenMP. Install g++, or libomp-dev for clang.")
endif()

set(SPARSEBRIDGE_HIP_INCLUDES ${PROJECT_SOURCE_DIR}/include/compat ${PROJECT_SOURCE_DIR}/include/compat/host)
set(SPARSEBRIDGE_HIP_LIBRARIES "")
set(SPARSEBRIDGE_PRIVATE_LIBRARIES OpenMP::OpenMP_CXX)
set(SPARSEBRIDGE_KERNEL_LANGUAGE "")
