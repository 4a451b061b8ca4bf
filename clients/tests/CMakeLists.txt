find_package(GTest REQUIRED)

# A backend's own folder holds the few tests that need its own runtime or compiler.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ${SPARSEBRIDGE_CHOSEN_BACKEND}/*.cpp ${SPARSEBRIDGE_CHOSEN_BACKEND}/*.cu)
add_executable(sparsebridge-test ${sources})
target_include_directories(sparsebridge-test PRIVATE .)
target_link_libraries(sparsebridge-test PRIVATE sparsebridge-clients GTest::gtest)
set_property(SOURCE test_auxiliary.cpp PROPERTY COMPILE_DEFINITIONS
  EXPECTED_VERSION="${PROJECT_VERSION}" EXPECTED_BACKEND="${SPARSEBRIDGE_CHOSEN_BACKEND}")

# One process for the whole suite, since starting a GPU takes longer than most tests.
add_test(NAME suite COMMAND sparsebridge-test --gtest_brief=1)
if(SPARSEBRIDGE_CHOSEN_BACKEND STREQUAL "host")
  # One thread takes other paths than several, however many cores the machine has.
  set_tests_properties(suite PROPERTIES ENVIRONMENT OMP_NUM_THREADS=3)
  add_test(NAME suite-one-thread COMMAND sparsebridge-test --gtest_brief=1 --gtest_filter=*/native)
  set_tests_properties(suite-one-thread PROPERTIES ENVIRONMENT OMP_NUM_THREADS=1)
endif()
