# A project that has our prefix on its path, and has not asked for the drop-in.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES NONE)

foreach(package hip hipsparse)
  # No version is high enough, so this lists every candidate and loads none.
  find_package(${package} 999 QUIET CONFIG)
  if(${package}_CONSIDERED_CONFIGS MATCHES "drop-in|${CMAKE_PREFIX_PATH}")
    message(FATAL_ERROR "find_package(${package}) came upon ours: ${${package}_CONSIDERED_CONFIGS}")
  endif()
endforeach()
