cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH toolkit_root)
set(runtime_target CUDA::cudart)
set(runtime_includes ${CUDAToolkit_INCLUDE_DIRS})
set(runtime_definitions "")
set(runtime_file ${CUDA_cudart_LIBRARY})
set(runtime_name cudart)
set(find_runtime [[
# The user's choice of toolkit comes before the one that built the library.
if(NOT DEFINED CUDAToolkit_ROOT AND NOT DEFINED ENV{CUDAToolkit_ROOT} AND NOT CMAKE_CUDA_COMPILER_LOADED)
  find_program(CUDAToolkit_NVCC_EXECUTABLE nvcc PATHS "@toolkit_root@/bin" NO_DEFAULT_PATH)
endif()
find_dependency(CUDAToolkit @CUDAToolkit_VERSION_MAJOR@)
]])
