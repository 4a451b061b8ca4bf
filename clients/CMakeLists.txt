find_package(Threads REQUIRED)

add_library(sparsebridge-clients STATIC common/generators.cpp common/matrix_market.cpp)
target_include_directories(sparsebridge-clients PUBLIC include)
target_link_libraries(sparsebridge-clients PUBLIC sparsebridge::sparsebridge Threads::Threads)

if(SPARSEBRIDGE_TEST_RIG)
  add_subdirectory(${SPARSEBRIDGE_TEST_RIG})
  return()
endif()
add_subdirectory(benchmarks)
add_subdirectory(examples)
add_subdirectory(interface)
add_subdirectory(tests)
