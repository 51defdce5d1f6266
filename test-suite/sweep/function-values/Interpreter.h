//===- Interpreter.h - Runs a kernel's IR for one work-item ---------------===//

#ifndef FUNCTION_VALUES_INTERPRETER_H
#define FUNCTION_VALUES_INTERPRETER_H

#include "Inputs.h"
#include <map>
#include <optional>

namespace llvm::values {

/// Each run has a region of memory to itself. Its first slot is for arguments
/// and the result, and each pointer argument has one of the others.
constexpr uint64_t SlotBytes = 1024, Slots = 8, RegionBytes = Slots * SlotBytes;

/// What one run reads and leaves, by offset in its region.
struct Case {
  std::map<uint64_t, uint8_t> Read;
  /// Without a value if it is unknown.
  std::map<uint64_t, std::optional<uint8_t>> Written;
  /// Unknown bytes that must form some NaN.
  std::map<uint64_t, const fltSemantics *> NaNs;
  /// The values read, in order, for a report.
  SmallVector<Constant *> Drawn;
};

/// Draws each value when it is first read. Fails if the run has undefined
/// behaviour, depends on an unknown value, or takes long.
std::optional<Case> interpret(const Function &Kernel, Inputs &Source);

} // namespace llvm::values

#endif // FUNCTION_VALUES_INTERPRETER_H
