# Debian spreads ROCm over /usr, where neither CMake nor clang finds it unaided.
if(NOT CMAKE_HIP_COMPILER AND NOT DEFINED ENV{HIPCXX})
  # The device libraries suit only the clang that hipcc was packaged with.
  execute_process(COMMAND hipcc --version OUTPUT_VARIABLE hipcc_version ERROR_QUIET)
  string(REGEX MATCH "clang version ([0-9]+)" hipcc_version "${hipcc_version}")
  find_program(CMAKE_HIP_COMPILER clang++-${CMAKE_MATCH_1})
  if(NOT CMAKE_HIP_COMPILER)
    message(FATAL_ERROR "The amd backend needs HIP's compiler. Install hipcc.")
  endif()
endif()

set(multiarch /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
if(EXISTS ${multiarch}/amdgcn/bitcode)
  set(CMAKE_HIP_FLAGS_INIT "--rocm-path=/usr --rocm-device-lib-path=${multiarch}/amdgcn/bitcode")
endif()

# Older CMake looks for HIP's language package under ROOT/lib/cmake alone.
if(CMAKE_VERSION VERSION_LESS 3.28)
  set(CMAKE_HIP_COMPILER_ROCM_ROOT ${PROJECT_BINARY_DIR}/rocm-root)
  file(CONFIGURE OUTPUT ${CMAKE_HIP_COMPILER_ROCM_ROOT}/lib/cmake/hip-lang/hip-lang-config.cmake
       CONTENT "set(CMAKE_LIBRARY_ARCHITECTURE ${CMAKE_LIBRARY_ARCHITECTURE})
include(${multiarch}/cmake/hip-lang/hip-lang-config.cmake)\n")
endif()
