//===- ALUStep.h - An operation bound to its operands ---------------------===//
//
// An ALU instruction is one step, or two for packed, dual-issue and exchanging
// forms. All steps read their sources before any writes its result.
//
//===----------------------------------------------------------------------===//

#ifndef AMDGPU_SIM_ALUSTEP_H
#define AMDGPU_SIM_ALUSTEP_H

#include "LaneShuffle.h"
#include "Operand.h"
#include "Operation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm::sim {

class Wave;

struct ALUSource {
  enum SwizzleBits : uint8_t { LowFromHigh = 1, HighFromLow = 2 };

  Operand Op;
  ValueType Type = ValueType::None;
  /// How a field narrower than the type is widened.
  bool SignExtends = false;
  bool ConvertsFromHalf = false;
  uint8_t Swizzle = 0;
  /// The absolute-value and negation modifiers, as masks of the top dword.
  uint32_t Clear = 0;
  uint32_t Flip = 0;
};

struct ALUStep {
  /// What becomes of the rest of a register when a field of it is written.
  enum class Rest : uint8_t { Zero, SignExtend, Keep };
  /// Bits of Indexed; the sources have bits 0 to 2.
  static constexpr uint8_t IndexedDestination = 8;

  Operation Op;
  std::array<ALUSource, MaxSources> Sources;
  Operand Destination;
  Rest DestinationRest = Rest::Keep;
  /// Where the flags go: SCC or a lane mask.
  Operand FlagDestination;
  bool FlagsToExec = false;
  bool IsVector = false;
  bool Clamps = false;
  /// The output modifier: 1, 2 and 3 multiply by 2, 4 and 0.5.
  uint8_t OutputScale = 0;
  /// The operands whose register number has M0 added to it.
  uint8_t Indexed = 0;
  /// Applies to the first source.
  std::optional<LaneShuffle> DPP;
};

using ALUSteps = SmallVector<ALUStep, 1>;

void execute(Wave &W, ArrayRef<ALUStep> Steps);

/// Applies \p Op to one lane of plain values, with no modifiers or modes.
uint64_t evaluate(const Operation &Op, ArrayRef<uint64_t> Sources);

} // namespace llvm::sim

#endif // AMDGPU_SIM_ALUSTEP_H
