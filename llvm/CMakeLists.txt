set(upstream_target "${CASCADE_UPSTREAM}/llvm/lib/Target/AMDGPU")
set(generated "${CMAKE_CURRENT_BINARY_DIR}/AMDGPU")

# Upstream's own CMake files say what the target is made of. With these
# redefined, reading them collects the sources and makes no library.
function(add_llvm_component_group)
endfunction()
function(add_llvm_component_library name)
  cmake_parse_arguments(ARG "" "ADD_TO_COMPONENT" "LINK_COMPONENTS" ${ARGN})
  list(TRANSFORM ARG_UNPARSED_ARGUMENTS PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  set_property(GLOBAL PROPERTY ${name}_SOURCES ${ARG_UNPARSED_ARGUMENTS})
endfunction()
function(add_llvm_target name)
  add_llvm_component_library(LLVM${name} ${ARGN})
endfunction()

block()
  include_directories("${upstream_target}")
  add_subdirectory("${upstream_target}" "${generated}")
endblock()

# The target's private and generated headers.
add_library(amdgpu-headers INTERFACE)
target_include_directories(amdgpu-headers INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/lib/Target/AMDGPU")
target_include_directories(amdgpu-headers SYSTEM INTERFACE "${upstream_target}" "${generated}")
add_dependencies(amdgpu-headers AMDGPUCommonTableGen)

function(add_amdgpu_objects target)
  add_library(${target} OBJECT)
  foreach(component ${ARGN})
    get_property(sources GLOBAL PROPERTY LLVMAMDGPU${component}_SOURCES)
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  target_link_libraries(${target} PUBLIC amdgpu-headers)
endfunction()

add_amdgpu_objects(amdgpu-mc-objects AsmParser Desc Disassembler Info Utils)
add_amdgpu_objects(amdgpu-codegen-objects CodeGen)
target_precompile_headers(amdgpu-codegen-objects PRIVATE cmake/Precompiled.h)

file(GLOB_RECURSE our_sources CONFIGURE_DEPENDS lib/*.cpp)
target_sources(amdgpu-codegen-objects PRIVATE ${our_sources})

add_library(patched-llvm-objects OBJECT cmake/Heap.cpp cmake/Version.cpp)
target_include_directories(patched-llvm-objects PRIVATE include)
set_property(SOURCE cmake/Version.cpp PROPERTY
  COMPILE_DEFINITIONS CASCADE_VERSION="${PROJECT_VERSION}")
cascade_add_upstream_sources(patched-llvm-objects ${CASCADE_PATCHED_LLVM})

# amdgpu-mc is the assembler and disassembler; cascade-llvm is all of LLVM.
add_library(amdgpu-mc INTERFACE)
target_link_libraries(amdgpu-mc INTERFACE
  amdgpu-mc-objects $<TARGET_OBJECTS:amdgpu-mc-objects> stock-llvm)
add_library(cascade-llvm INTERFACE)
target_link_libraries(cascade-llvm INTERFACE
  $<TARGET_OBJECTS:amdgpu-codegen-objects> $<TARGET_OBJECTS:patched-llvm-objects> amdgpu-mc)

set(tools "${CASCADE_UPSTREAM}/llvm/tools")
cascade_add_tool(llc "${tools}/llc/llc.cpp" "${tools}/llc/NewPMDriver.cpp")
cascade_add_tool(opt "${tools}/opt/opt.cpp")
cascade_add_upstream_sources(cascade-opt ${CASCADE_PATCHED_OPT})
