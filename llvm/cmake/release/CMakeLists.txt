# What scripts/build --release compiles and links: the hot files twice more,
# first to count and then with the counts. All other objects are the plain ones.

set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
set(profile "${CMAKE_CURRENT_BINARY_DIR}/counts.profdata")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS hot-files.txt)
file(STRINGS hot-files.txt hot_files REGEX "^[a-z]")
foreach(file ${hot_files})
  string(REGEX MATCH "^([a-z]+)(/.*)" _ "${file}")
  # A file that has been renamed since the list was made is merely not tuned.
  foreach(root "${PROJECT_SOURCE_DIR}" "${CASCADE_UPSTREAM}")
    if(EXISTS "${root}/${file}")
      list(APPEND ${CMAKE_MATCH_1}_sources "${root}/${file}")
      string(APPEND ${CMAKE_MATCH_1}_replaced "${CMAKE_MATCH_2}[.]o$|")
    endif()
  endforeach()
endforeach()

function(add_hot_objects stage)
  foreach(project llvm clang)
    set(target ${stage}-${project}-objects)
    add_library(${target} OBJECT)
    cascade_add_upstream_sources(${target} ${${project}_sources})
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/llvm/include")
    target_compile_options(${target} PRIVATE ${ARGN})
  endforeach()
  target_link_libraries(${stage}-llvm-objects PRIVATE amdgpu-headers)
  target_precompile_headers(${stage}-llvm-objects PRIVATE ../Precompiled.h)
  target_include_directories(${stage}-clang-objects PRIVATE "${PROJECT_SOURCE_DIR}/clang/include")
  target_precompile_headers(${stage}-clang-objects PRIVATE Precompiled.h)
endfunction()

# This file has a name of its own that Sema's headers also declare.
set_property(SOURCE "${CASCADE_UPSTREAM}/clang/lib/AST/ExprConstant.cpp"
             PROPERTY SKIP_PRECOMPILE_HEADERS ON)

# The objects of plain targets, without those that the project's hot files replace.
function(link_cold_objects target project)
  foreach(plain ${ARGN})
    target_sources(${target} PRIVATE
      "$<FILTER:$<TARGET_OBJECTS:${plain}>,EXCLUDE,${${project}_replaced}^$>")
  endforeach()
endfunction()

# Links STAGE/NAME. Hot objects come first, so that their copy of a template is kept.
function(add_stage_tool stage name)
  set(target ${stage}-${name})
  add_executable(${target} $<TARGET_OBJECTS:${stage}-llvm-objects>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE CXX
                        RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${stage}")
  if(name STREQUAL "clang")
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${stage}-clang-objects>)
  endif()
  link_cold_objects(${target} clang cascade-${name})
  link_cold_objects(${target} llvm amdgpu-codegen-objects patched-llvm-objects amdgpu-mc-objects)
  target_link_libraries(${target} PRIVATE $<TARGET_NAME_IF_EXISTS:stock-${name}> stock-llvm)
endfunction()

# clang has all the hot code of the other tools, so its profile serves them too.
add_hot_objects(counting -fprofile-generate -w "SHELL:-mllvm -vp-counters-per-site=4")
add_stage_tool(counting clang)
target_link_options(counting-clang PRIVATE -fprofile-generate)

add_library(allocator OBJECT Allocator.cpp)
set_target_properties(allocator PROPERTIES EXPORT_COMPILE_COMMANDS ON)
# A shared library must not get some of its forms and the rest from elsewhere.
target_compile_options(allocator PRIVATE -fvisibility-global-new-delete=force-hidden)

# A function that has been edited since the training is compiled without counts.
add_hot_objects(guided "-fprofile-use=${profile}" "-fdepfile-entry=${profile}" -w)
foreach(name clang llc lld opt)
  add_stage_tool(guided ${name})
  target_link_libraries(guided-${name} PRIVATE allocator)
  # BOLT needs the relocations to move functions.
  target_link_options(guided-${name} PRIVATE LINKER:--emit-relocs)
endforeach()

# A shared library, unlike all that the common options are for.
add_library(sampler MODULE Sampler.cpp)
set_target_properties(sampler PROPERTIES EXPORT_COMPILE_COMMANDS ON LINK_OPTIONS "")
target_compile_options(sampler PRIVATE -fPIC)
