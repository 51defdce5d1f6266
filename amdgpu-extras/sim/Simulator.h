//===- Simulator.h - Runs the kernels of a code object --------------------===//

#ifndef AMDGPU_SIM_SIMULATOR_H
#define AMDGPU_SIM_SIMULATOR_H

#include "CodeObject.h"
#include "Instruction.h"
#include "Launch.h"

namespace llvm::sim {

class Program;

struct SimulatorOptions {
  /// A workgroup that executes more wave instructions than this is a runaway.
  uint64_t MaxInstructions = 100'000'000;
  /// Whether buffer bounds checks count soffset.
  bool ChecksSOffset = true;
  /// If set, gets each instruction and what it wrote.
  raw_ostream *Trace = nullptr;
};

struct KernelStatistics {
  std::string Name;
  uint64_t Waves = 0;
  std::array<uint64_t, NumInstructionClasses> Executed = {};
};

/// Workgroups run one after another, and the waves of one take turns.
class Simulator {
public:
  Simulator(const CodeObject &Object, Memory &Mem, SimulatorOptions Options);
  ~Simulator();

  Expected<KernelStatistics> run(const Kernel &K, const LaunchShape &Shape,
                                 ArrayRef<KernelArgument> Arguments);

private:
  class Dispatch;

  const CodeObject &Object;
  Memory &Mem;
  SimulatorOptions Options;
  /// For waves of 32 and of 64 lanes.
  std::array<std::unique_ptr<Program>, 2> Programs;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_SIMULATOR_H
