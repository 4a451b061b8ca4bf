cmake_minimum_required(VERSION 3.22)
project(sparsebridge VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "The hipSPARSE interface on AMD GPUs, NVIDIA GPUs and CPUs")

option(SPARSEBRIDGE_BUILD_CLIENTS "Build the tests, the benchmark and the examples" ${PROJECT_IS_TOP_LEVEL})
option(SPARSEBRIDGE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(SPARSEBRIDGE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
set(SPARSEBRIDGE_TEST_RIG "" CACHE STRING "For tests without a GPU: a folder of clients/, emulation or amd_trace")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
foreach(language CXX HIP)
  set(CMAKE_${language}_STANDARD 20)
  set(CMAKE_${language}_EXTENSIONS OFF)
endforeach()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

include(cmake/ChooseBackend.cmake)
include(cmake/backends/${SPARSEBRIDGE_CHOSEN_BACKEND}.cmake)
include(cmake/CompileOptions.cmake)

add_subdirectory(library)
if(SPARSEBRIDGE_BUILD_CLIENTS)
  enable_testing()
  add_subdirectory(clients)
endif()
