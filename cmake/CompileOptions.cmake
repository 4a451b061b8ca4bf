# Options for everything that this project compiles; none of them reaches a user's targets.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:C,CXX,HIP>:-Wall;-Wextra;-Wshadow;-Wpedantic>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")

if(SPARSEBRIDGE_WARNINGS_AS_ERRORS)
  add_compile_options("$<IF:$<COMPILE_LANGUAGE:CUDA>,--Werror=all-warnings,-Werror>")
endif()

# For the targets that hold the product's code. Instrumenting the tests too would triple their time
# to compile, and keep a compiler cache from sharing their objects with the host preset.
if(SPARSEBRIDGE_SANITIZE)
  set(SPARSEBRIDGE_SANITIZER_OPTIONS
    "$<$<COMPILE_LANGUAGE:C,CXX>:-O1;-g1;-fsanitize=address,undefined;-fno-sanitize-recover=all>")
  add_link_options(-fsanitize=address,undefined)
endif()
