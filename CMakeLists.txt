# The quick build: compile what differs from LLVM 22.1.8, and link it ahead of
# Debian's static libraries. Run it through scripts/build.
cmake_minimum_required(VERSION 3.25)
project(Cascade VERSION 0.1.0 LANGUAGES C CXX)

set(CASCADE_UPSTREAM "${PROJECT_SOURCE_DIR}/.llvm-project"
    CACHE PATH "The patched upstream tree")

include(llvm/cmake/QuickBuild.cmake)

add_subdirectory(llvm)
add_subdirectory(clang)
add_subdirectory(amdgpu-extras)
add_subdirectory(test-suite/sweep/function-values)
add_subdirectory(llvm/cmake/release tuning EXCLUDE_FROM_ALL)
