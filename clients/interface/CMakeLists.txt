add_test(NAME interface-prototypes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_prototypes.sh)
add_test(NAME interface-exports
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.sh $<TARGET_FILE:sparsebridge> ${SPARSEBRIDGE_CHOSEN_BACKEND})
set_tests_properties(interface-prototypes interface-exports PROPERTIES
  ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};NM=${CMAKE_NM}"
  LABELS no-gpu
  SKIP_RETURN_CODE 77)

if(SPARSEBRIDGE_CHOSEN_BACKEND STREQUAL "amd")
  add_test(NAME interface-architectures COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_architectures.sh ${PROJECT_SOURCE_DIR})
  set_tests_properties(interface-architectures PROPERTIES LABELS no-gpu)
endif()
