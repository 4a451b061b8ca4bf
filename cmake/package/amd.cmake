cmake_path(GET hip_INCLUDE_DIR PARENT_PATH toolkit_root)
set(runtime_target sparsebridge::hip)
set(runtime_includes ${hip_INCLUDE_DIR})
set(runtime_definitions __HIP_PLATFORM_AMD__=1)
get_target_property(runtime_file hip::amdhip64 LOCATION)
set(runtime_name amdhip64)
set(find_runtime [[
# Not by find_package(hip), whose config file fails in a project that has no C++.
set(_sparsebridge_roots ${hip_INCLUDE_DIR} ${ROCM_PATH} $ENV{ROCM_PATH} "@toolkit_root@" /opt/rocm)
find_path(SPARSEBRIDGE_HIP_INCLUDE hip/hip_version.h HINTS ${_sparsebridge_roots} PATH_SUFFIXES include)
find_library(SPARSEBRIDGE_HIP_LIBRARY @runtime_name@ HINTS ${hip_LIB_INSTALL_DIR} ${_sparsebridge_roots} PATH_SUFFIXES lib)
unset(_sparsebridge_roots)
if(NOT SPARSEBRIDGE_HIP_INCLUDE OR NOT SPARSEBRIDGE_HIP_LIBRARY)
  set(sparsebridge_FOUND FALSE)
  set(sparsebridge_NOT_FOUND_MESSAGE "This build is for AMD GPUs and needs HIP. Set ROCM_PATH to where ROCm is.")
  return()
endif()
if(NOT TARGET sparsebridge::hip)
  add_library(sparsebridge::hip SHARED IMPORTED)
  set_target_properties(sparsebridge::hip PROPERTIES
    IMPORTED_LOCATION "${SPARSEBRIDGE_HIP_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${SPARSEBRIDGE_HIP_INCLUDE}"
    INTERFACE_COMPILE_DEFINITIONS "@runtime_definitions@")
endif()
]])
