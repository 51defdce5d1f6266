# A HIP program and an OpenCL kernel, built with Cascade:
#
#   cmake -S . -B out -DCMAKE_CXX_COMPILER=/path/to/cascade/bin/clang++
#   cmake --build out
#   ctest --test-dir out
cmake_minimum_required(VERSION 3.21)
project(Kernels LANGUAGES CXX)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "Use an empty build folder, and set CMAKE_CXX_COMPILER to Cascade's clang++")
endif()
set(GPU_TARGETS gfx1100 CACHE STRING "The processors to compile for, as a list")

# HIP as C++ with flags. CMake's own HIP language needs ROCm's layout, which Debian does not have.
list(TRANSFORM GPU_TARGETS PREPEND --offload-arch= OUTPUT_VARIABLE offload_flags)
add_executable(sum main.hip sum.hip)
set_source_files_properties(main.hip sum.hip PROPERTIES LANGUAGE CXX)
target_compile_options(sum PRIVATE -xhip ${offload_flags} -O2)
target_link_options(sum PRIVATE --hip-link)

# Compiles SOURCE to a code object, for a runtime to load or for amdgpu-sim to run.
function(add_code_object output source)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_CXX_COMPILER} ${ARGN} -O2 ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${output}
            -MD -Xclang -dependency-file -Xclang ${output}.d # HIP's device side ignores -MF.
    DEPENDS ${source}
    DEPFILE ${output}.d
    VERBATIM)
  add_custom_target(${output}-file ALL DEPENDS ${output})
endfunction()

enable_testing()
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH toolchain)
find_program(AMDGPU_SIM amdgpu-sim HINTS ${toolchain} REQUIRED)

# Passes if the simulator prints the line EXPECTED.
function(add_kernel_test code_object expected)
  add_test(NAME ${code_object} COMMAND ${AMDGPU_SIM} ${code_object} ${ARGN})
  set_tests_properties(${code_object} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}\n")
endfunction()

foreach(gpu ${GPU_TARGETS})
  add_code_object(scale-${gpu}.hsaco scale.cl --target=amdgcn-amd-amdhsa -mcpu=${gpu})
  add_kernel_test(scale-${gpu}.hsaco "arg1: 3 6 9 12" --grid 4 --block 4 f32=3 f32[]=1,2,3,4)

  add_code_object(sum-${gpu}.hsaco sum.hip
    --offload-arch=${gpu} --cuda-device-only --no-gpu-bundle-output)
  add_kernel_test(sum-${gpu}.hsaco "arg2: 15" --grid 128 --block 64 i32[]=1,2,3,4,5 i32=5 i32[1])
endforeach()
