find_package(GTest REQUIRED)

list(GET rocsparse_INCLUDE_DIRS 0 include_folder)
add_custom_command(OUTPUT spies.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=spies.cpp -DLIBRARY=$<TARGET_FILE:sparsebridge> -DNM=${CMAKE_NM}
          -DHEADERS=${include_folder}/rocsparse -P ${CMAKE_CURRENT_SOURCE_DIR}/write_spies.cmake
  DEPENDS sparsebridge write_spies.cmake VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sparsebridge-test-amd-trace ${sources} spies.cpp)
target_include_directories(sparsebridge-test-amd-trace PRIVATE .)
set_property(SOURCE test_waits.cpp PROPERTY COMPILE_DEFINITIONS SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(sparsebridge-test-amd-trace PRIVATE -O0)  # It compiles for longer than it runs.
target_link_libraries(sparsebridge-test-amd-trace
  PRIVATE sparsebridge-clients roc::rocsparse GTest::gtest_main ${CMAKE_DL_LIBS})
# The libraries then find the program's stand-ins and spies before the real functions.
set_target_properties(sparsebridge-test-amd-trace PROPERTIES ENABLE_EXPORTS ON)

add_test(NAME amd-trace COMMAND sparsebridge-test-amd-trace --gtest_brief=1)
