add_executable(amdgpu-sim-unittests
  ALUTest.cpp
  BufferTest.cpp
  CrossLaneTest.cpp
  ElementTypeTest.cpp
  Machine.cpp
  MemoryTest.cpp
)
target_link_libraries(amdgpu-sim-unittests PRIVATE amdgpu-sim-library GTest::gtest_main)
# Optimizing the tests would take longer than running them.
target_compile_options(amdgpu-sim-unittests PRIVATE -O0)
