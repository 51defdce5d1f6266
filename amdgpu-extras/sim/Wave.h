//===- Wave.h - The state of one wave -------------------------------------===//

#ifndef AMDGPU_SIM_WAVE_H
#define AMDGPU_SIM_WAVE_H

#include "LoadTracker.h"
#include "Memory.h"
#include "Operand.h"
#include "Processor.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <optional>

namespace llvm::sim {

/// The fields of the MODE register.
struct ModeRegister {
  uint32_t Bits = 0;

  // 32-bit floats have one setting, and 16- and 64-bit floats share the other.
  unsigned rounding(bool IsF32) const { return (Bits >> (IsF32 ? 0 : 2)) & 3; }
  bool flushesInputs(bool IsF32) const { return !(Bits & (IsF32 ? 16 : 64)); }
  bool flushesResults(bool IsF32) const { return !(Bits & (IsF32 ? 32 : 128)); }

  static constexpr uint32_t DX10Clamp = 1 << 8;
  static constexpr uint32_t IEEE = 1 << 9;
  static constexpr uint32_t HalfOverflowClamp = 1 << 23;
};

/// What the waves of a workgroup share.
struct Workgroup {
  std::vector<uint8_t> LDS;
  unsigned NumWaves = 0;
  /// How many waves have signalled the barrier since it last opened.
  unsigned BarrierArrivals = 0;
  uint64_t BarrierOpenings = 0;
};

struct Fault {
  std::string Message;
  std::optional<unsigned> Lane;
};

/// Calls \p Visit with the number of each lane in \p Mask, lowest first.
template <typename Fn> void forEachLane(LaneMask Mask, Fn Visit) {
  for (; Mask; Mask &= Mask - 1)
    Visit(unsigned(countr_zero(Mask)));
}

/// Vector registers are rows of MaxLanes dwords, whatever the wave size, and
/// wider values continue in the following rows.
class Wave {
public:
  enum StatusType : uint8_t { Running, AtBarrier, Ended, Faulted };

  Wave(Generation Gen, unsigned NumLanes, Memory &Mem, Workgroup &Group);

  /// Puts every register and the scratch memory in their state before launch.
  void reset(unsigned VGPRs, unsigned AGPRs, uint32_t ScratchBytesPerLane);

  LaneMask allLanes() const { return maskTrailingOnes<LaneMask>(NumLanes); }
  LaneMask exec() const { return pair(EXEC) & allLanes(); }

  /// The value of a constant or scalar operand, before its Shift is applied.
  uint64_t read(const Operand &Op) {
    if (Op.Kind == Operand::Constant)
      return Op.Bits > 32 ? Op.Value : uint32_t(Op.Value);
    if (Op.Kind != Operand::Scalar)
      return readCondition(Op);
    check(Op);
    return Op.Bits > 32 ? pair(Op.Reg) : Scalars[Op.Reg];
  }

  void write(const Operand &Op, uint64_t Value) {
    if (Op.Kind == Operand::SCC)
      SCC = Value;
    if (Op.Kind != Operand::Scalar)
      return;
    check(Op);
    noteWrite(Op);
    Scalars[Op.Reg] = Value;
    if (Op.Bits > 32)
      Scalars[Op.Reg + 1] = Hi_32(Value);
  }

  const uint32_t *readRows(const Operand &Op) {
    check(Op);
    return row(Op.Reg);
  }

  uint32_t *writeRows(const Operand &Op) {
    check(Op);
    noteWrite(Op);
    return row(Op.Reg);
  }

  /// Marks \p Result, which may be absent, as written by an operation in \p Q.
  void issue(Queue Q, const Operand &Result);

  /// The same for vector memory. After gfx9, what returns nothing has a counter
  /// of its own, which protects no register.
  void issueToMemory(const Operand &Result) {
    if (Result || Gen == Generation::GFX9)
      issue(Queue::VectorMemory, Result);
  }

  bool isAllocated(const Operand &Op) const {
    unsigned End = Op.Reg + Op.dwords();
    if (!Op.isVector())
      return End <= NumScalarRegisters;
    return End <=
           (Op.Reg < FirstAccRegister ? NumVGPRs : FirstAccRegister + NumAGPRs);
  }

  /// Unchecked access, for the launch and for results of loads.
  uint32_t *row(unsigned Reg) { return &Vectors[size_t(Reg) * MaxLanes]; }

  MutableArrayRef<uint8_t> scratch(unsigned Lane) {
    size_t Size = Scratch.size() / NumLanes;
    return {Scratch.data() + Lane * Size, Size};
  }

  /// Stops the wave after this instruction. Only the first fault is kept.
  void fail(const Twine &Message, std::optional<unsigned> Lane = std::nullopt);

  const Generation Gen;
  const unsigned NumLanes;
  Memory &Mem;
  Workgroup &Group;

  StatusType Status = Running;
  Fault FirstFault;
  /// The address of the next instruction.
  uint64_t PC = 0;
  /// The address of the instruction that is executing, or that last did.
  uint64_t CurrentPC = 0;
  /// Instructions executed, which is also what the wave's clocks show.
  uint64_t Clock = 0;
  /// The opening of the barrier that this wave last signalled for.
  uint64_t AwaitedOpening = 0;
  std::array<uint32_t, NumScalarRegisters + MaxOperandDwords> Scalars = {};
  bool SCC = false;
  /// Whether s_set_gpr_idx_on is in force.
  bool IndexesVGPRs = false;
  ModeRegister Mode;
  LoadTracker Loads;
  /// Whether buffer bounds checks count soffset; the sources disagree.
  bool ChecksSOffset = true;
  /// If set, collects the registers that are written.
  SmallVectorImpl<Operand> *WriteLog = nullptr;

private:
  uint64_t pair(unsigned Reg) const {
    return Make_64(Scalars[Reg + 1], Scalars[Reg]);
  }
  uint64_t readCondition(const Operand &Op);

  void check(const Operand &Op) {
    if (Loads.anyPending() || !isAllocated(Op))
      checkSlowly(Op, std::nullopt);
  }
  void checkSlowly(const Operand &Op, std::optional<Queue> OrderedAfter);

  void noteWrite(const Operand &Op) {
    if (WriteLog)
      WriteLog->push_back(Op);
  }

  std::unique_ptr<uint32_t[]> Vectors;
  std::vector<uint8_t> Scratch;
  unsigned NumVGPRs = 0;
  unsigned NumAGPRs = 0;
};

/// "v3", "s[4:5]", "vcc".
std::string registerName(const Operand &Op);

} // namespace llvm::sim

#endif // AMDGPU_SIM_WAVE_H
