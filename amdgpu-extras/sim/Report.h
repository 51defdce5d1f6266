//===- Report.h - Fault reports and traces --------------------------------===//

#ifndef AMDGPU_SIM_REPORT_H
#define AMDGPU_SIM_REPORT_H

#include "Program.h"
#include "Wave.h"

namespace llvm::sim {

struct WaveId {
  Dim3 Group;
  unsigned Index;
};

/// Addresses of code are given as they are in the file.
class Reporter {
public:
  Reporter(const CodeObject &Object, const Program &Code, StringRef KernelName)
      : Object(Object), Code(Code), KernelName(KernelName) {}

  /// What made \p W fault, and where.
  Error fault(const Wave &W, const WaveId &Id) const;

  /// The instruction that \p W just executed, and the registers that it wrote.
  void trace(raw_ostream &OS, Wave &W, const WaveId &Id,
             ArrayRef<Operand> Written) const;

private:
  const CodeObject &Object;
  const Program &Code;
  StringRef KernelName;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_REPORT_H
