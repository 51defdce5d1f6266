//===- Statistics.h - Writes instruction counts as JSON -------------------===//

#ifndef AMDGPU_SIM_STATISTICS_H
#define AMDGPU_SIM_STATISTICS_H

#include "Simulator.h"

namespace llvm::sim {

void writeStatistics(raw_ostream &OS, ArrayRef<KernelStatistics> Kernels);

} // namespace llvm::sim

#endif // AMDGPU_SIM_STATISTICS_H
