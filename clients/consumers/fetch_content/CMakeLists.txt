# A project in plain C, with no build type and no version, that fetches the source from REPOSITORY.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)
include(../undisturbed.cmake)
include(FetchContent)

describe_parent(before)
# The folders lie as a preset's do, only so that ccache recognises the library's objects.
FetchContent_Declare(sparsebridge GIT_REPOSITORY ${REPOSITORY} GIT_TAG main
  SOURCE_DIR ${PROJECT_BINARY_DIR}/fetched BINARY_DIR ${PROJECT_BINARY_DIR}/fetched/build/nested)
FetchContent_MakeAvailable(sparsebridge)
expect_undisturbed("${before}")

add_executable(transpose ../../examples/transpose.c ../versions.c)
target_link_libraries(transpose PRIVATE sparsebridge::sparsebridge)
