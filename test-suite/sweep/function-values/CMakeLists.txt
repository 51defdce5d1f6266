add_executable(function-values
  Bits.cpp
  Inputs.cpp
  Interpreter.cpp
  Kernels.cpp
  Mutations.cpp
  Operations.cpp
  function-values.cpp
)
# The reference is Debian's constant folder, without our patches.
target_link_libraries(function-values PRIVATE amdgpu-sim-library)
