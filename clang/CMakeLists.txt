set(bin "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# Each project's Version.cpp is recompiled with our name in place of Debian's.
file(CONFIGURE OUTPUT version/VCSVersion.inc CONTENT [[
#define CLANG_VENDOR "Cascade "
#define CLANG_REPOSITORY "Cascade @PROJECT_VERSION@"
#define LLD_VENDOR "Cascade"
]] @ONLY)
set(LLD_VERSION "${LLVM_PACKAGE_VERSION}")
configure_file("${CASCADE_UPSTREAM}/lld/include/lld/Common/Version.inc.in"
               version/lld/Common/Version.inc)
include_directories("${CMAKE_CURRENT_BINARY_DIR}/version")

cascade_add_tool(lld
  "${CASCADE_UPSTREAM}/lld/tools/lld/lld.cpp" "${CASCADE_UPSTREAM}/lld/Common/Version.cpp")
cascade_add_main(lld)
cascade_add_upstream_sources(cascade-lld ${CASCADE_PATCHED_LLD})
target_link_libraries(cascade-lld PRIVATE stock-lld)
cascade_link(lld "${bin}/ld.lld")

set(LLVM_TARGET_DEFINITIONS "${CASCADE_UPSTREAM}/lld/ELF/Options.td")
tablegen(LLVM Options.inc -gen-opt-parser-defs)
target_sources(cascade-lld PRIVATE ${TABLEGEN_OUTPUT})
target_include_directories(cascade-lld PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB driver_sources "${CASCADE_UPSTREAM}/clang/tools/driver/*.cpp")
file(GLOB_RECURSE our_sources CONFIGURE_DEPENDS lib/*.cpp)
cascade_add_tool(clang
  ${driver_sources} ${our_sources} "${CASCADE_UPSTREAM}/clang/lib/Basic/Version.cpp")
cascade_add_main(clang)
cascade_add_upstream_sources(cascade-clang ${CASCADE_PATCHED_CLANG})
target_include_directories(cascade-clang PRIVATE include ../llvm/include)
target_link_libraries(cascade-clang PRIVATE stock-clang)
cascade_link(clang "${bin}/clang++")
# Without ours, the driver would take whichever lld is on PATH.
add_dependencies(cascade-clang cascade-lld)

# The driver and amdgpu-compare look beside themselves for most of these. None generates code.
foreach(tool clang-offload-bundler llvm-ar llvm-cxxfilt llvm-link llvm-objcopy llvm-objdump
        llvm-offload-binary llvm-ranlib offload-arch)
  cascade_link("${LLVM_TOOLS_BINARY_DIR}/${tool}" "${bin}/${tool}")
endforeach()
# A copy, because it runs the clang that is beside its real path.
configure_file("${LLVM_TOOLS_BINARY_DIR}/clang-linker-wrapper" "${bin}" COPYONLY)

# The resource folder: Debian's headers, overlaid with the patched ones and ours.
set(resources "${PROJECT_BINARY_DIR}/lib/clang/${LLVM_VERSION_MAJOR}")
function(link_resource_headers folder)
  foreach(header ${ARGN})
    cmake_path(RELATIVE_PATH header BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE name)
    cascade_link("${header}" "${resources}/include/${name}")
  endforeach()
endfunction()

set(stock_include "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include")
file(GLOB_RECURSE stock_headers "${stock_include}/*")
file(GLOB_RECURSE our_headers CONFIGURE_DEPENDS lib/Headers/*.h)
link_resource_headers("${stock_include}" ${stock_headers})
link_resource_headers("${CASCADE_UPSTREAM}/clang/lib/Headers" ${CASCADE_PATCHED_RESOURCE_HEADERS})
link_resource_headers("${CMAKE_CURRENT_SOURCE_DIR}/lib/Headers" ${our_headers})
cascade_link(../../../../device-libs/lib/amdgcn "${resources}/lib/amdgcn")
