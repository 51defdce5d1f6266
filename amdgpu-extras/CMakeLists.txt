add_subdirectory(sim)

add_executable(amdgpu-sim tools/amdgpu-sim.cpp)
target_link_libraries(amdgpu-sim PRIVATE amdgpu-sim-library)

find_package(GTest)
if(GTest_FOUND)
  add_subdirectory(unittests)
endif()
