# Options for everything that this project compiles; none of them reaches a user's targets.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:C,CXX,HIP>:-Wall;-Wextra;-Wshadow;-Wpedantic>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")

if(SPARSEBRIDGE_WARNINGS_AS_ERRORS)
  add_compile_options("$<IF:$<COMPILE_LANGUAGE:CUDA>,--Werror=all-warnings,-Werror>")
endif()

if(SPARSEBRIDGE_SANITIZE)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-O1;-g1;-fsanitize=address,undefined;-fno-sanitize-recover=all>")
  add_link_options(-fsanitize=address,undefined)
endif()
