add_subdirectory(sim)

add_executable(amdgpu-sim tools/amdgpu-sim.cpp)
target_link_libraries(amdgpu-sim PRIVATE amdgpu-sim-library)

cascade_link("${CMAKE_CURRENT_SOURCE_DIR}/compare/amdgpu-compare"
             "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/amdgpu-compare")

find_package(GTest)
if(GTest_FOUND)
  add_subdirectory(unittests)
endif()
