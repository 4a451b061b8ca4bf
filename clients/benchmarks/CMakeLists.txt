# These see no backend's headers, so a compiler cache shares them between the presets.
add_library(sparsebridge-bench-cases OBJECT
  cases/banded.cpp cases/blocks.cpp cases/colouring.cpp cases/dense.cpp cases/element_triplets.cpp
  cases/ell_formats.cpp cases/host_array.cpp cases/narrow.cpp cases/operands.cpp
  cases/partial_products.cpp cases/permuting.cpp cases/plan.cpp cases/products.cpp
  cases/residuals.cpp cases/resizing.cpp cases/sampled.cpp cases/selections.cpp cases/solvers.cpp
  cases/sparse.cpp cases/sparse_results.cpp cases/table.cpp cases/test_matrix.cpp cases/values.cpp
  options.cpp tuning/choice.cpp tuning/replaced_file.cpp tuning/routes_text.cpp)
target_include_directories(sparsebridge-bench-cases PUBLIC . PRIVATE ../include ../../include)
target_link_libraries(sparsebridge-bench-cases PRIVATE CLI11::CLI11)

add_executable(sparsebridge-bench
  calls/cpp.cpp calls/cpp_values.cpp calls/descriptor.cpp calls/hipsparse.cpp main.cpp report.cpp
  tuning/tuner.cpp)
target_link_libraries(sparsebridge-bench PRIVATE
  sparsebridge-bench-cases sparsebridge-clients nlohmann_json::nlohmann_json ${SPARSEBRIDGE_VENDOR_LIBRARY})

set(has_baseline ON)
if(SPARSEBRIDGE_CHOSEN_BACKEND STREQUAL "host")
  find_package(Eigen3 3.4 QUIET NO_MODULE)
  set(has_baseline ${Eigen3_FOUND})
  target_link_libraries(sparsebridge-bench PRIVATE $<TARGET_NAME_IF_EXISTS:Eigen3::Eigen>)
elseif(SPARSEBRIDGE_CHOSEN_BACKEND STREQUAL "nvidia")
  sparsebridge_look_for(CSRCOLOR cusparseDcsrcolor)  # The library itself never calls it.
  set(has_baseline ${SPARSEBRIDGE_HAS_ALL_DEPRECATED})  # Its baseline is mostly deprecated routines.
endif()
if(has_baseline)
  target_sources(sparsebridge-bench PRIVATE ${SPARSEBRIDGE_CHOSEN_BACKEND}/baseline.cpp)
else()
  set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS WITHOUT_BASELINE)
endif()

# Nothing that is timed runs in these, and optimising CLI11 and JSON takes longer than all the rest.
set_source_files_properties(cases/plan.cpp cases/table.cpp options.cpp report.cpp tuning/choice.cpp
                            tuning/test_tuning.cpp tuning/tuner.cpp PROPERTIES COMPILE_OPTIONS -O0)
# These only pass arguments on, and compile in half the time.
set_source_files_properties(main.cpp calls/cpp.cpp calls/cpp_values.cpp calls/descriptor.cpp
                            calls/hipsparse.cpp amd/baseline.cpp nvidia/baseline.cpp PROPERTIES COMPILE_OPTIONS -O1)

add_library(sparsebridge-bench-idle MODULE idle_routines.c)
add_test(NAME bench COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_output.sh $<TARGET_FILE:sparsebridge-bench> $<TARGET_FILE:sparsebridge-bench-idle>)
add_test(NAME bench-json COMMAND ${CMAKE_COMMAND} -DBENCH=$<TARGET_FILE:sparsebridge-bench> -P ${CMAKE_CURRENT_SOURCE_DIR}/check_json.cmake)
find_package(GTest REQUIRED)
add_executable(sparsebridge-test-tuning tuning/test_tuning.cpp)
target_link_libraries(sparsebridge-test-tuning PRIVATE sparsebridge-bench-cases sparsebridge-clients GTest::gtest_main)
target_include_directories(sparsebridge-test-tuning PRIVATE ../tests)
add_test(NAME bench-tuning COMMAND sparsebridge-test-tuning --gtest_brief=1)
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
add_test(NAME bench-report COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/reporting/test_report.py $<TARGET_FILE:sparsebridge-bench>)
add_test(NAME bench-matrices COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/reporting/test_matrices.py $<TARGET_FILE:sparsebridge-bench>)
add_test(NAME bench-routes COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/reporting/test_routes.py $<TARGET_FILE:sparsebridge-bench>)
if(NOT Python3_FOUND)
  set_tests_properties(bench-report bench-matrices bench-routes PROPERTIES DISABLED ON)
endif()
