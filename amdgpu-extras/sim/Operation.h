//===- Operation.h - The meaning of an ALU operation ----------------------===//
//
// An operation is a pure function of lane values. It is the same for every
// encoding and processor, and for the scalar unit, which runs it on one lane.
//
//===----------------------------------------------------------------------===//

#ifndef AMDGPU_SIM_OPERATION_H
#define AMDGPU_SIM_OPERATION_H

#include "Processor.h"
#include "llvm/ADT/StringRef.h"
#include <array>

namespace llvm::sim {

/// A value for each lane: a row of low dwords, then a row of high dwords.
using LaneValues = std::array<uint32_t, size_t(2) * MaxLanes>;

enum class ValueType : uint8_t {
  None,
  /// One bit for each lane, or SCC.
  Flag,
  U16,
  I16,
  U32,
  I32,
  U64,
  I64,
  F16,
  F32,
  F64
};

inline bool isFloat(ValueType T) { return T >= ValueType::F16; }

inline bool isSigned(ValueType T) {
  return T == ValueType::I16 || T == ValueType::I32 || T == ValueType::I64;
}

inline unsigned bitWidth(ValueType T) {
  if (T == ValueType::U16 || T == ValueType::I16 || T == ValueType::F16)
    return 16;
  if (T == ValueType::U64 || T == ValueType::I64 || T == ValueType::F64)
    return 64;
  return 32;
}

constexpr unsigned MaxSources = 4;

struct LaneInputs {
  /// Each is laid out like LaneValues.
  std::array<const uint32_t *, MaxSources> Sources = {};
  unsigned NumLanes = 1;
  uint32_t Variant = 0;
  bool Saturate = false;
  bool IEEE = false;
};

struct LaneOutputs {
  LaneValues Values;
  std::array<uint8_t, MaxLanes> Flags;
};

struct Operation {
  enum Property : uint16_t {
    /// Compute takes the first two sources in the other order.
    Reversed = 1 << 0,
    /// The last source that is not a flag is the destination's old value.
    ReadsDestination = 1 << 1,
    /// The literal that follows the instruction is the second or third source.
    LiteralSecond = 1 << 2,
    LiteralThird = 1 << 3,
    /// The flag result goes to SCC or to a lane mask.
    WritesFlag = 1 << 4,
    /// SCC tells whether the result is not zero.
    TestsResult = 1 << 5,
    /// These override the denormal mode.
    FlushesDenormals = 1 << 6,
    KeepsDenormalInputs = 1 << 7,
    /// A 16-bit result spares the other half even on gfx9, without op_sel.
    KeepsOtherHalf = 1 << 8,
  };

  void (*Compute)(const LaneInputs &, LaneOutputs &) = nullptr;
  /// None for a comparison, whose only result is the flag.
  ValueType Result = ValueType::None;
  std::array<ValueType, MaxSources> Sources = {};
  uint8_t NumSources = 0;
  uint16_t Properties = 0;
  /// Tells apart operations that share their code.
  uint32_t Variant = 0;

  bool has(Property P) const { return Properties & P; }
};

/// In the Variant of an 8-bit float operation, chooses gfx942's formats, which
/// have no infinity and no negative zero.
constexpr uint32_t UnsignedZeroFloat8 = 4;

/// The operation with this mnemonic, if any. Atomic operations go by names such
/// as "atomic_add_u32", and take the old value in memory first.
const Operation *findOperation(StringRef Mnemonic);

} // namespace llvm::sim

#endif // AMDGPU_SIM_OPERATION_H
