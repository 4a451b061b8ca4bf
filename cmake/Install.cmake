# Every installed path has our name in it, so that a prefix can be shared with ROCm.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(templates ${CMAKE_CURRENT_LIST_DIR}/package)
set(generated ${PROJECT_BINARY_DIR}/package-files)
set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/sparsebridge)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sparsebridge)
# Where find_package looks only when it is told to.
set(drop_in_dir ${CMAKE_INSTALL_DATADIR}/sparsebridge/drop-in)
include(${templates}/${SPARSEBRIDGE_CHOSEN_BACKEND}.cmake)

# The library and the headers.
set_property(TARGET sparsebridge APPEND PROPERTY INSTALL_RPATH $ORIGIN)
# The vendor's folders serve in the build tree too, whose search path CMake would pad with empty entries.
set_target_properties(sparsebridge PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
target_link_libraries(sparsebridge INTERFACE "$<INSTALL_INTERFACE:${runtime_target}>")
install(TARGETS sparsebridge EXPORT sparsebridge-targets INCLUDES DESTINATION ${header_dir})
install(DIRECTORY include/ DESTINATION ${header_dir} PATTERN compat EXCLUDE)
foreach(folder ${SPARSEBRIDGE_HIP_INCLUDES})
  install(DIRECTORY ${folder}/hip DESTINATION ${header_dir})
endforeach()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/sparsebridge)

function(sparsebridge_install_config name version compatibility destination)
  configure_package_config_file(${templates}/${name}-config.cmake.in ${generated}/${name}-config.cmake
    INSTALL_DESTINATION ${destination} PATH_VARS config_dir NO_SET_AND_CHECK_MACRO)
  write_basic_package_version_file(${generated}/${name}-config-version.cmake
    VERSION ${version} COMPATIBILITY ${compatibility})
  install(FILES ${generated}/${name}-config.cmake ${generated}/${name}-config-version.cmake
          DESTINATION ${destination})
endfunction()

# find_package(sparsebridge)
string(CONFIGURE "${find_runtime}" find_runtime @ONLY)
sparsebridge_install_config(sparsebridge ${PROJECT_VERSION} SameMajorVersion ${config_dir})
install(EXPORT sparsebridge-targets NAMESPACE sparsebridge:: DESTINATION ${config_dir})

# find_package(hipsparse), with the version that the header states, and find_package(hip)
set(version_header include/hipsparse/hipsparse-version.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_header})
file(STRINGS ${version_header} interface_version REGEX "^#define hipsparseVersion(Major|Minor|Patch) ")
string(REGEX MATCHALL "[0-9]+" interface_version "${interface_version}")
list(JOIN interface_version . interface_version)
sparsebridge_install_config(hipsparse ${interface_version} AnyNewerVersion ${drop_in_dir})
if(SPARSEBRIDGE_HIP_INCLUDES)
  # The release of HIP that hipSPARSE 3.2 came with.
  sparsebridge_install_config(hip 6.4.0 AnyNewerVersion ${drop_in_dir})
else()
  # The HIP subset of another backend, installed here earlier, would hide the real HIP.
  foreach(stale ${header_dir}/hip ${drop_in_dir}/hip-config.cmake ${drop_in_dir}/hip-config-version.cmake)
    install(CODE "get_filename_component(stale \"${stale}\" ABSOLUTE BASE_DIR \"\${CMAKE_INSTALL_PREFIX}/\")
  file(REMOVE_RECURSE \"\$ENV{DESTDIR}\${stale}\")")
  endforeach()
endif()

# pkg-config
file(RELATIVE_PATH includes_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(REMOVE_ITEM runtime_includes ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES})
list(TRANSFORM runtime_includes PREPEND "-isystem ")
list(TRANSFORM runtime_definitions PREPEND -D)
string(JOIN " " runtime_cflags ${runtime_includes} ${runtime_definitions})
set(runtime_libs "")
if(runtime_file)
  cmake_path(GET runtime_file PARENT_PATH folder)
  if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    set(runtime_libs "-L${folder} -Wl,-rpath,${folder} ")
  endif()
  string(APPEND runtime_libs -l${runtime_name})
endif()
configure_file(${templates}/sparsebridge.pc.in ${generated}/sparsebridge.pc @ONLY)
install(FILES ${generated}/sparsebridge.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# CPack has one set of settings, which belongs to the top project.
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SYSTEM_NAME ${SPARSEBRIDGE_CHOSEN_BACKEND}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git(/|$)" "^${PROJECT_SOURCE_DIR}/build/" "^${PROJECT_BINARY_DIR}/")
  include(CPack)
endif()
