# Each ```cpp and ```c block of README.md and docs/*.md becomes a test.
#
# - A block that ends with `int main()` is a whole program. Any other is the body of a function, with
#   the variables of BEFORE_FRAGMENT in docs.cpp.in or docs.c.in.
# - It must succeed, and print exactly the ```text block that directly follows it, or else nothing.
# - Each .mtx file that it names starts as a copy of matrix.mtx.

# Appends the block to the program of its language, as the function or namespace `name`.
function(add_example language name place code)
  string(REGEX MATCHALL "#include [^\n]*" includes "${code}")
  list(JOIN includes "\n" includes)
  string(REGEX REPLACE "#include [^\n]*" "" code "${code}")
  if(code MATCHES "int main\\(")
    # Only main may leave out its return.
    string(REGEX REPLACE "int main\\([^)]*\\)(.*)}\n$" "static int ${name}(void)\\1return 0; }\n" code "${code}")
    set(code "#line ${place}\n${code}")
  else()
    set(code "static int ${name}(void) { BEFORE_FRAGMENT {\n#line ${place}\n${code}} AFTER_FRAGMENT }\n")
  endif()
  set(call ${name})
  if(language STREQUAL "cpp")
    set(code "namespace in_${name} {\n${code}}\n")
    set(call in_${name}::${name})
  endif()
  set(${language}_includes "${${language}_includes}${includes}\n" PARENT_SCOPE)
  set(${language}_examples "${${language}_examples}${code}" PARENT_SCOPE)
  set(${language}_calls "${${language}_calls}  if (strcmp(name, \"${name}\") == 0) return ${call}();\n" PARENT_SCOPE)
endfunction()

# Moves what `text` has before `mark` to the variable `taken`, and drops the mark.
function(take_until mark taken)
  string(FIND "${text}" "${mark}" position)
  if(position LESS 0)
    message(FATAL_ERROR "${page} has a block of code that does not end")
  endif()
  string(SUBSTRING "${text}" 0 ${position} before)
  string(LENGTH "${before}${mark}" position)
  string(SUBSTRING "${text}" ${position} -1 after)
  string(REGEX REPLACE "[^\n]" "" line_ends "${before}${mark}")
  string(LENGTH "${line_ends}" lines)
  math(EXPR line "${line} + ${lines}")
  set(line ${line} PARENT_SCOPE)
  set(${taken} "${before}" PARENT_SCOPE)
  set(text "${after}" PARENT_SCOPE)
endfunction()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page ${pages})
  file(READ ${page} text)
  cmake_path(GET page STEM stem)
  set(line 1)
  set(number 0)
  while(text MATCHES "\n```(c|cpp)\n")
    set(language ${CMAKE_MATCH_1})
    math(EXPR number "${number} + 1")
    string(MAKE_C_IDENTIFIER "${stem}_${number}" name)
    take_until("\n```${language}\n" prose)
    set(place "${line} \"${page}\"")
    take_until("```" code)
    add_example(${language} ${name} "${place}" "${code}")
    set(output "")
    if(text MATCHES "^\n+```text\n([^`]*)```")
      set(output "${CMAKE_MATCH_1}")
    endif()
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.txt "${output}")
    string(REGEX MATCHALL "[A-Za-z0-9_.-]+\\.mtx" files "${code}")
    add_test(NAME docs-${stem}-${number}
      COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example-docs-${language}> -DNAME=${name} "-DFILES=${files}"
              -P ${CMAKE_CURRENT_LIST_DIR}/run_example.cmake)
    if(language STREQUAL "c")
      # A fragment of C may leave out its cleaning up.
      set_tests_properties(docs-${stem}-${number} PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
    endif()
  endwhile()
endforeach()

foreach(language c cpp)
  if(DEFINED ${language}_examples)
    configure_file(docs.${language}.in docs.${language} @ONLY)
    add_executable(example-docs-${language} ${CMAKE_CURRENT_BINARY_DIR}/docs.${language})
    target_link_libraries(example-docs-${language} PRIVATE sparsebridge::sparsebridge)
    set_target_properties(example-docs-${language} PROPERTIES C_STANDARD 99 CXX_STANDARD 17)
    # A fragment may hide what it is given, and need not use what it makes.
    target_compile_options(example-docs-${language} PRIVATE -O0 -Wno-shadow -Wno-unused)
  endif()
endforeach()
