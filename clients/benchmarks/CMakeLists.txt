find_package(CLI11 REQUIRED)

add_executable(sparsebridge-bench benchmark.cpp main.cpp measure.cpp report.cpp)
set(baseline ${SPARSEBRIDGE_CHOSEN_BACKEND})
if(baseline STREQUAL "nvidia" AND NOT SPARSEBRIDGE_HAS_ALL_DEPRECATED)
  set(baseline host)  # cuSPARSE's baseline is mostly deprecated routines.
endif()
target_include_directories(sparsebridge-bench PRIVATE . ${baseline})
target_link_libraries(sparsebridge-bench PRIVATE sparsebridge-clients CLI11::CLI11 ${SPARSEBRIDGE_VENDOR_LIBRARY})

add_test(NAME bench COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_output.sh $<TARGET_FILE:sparsebridge-bench>)
add_test(NAME bench-json COMMAND ${CMAKE_COMMAND} -DBENCH=$<TARGET_FILE:sparsebridge-bench> -P ${CMAKE_CURRENT_SOURCE_DIR}/check_json.cmake)
