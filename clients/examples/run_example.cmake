# Runs the example NAME of PROGRAM in a folder of its own, where each of FILES is matrix.mtx.
set(folder ${CMAKE_CURRENT_BINARY_DIR}/${NAME}.files)
file(REMOVE_RECURSE ${folder})
file(MAKE_DIRECTORY ${folder})
foreach(name ${FILES})
  file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/matrix.mtx ${folder}/${name})
endforeach()
execute_process(COMMAND ${PROGRAM} ${NAME} WORKING_DIRECTORY ${folder} OUTPUT_VARIABLE output
                COMMAND_ERROR_IS_FATAL ANY)
file(READ ${NAME}.txt shown)
if(NOT output STREQUAL shown)
  message(FATAL_ERROR "It prints:\n${output}\nThe text block after it shows:\n${shown}")
endif()
