# A project in plain C that uses the installed package.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)

find_package(sparsebridge 0.1 REQUIRED)
if(NOT sparsebridge_BACKEND STREQUAL BACKEND)
  message(FATAL_ERROR "The package's backend is \"${sparsebridge_BACKEND}\", not ${BACKEND}")
endif()

string(APPEND CMAKE_C_FLAGS " -I${ROCM_FOLDER}/include -std=c99 -Wall -Wextra -Wpedantic -Werror")
if(CMAKE_VERSION VERSION_LESS 3.23)
  set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
  string(APPEND CMAKE_C_FLAGS " -Wno-error")
endif()

add_executable(transpose ../../examples/transpose.c ../versions.c)
target_link_libraries(transpose PRIVATE sparsebridge::sparsebridge)
