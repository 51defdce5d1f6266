add_library(amdgpu-sim-library STATIC
  ALUDecoder.cpp
  ALUStep.cpp
  Addressing.cpp
  ArgumentList.cpp
  BitOperations.cpp
  BufferDescriptor.cpp
  BufferFormat.cpp
  CodeObject.cpp
  Comparisons.cpp
  ControlInstructions.cpp
  Conversions.cpp
  CrossLaneInstructions.cpp
  Disassembler.cpp
  DivisionSteps.cpp
  DotProducts.cpp
  ElementType.cpp
  Float.cpp
  Float8Operations.cpp
  FloatOperations.cpp
  FormattedInstructions.cpp
  Instruction.cpp
  IntegerOperations.cpp
  Kernel.cpp
  LaneShuffle.cpp
  Launch.cpp
  Memory.cpp
  MemoryAccess.cpp
  MemoryMnemonic.cpp
  OperationTable.cpp
  Program.cpp
  Report.cpp
  ScalarMemoryInstructions.cpp
  Simulator.cpp
  Statistics.cpp
  VectorMemoryInstructions.cpp
  WaitInstructions.cpp
  Wave.cpp
)
target_include_directories(amdgpu-sim-library PUBLIC .)
target_link_libraries(amdgpu-sim-library PUBLIC amdgpu-mc)
# A product that the GPU rounds must not be fused on the host.
target_compile_options(amdgpu-sim-library PRIVATE -ffp-contract=off -fno-math-errno)
