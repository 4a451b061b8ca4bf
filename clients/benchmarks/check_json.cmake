# Parses the JSON that the benchmark BENCH prints.
execute_process(COMMAND ${BENCH} --json --matrix small small --function coosort,csr2csc --route native
                OUTPUT_VARIABLE document COMMAND_ERROR_IS_FATAL ANY)

function(expect wanted)
  string(JSON found GET "${document}" ${ARGN})
  if(NOT found MATCHES "^${wanted}$")
    message(FATAL_ERROR "${ARGN} is ${found}, not ${wanted}")
  endif()
endfunction()

expect(53600 matrices 1 entries)
expect(csr2csc matrices 0 results 0 function)
expect(coosort matrices 0 results 1 function)
expect(native matrices 0 results 1 route)
expect(ON matrices 0 results 1 verified)
expect("[0-9.]+" matrices 0 results 1 ms)
