# What the full build adds to upstream's, as an external project of LLVM's.
cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../../..")

add_library(amdgpu-mc INTERFACE)
llvm_map_components_to_libnames(libraries
  AMDGPUAsmParser AMDGPUDesc AMDGPUDisassembler AMDGPUInfo AMDGPUUtils DebugInfoDWARF Object)
target_link_libraries(amdgpu-mc INTERFACE ${libraries})
target_include_directories(amdgpu-mc INTERFACE
  "${LLVM_MAIN_SRC_DIR}/lib/Target/AMDGPU" "${LLVM_BINARY_DIR}/lib/Target/AMDGPU")
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(amdgpu-mc INTERFACE -fno-rtti)
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${LLVM_RUNTIME_OUTPUT_INTDIR}")
add_subdirectory("${root}/amdgpu-extras/sim" sim)
add_executable(amdgpu-sim "${root}/amdgpu-extras/tools/amdgpu-sim.cpp")
target_link_libraries(amdgpu-sim PRIVATE amdgpu-sim-library)

# clang looks for the device libraries in its resource folder.
set(resources "${LLVM_BINARY_DIR}/lib/clang/${LLVM_VERSION_MAJOR}/lib")
file(MAKE_DIRECTORY "${resources}")
file(CREATE_LINK "${root}/build/device-libs/lib/amdgcn" "${resources}/amdgcn" SYMBOLIC)
