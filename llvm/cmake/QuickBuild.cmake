# Compiler settings and helpers shared by every part of the quick build.

find_package(LLVM 22.1 REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH "${LLVM_CMAKE_DIR}")
# TableGen's dependency files do not escape spaces, so every build would rerun
# it. Under the old policy it depends on the folder's .td files instead.
if(PROJECT_SOURCE_DIR MATCHES " ")
  cmake_policy(SET CMP0116 OLD)
endif()
include(AddLLVM)
include(TableGen)

set(LLVM_TABLEGEN_EXE "${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen")
set(LLVM_MAIN_INCLUDE_DIR "${LLVM_INCLUDE_DIR}")

# The CASCADE_PATCHED_* lists of upstream files to recompile, from scripts/build.
include("${PROJECT_BINARY_DIR}/Patched.cmake")

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# distcc cannot send a precompiled header, and ccache by default caches nothing
# that uses one. It only saves time: every file includes what it needs.
if(CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

# Class layouts depend on NDEBUG, so it has to match Debian's libraries.
add_compile_definitions(NDEBUG LLVM_BUILD_STATIC CLANG_BUILD_STATIC)
add_compile_options(-O2 -fno-exceptions -fno-pie -ffunction-sections -fdata-sections)
add_link_options(-fuse-ld=lld -no-pie LINKER:--gc-sections LINKER:--as-needed)
# Loading and relocating shared libraries is a fifth of the time for a small kernel.
add_link_options(-static-libstdc++ -static-libgcc)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} "${PROJECT_BINARY_DIR}/include")

# Debian's exported targets lead to its shared libraries, so name the archives.
function(cascade_add_archives target)
  list(TRANSFORM ARGN PREPEND "${LLVM_LIBRARY_DIR}/")
  file(GLOB archives ${ARGN})
  list(FILTER archives EXCLUDE REGEX "libLLVM(AMDGPU|BOLT|Exegesis|TableGen)|libclang(d|Tidy|Daemon)")
  add_library(${target} INTERFACE)
  target_link_libraries(${target} INTERFACE ${archives})
endfunction()

cascade_add_archives(stock-llvm "libLLVM*.a" "libPolly*.a")
target_link_libraries(stock-llvm INTERFACE libz.a libzstd.a xml2 z3 edit)
target_link_options(stock-llvm INTERFACE "-T${CMAKE_CURRENT_LIST_DIR}/StartUp.ld")
set_property(TARGET stock-llvm PROPERTY
  INTERFACE_LINK_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/StartUp.ld")
cascade_add_archives(stock-clang "libclang*.a")
cascade_add_archives(stock-lld "liblld*.a")

# The target is cascade-NAME, because Debian's package has imported NAME.
function(cascade_add_tool name)
  add_executable(cascade-${name} ${ARGN})
  set_target_properties(cascade-${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(cascade-${name} PRIVATE cascade-llvm)
endfunction()

# Recompiles upstream files, so that the linker never takes their members from
# the archives. As upstream does, it searches the folder of the file's library.
function(cascade_add_upstream_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  foreach(source ${ARGN})
    cmake_path(GET source PARENT_PATH folder)
    while(NOT EXISTS "${folder}/CMakeLists.txt")
      cmake_path(GET folder PARENT_PATH folder)
    endwhile()
    set_property(SOURCE "${source}" PROPERTY INCLUDE_DIRECTORIES "${folder}")
  endforeach()
endfunction()

# Adds the main() that upstream generates for a tool with a TOOL_NAME_main().
function(cascade_add_main TOOL_NAME)
  configure_file("${LLVM_CMAKE_DIR}/llvm-driver-template.cpp.in" ${TOOL_NAME}-main.cpp)
  target_sources(cascade-${TOOL_NAME} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${TOOL_NAME}-main.cpp")
endfunction()

function(cascade_link destination link)
  cmake_path(GET link PARENT_PATH folder)
  file(MAKE_DIRECTORY "${folder}")
  file(CREATE_LINK "${destination}" "${link}" SYMBOLIC)
endfunction()

# Upstream's tools include this header, which Debian does not install.
function(cascade_write_config_header)
  set(PACKAGE_NAME "LLVM")
  set(PACKAGE_VERSION "${LLVM_PACKAGE_VERSION}")
  set(PACKAGE_STRING "LLVM ${LLVM_PACKAGE_VERSION}")
  set(BUG_REPORT_URL "the Cascade issue tracker")
  configure_file("${CASCADE_UPSTREAM}/llvm/include/llvm/Config/config.h.cmake"
                 "${PROJECT_BINARY_DIR}/include/llvm/Config/config.h")
endfunction()
cascade_write_config_header()
