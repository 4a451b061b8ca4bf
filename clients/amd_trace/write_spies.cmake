# Writes OUTPUT from the symbols of LIBRARY: a spy for each routine that it imports from rocSPARSE,
# with the parameters that the headers in HEADERS give it, and the lists that spy.hpp declares.
file(GLOB_RECURSE headers ${HEADERS}/*.h)
foreach(header ${headers})
  file(READ ${header} text)
  string(REGEX MATCHALL "rocsparse_status[ \n]+rocsparse_[a-z0-9_]+\\([^)]*\\)" found "${text}")
  list(APPEND prototypes ${found})
endforeach()

execute_process(COMMAND ${NM} --demangle --print-size ${LIBRARY}
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)

string(REGEX MATCHALL " U rocsparse_[a-z0-9_]+" imports "${symbols}")
list(TRANSFORM imports REPLACE " U " "")
foreach(routine ${imports})
  if(NOT prototypes MATCHES "[ \n]${routine}\\(([^)]*)\\)")
    message(FATAL_ERROR "No header in ${HEADERS} declares ${routine} as returning a status.")
  endif()
  set(parameters "${CMAKE_MATCH_1}")
  string(REGEX REPLACE "[^,]*[ *]([A-Za-z0-9_]+)(,|$)" "\\1\\2" names "${parameters}")
  string(APPEND spies "rocsparse_status ${routine}(${parameters}) { return spy(__func__, ${names}); }\n")
endforeach()
list(TRANSFORM imports REPLACE ".+" "\"\\0\"")
list(JOIN imports ",\n" imports)

string(REGEX MATCHALL " U hip[A-Z][A-Za-z0-9]+" runtime_imports "${symbols}")
list(TRANSFORM runtime_imports REPLACE " U (.+)" "\"\\1\"")
list(JOIN runtime_imports ",\n" runtime_imports)

set(route "([0-9a-f]+) ([0-9a-f]+) . [a-z:]*((run|analyse)\\([a-z:]*Vendor&[^\n)]*\\))\n")
string(REGEX MATCHALL "${route}" routes "${symbols}")
list(TRANSFORM routes REPLACE "${route}" "{\"\\3\", 0x\\1, 0x\\2}")
list(JOIN routes ",\n" routes)

file(WRITE ${OUTPUT} "#include \"spy.hpp\"
using amd_trace::spy;
${spies}
const std::vector<std::string> amd_trace::imported_routines{${imports}};
const std::vector<std::string> amd_trace::imported_runtime_functions{${runtime_imports}};
const std::vector<amd_trace::Route> amd_trace::vendor_routes{${routes}};
")
