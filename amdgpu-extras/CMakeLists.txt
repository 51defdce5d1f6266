add_subdirectory(sim)

add_executable(amdgpu-sim tools/amdgpu-sim.cpp)
target_link_libraries(amdgpu-sim PRIVATE amdgpu-sim-library)
