# Enables HIP, and chooses its architectures. `requested_targets` is what ROCm's own variables ask for.

# The data-centre and desktop GPUs of ROCm 7, of which an older compiler gets those that it knows.
set(SPARSEBRIDGE_AMD_FAMILIES
  gfx908 gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1101 gfx1102 gfx1150 gfx1151 gfx1200 gfx1201)

function(sparsebridge_find_amd_gpus result)
  find_program(SPARSEBRIDGE_AMD_ENUMERATOR rocm_agent_enumerator PATHS $ENV{ROCM_PATH}/bin /opt/rocm/bin)
  execute_process(COMMAND ${SPARSEBRIDGE_AMD_ENUMERATOR} -t GPU OUTPUT_VARIABLE agents ERROR_QUIET)
  string(REGEX MATCHALL "gfx[1-9][-0-9a-z]+" gpus "${agents}")
  list(FILTER gpus EXCLUDE REGEX generic)  # Newer versions add the family of each GPU.
  list(REMOVE_DUPLICATES gpus)
  set(${result} ${gpus} PARENT_SCOPE)
endfunction()

function(sparsebridge_find_known_families result)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_HIP_FLAGS}")
  foreach(family ${SPARSEBRIDGE_AMD_FAMILIES})
    if(NOT DEFINED SPARSEBRIDGE_KNOWS_${family})
      execute_process(
        COMMAND ${CMAKE_HIP_COMPILER} ${flags} --offload-arch=${family} -nogpuinc -fsyntax-only -x hip /dev/null
        RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
      string(COMPARE EQUAL "${status}" 0 is_known)
      set(SPARSEBRIDGE_KNOWS_${family} ${is_known} CACHE INTERNAL "")
    endif()
    if(SPARSEBRIDGE_KNOWS_${family})
      list(APPEND known ${family})
    endif()
  endforeach()
  set(${result} ${known} PARENT_SCOPE)
endfunction()

# The user's own value stays. So does an earlier run's choice, unless there is a request.
string(COMPARE EQUAL "${CMAKE_HIP_ARCHITECTURES}" "${SPARSEBRIDGE_CHOSEN_ARCHITECTURES}" is_our_choice)
if(DEFINED CMAKE_HIP_ARCHITECTURES AND NOT (is_our_choice AND requested_targets))
  enable_language(HIP)
else()
  string(REGEX REPLACE "[, ]+" ";" architectures "${requested_targets}")
  if(NOT architectures)
    sparsebridge_find_amd_gpus(architectures)
  endif()
  if(architectures AND NOT architectures STREQUAL "all")
    set(CMAKE_HIP_ARCHITECTURES ${architectures})
    enable_language(HIP)
  else()
    set(CMAKE_HIP_ARCHITECTURES gfx90a)  # To test the compiler with, since every one knows it.
    enable_language(HIP)
    sparsebridge_find_known_families(architectures)
  endif()
  unset(CMAKE_HIP_ARCHITECTURES)
  set(CMAKE_HIP_ARCHITECTURES ${architectures} CACHE STRING "AMD GPU architectures" FORCE)
  set(SPARSEBRIDGE_CHOSEN_ARCHITECTURES ${architectures} CACHE INTERNAL "")
endif()
message(STATUS "sparsebridge architectures: ${CMAKE_HIP_ARCHITECTURES}")
